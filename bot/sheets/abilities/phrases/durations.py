"""How long an effect lasts, and what happens while it does."""

from bot import dice
from bot.model.abilities import Call, End, Event, Hurt
from bot.model.terms import Lasting
from bot.sheets.abilities.draft import Branch, Effect, Moment, ending_action
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import CONDITION, DICE, SPAN, span
from bot.spelling import MAX_NAME

_WHOSE = r"(?P<whose>its|TARGET's|USER's|the \w+'?s|the \w+ \w+'s)"
_NOUNS = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed", "disease": "diseased", "charm": "charmed"}
_STATE = rf"(?:{CONDITION}|grappling|swallowing)"
_WAKES = (
    r"(?:if |until |when )(?:it|TARGET) takes (?:any )?damage"
    r"(?: or (?:if |until )?(?:another creature|someone|a creature(?: within 5 feet of it)?) "
    r"(?:uses|takes) an action to (?:wake it(?: up)?|shake (?:or slap )?(?:it|the sleeper) awake))?"
)


def _date(reading: Reading, match: Match, lasts: Lasting) -> None:
    effects = reading.undated()
    if not effects:
        expect(match.end() < len(match.string))  # "takes 1d4 damage for 3 rounds" is not damage taken once
        expect(not reading.made or not any(isinstance(node, Effect) for _, node in reading.made))
        expect(not (reading.within or reading.modified or reading.is_for_good))
        reading.lasts = lasts
    for effect in effects:
        effect.lasts = lasts


@phrase(rf"for (?:up to |the next )?({SPAN})")
def for_a_time(reading: Reading, match: Match) -> None:
    _date(reading, match, span(match[1]))


def _turn_edge(reading: Reading, match: Match) -> Lasting:
    if not match["next"]:
        return Lasting(until="this turn")
    own = match["whose"] == "TARGET's" or (match["whose"] == "its" and reading.subject == "target")
    return Lasting(until="end" if match["edge"] == "end" else "start", whose="target" if own else "user")


@phrase(
    rf"(?:until|before) the (?P<edge>start|beginning|end) of (?:{_WHOSE}|the|this) (?P<next>next )?turn"
    r"(?: at which point the \w+ disappears)?"
)
def until_a_turn(reading: Reading, match: Match) -> None:
    _date(reading, match, _turn_edge(reading, match))


@phrase(
    r"(?:otherwise )?(?:these|this|the|both) (?:effect|condition|poison|curse|paralysis)s? lasts? "
    rf"(?:(?:for )?(?P<span>{SPAN})"
    rf"|until the (?P<edge>start|end) of {_WHOSE} (?P<next>next) turn)"
)
def it_lasts(reading: Reading, match: Match) -> None:
    reading.subject = reading.effect_named().who
    reading.effect_named().lasts = span(match["span"]) if match["span"] else _turn_edge(reading, match)


@phrase(r"for the (?:same )?duration")
def for_as_long(reading: Reading, _: Match) -> None:
    effects = reading.undated()
    earlier = [effect for effect in reading.effects if effect.lasts]
    expect(effects and earlier)
    for effect in effects:
        effect.lasts = earlier[-1].lasts


@phrase(
    r"(?:or )?until (?:it is |TARGET is )?(?:freed|removed|cured|lifted) by [\w ]{1,70}"
    r"|until the (?:disease|curse) is \w+"
    r"|until (?:it is )?(?:freed|cured)$|until magic such as [\w ]{1,70}|until it finishes a (?:short or )?long rest"
    r"|the (?:poison|curse|effect) lasts until (?:it is )?(?:removed|lifted|cured) [\w ]{1,70}"
)
def until_cured(reading: Reading, match: Match) -> None:
    effect = reading.effect_named()
    if match.start() == 0 and match.end() < len(match.string):
        reading.within = effect


@phrase(r"until the song ends|until USER's concentration ends")
def while_it_concentrates(reading: Reading, _: Match) -> None:
    expect(reading.undated())
    reading.concentration = span("1 day")


@phrase(r"(?:or )?until USER dies(?: or (?:until it )?is on a different plane of existence from TARGET)?")
def until_it_dies(reading: Reading, _: Match) -> None:
    reading.effect_named().at(Moment("dies", watches="source")).append(End())


@phrase(
    rf"(?:while|as long as) (?:it is |TARGET is |USER is )?(?:so )?(?P<state>{_STATE})"
    r"(?: (?:in this way|this way|by USER|by it|TARGET|to TARGET|to a target|a (?:creature|target)(?: this way)?))?",
    rf"until (?:this|the|that) (?:(?P<noun>{'|'.join(_NOUNS)})|(?P<state>{CONDITION}) condition|effect) ends",
    frames=True,
)
def while_it_lasts(reading: Reading, match: Match) -> None:
    named = match.groupdict()
    name = (named["state"] or _NOUNS.get(named.get("noun") or "", "")).replace("ing", "ed")
    parent = reading.effect_named(name) if name else reading.effect_named()
    is_last = match.end() == len(match.string) or match.string.startswith(("and ", "or "), match.end())
    children = [effect for effect in reading.undated() if effect is not parent] if is_last else []
    for holder, node in reading.made:
        if isinstance(node, Effect) and node in children and any(one is node for one in holder):
            in_a_branch = reading.branch and holder is reading.branch.then and reading.branch.when
            if (in_a_branch or (reading.save and holder is reading.save.failed)) and parent not in holder:
                node.lasts = parent.lasts  # it depends on something that its parent does not
                parent.at(Moment("ends")).append(End((node.name,)))
            else:
                holder[:] = [one for one in holder if one is not node]
                parent.also.append(node)
    if not is_last or not reading.made:
        reading.within, reading.subject = parent, parent.who


@phrase(
    r"(?:or |which ends early |(?:this|the) effect ends (?:early )?(?:for (?:a creature|TARGET) )?"
    rf"|wakes(?: up)? )?{_WAKES}",
    r"(?:another|a) creature can (?:use|take) an action to (?:shake TARGET awake|wake (?:it|TARGET))",
)
def ends_on_damage(reading: Reading, match: Match) -> None:
    sleeping = any(effect.name == "unconscious" for effect in reading.effects)
    effect = reading.effect_named("unconscious") if sleeping else reading.effect_named()
    if "damage" in match[0]:
        effect.traits.append("ends on damage")


@phrase(
    rf"(?:at the (?P<edge>start|beginning|end) of (?:each of )?{_WHOSE} turns?|(?P<each>each round))"
    r"(?: due to an? [\w ]{1,20}? ?(?P<wound>wound))?",
    frames=True,
)
def each_turn(reading: Reading, match: Match) -> None:
    event: Event = "turn end" if match["edge"] == "end" else "turn start"
    holder, latest = reading.made[-1] if reading.made else ([], None)
    comes_last = latest is not None and not isinstance(latest, Effect) and holder is reading.into
    if reading.is_trait and not reading.effects and not reading.moment.on:
        reading.moment.on = event
        reading.moment.when += reading.when
        return
    expect(reading.hit is not None or reading.save or reading.effects)
    is_users = match["whose"] not in ("its", "TARGET's", None)
    if comes_last:
        holder.pop()
        reading.made.pop()
    subject, reading.subject = reading.subject, "target"
    fresh = [node for _, node in reading.made if isinstance(node, Effect) and node.name != "prone"]
    if reading.within or fresh or (reading.effects and not reading.made):
        effect = reading.within or (fresh[-1] if fresh else reading.effect_named())
    else:
        effect = reading.give("wounded") if match["wound"] else reading.bearer()
    steps = effect.at(Moment(event, watches="source" if is_users else "self"))
    reading.subject = subject
    if comes_last and latest:
        steps.append(latest)
    else:
        reading.into, reading.within = steps, None


@phrase(
    rf"each time USER hits (?:the wounded target|TARGET) with this attack the (?:ongoing )?damage "
    rf"(?:dealt by the wound )?increases by ({DICE})"
)
def wound_deepens(reading: Reading, match: Match) -> None:
    wound, rider = reading.effect_named(), reading.moment.do
    expect(reading.hit is not None and wound.moments)
    deepen = Call("deepen", {"wound": wound.name, "dice": dice.checked(match[1])})
    rider[:] = [Branch([f"target has from user:{wound.name}"], [deepen], [*rider])]


@phrase(
    r"(?:a|any) creature can (?:also )?(?:use|take|spend) an action to "
    r"(?:[a-z ]{3,40} ending|end) (?:the|this) (?:effect|ongoing damage)$"
)
def ended_by_an_action(reading: Reading, _: Match) -> None:
    effect = reading.effect_named()
    effect.actions.append(ending_action(f"End {effect.name}"[:MAX_NAME]))


@phrase(
    r"the wound (?:also )?closes if TARGET receives magical healing",
    r"until (?:it|TARGET) (?:receives (?:any |magical )?healing|is healed|regains (?:any )?hp)$",
)
def closes_when_healed(reading: Reading, _: Match) -> None:
    reading.effect_named("wounded", reading.name.lower(), "ongoing damage").traits.append("ends on healing")


@phrase(r"at the (start|beginning|end) of its next turn")
def next_turn(reading: Reading, match: Match) -> None:
    """For damage that comes once, later."""
    expect(reading.into and isinstance(reading.into[-1], Hurt) and reading.subject == "target")
    later = Effect(reading.name.lower(), title=reading.name, lasts=Lasting(until="end"))
    event: Event = "turn end" if match[1] == "end" else "turn start"
    later.at(Moment(event, [f"running out:{later.name}"])).append(reading.into.pop())
    reading.into.append(later)
