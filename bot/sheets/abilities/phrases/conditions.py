"""Conditions, how long they last, and what happens while they do."""

from bot.model.abilities import End, Event, Push
from bot.model.terms import Defence, Lasting
from bot.sheets.abilities.draft import Effect, Moment
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import CONDITION, COUNT, SPAN, STATES, conditions_in, number, span

_BECOMES = r"(?:is|are|be|being|becomes?|becoming|falls?|falling|turns?|lands?|remains?)(?: also| instead)?"
_KNOCKED = r"(?:knocked |rendered |thrown )?"
_WHOSE = r"(?P<whose>its|TARGET's|USER's|the \w+'s|the \w+ \w+'s)"
_NOUNS = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed", "disease": "diseased", "charm": "charmed"}
_STATE = rf"(?:{CONDITION}|grappling|swallowing)"
_WAKES = (
    r"(?:if |until |when )(?:it|TARGET) takes (?:any )?damage"
    r"(?: or (?:if |until )?(?:another creature|someone|a creature within 5 feet of it) (?:uses|takes) an action to "
    r"(?:wake it(?: up)?|shake it awake))?"
)


def _give_all(reading: Reading, names: list[str]) -> None:
    known = reading.block.words.conditions
    expect(all(name in known or name in STATES for name in names))
    if reading.is_standing:
        expect(names == ["invisible"] and reading.subject == "user" and not reading.when)
        reading.always.modifiers += known["invisible"].modifiers
        reading.always.traits += known["invisible"].traits
        return
    for name in names:
        is_a_later_stage = (
            reading.save is not reading.first_save and reading.save and reading.into is reading.save.failed
        )
        reading.give(name).outlasts = bool(is_a_later_stage)


@phrase(
    rf"{_BECOMES} {_KNOCKED}(?P<names>{CONDITION}(?: (?:and )?{_KNOCKED}{CONDITION}){{0,3}})"
    r"(?: by (?:USER|it|webbing|pain|fear|the \w+)| with [\w' ]{1,30}?(?= until| for|$))?(?P<again> on a failure)?"
    r"(?: instead of the \w+ condition)?",
)
def becomes(reading: Reading, match: Match) -> None:
    names = conditions_in(match["names"])
    expect(not {"grappled", "swallowed", "engulfed"} & {*names})
    save = reading.save
    if match["again"] and save and save is not reading.first_save:
        save.failed.append(End())
        reading.into = save.failed
    _give_all(reading, names)


@phrase(rf"{_KNOCKED}({CONDITION})(?! (?:creature|target))")
def and_becomes(reading: Reading, match: Match) -> None:
    expect(reading.made and match.string[: match.start()].endswith("and ") and match[1] != "grappled")
    _give_all(reading, [match[1]])


@phrase(
    r"(?:falls?|falling) asleep",
    r"(?:contracts?|(?:is|be|becomes?) (?:also )?infected with) (?:[\w' -]{1,30} )?(disease|fever|pox|plague|rot)"
    r"(?: \(see [\w ]{1,30}\))?",
    r"receives an (?:\w+ )?(wound)(?: if it doesn't have one)?",
)
def other_states(reading: Reading, match: Match) -> None:
    name = "unconscious" if "asleep" in match[0] else "wounded" if match[1] == "wound" else "diseased"
    _give_all(reading, [name])


@phrase(
    r"begins to turn to stone|(?:is )?(?:unable to breathe|suffocating|at risk of suffocating)"
    r"(?: unless it can breathe water)?|can't breathe"
)
def slow_to_matter(reading: Reading, _: Match) -> None:
    """Breath lasts for minutes, and the rest of the sentence gives the stone's effect."""


@phrase(rf"(?:gains?|suffers?|takes?|gaining) (an?|{COUNT}) (?:levels? of exhaustion|exhaustion levels?)")
def exhausts(reading: Reading, match: Match) -> None:
    expect("exhaustion" in reading.block.words.conditions and number(match[1]) <= 6)
    for _ in range(number(match[1])):
        reading.give("exhaustion")


@phrase(
    rf"(?:{_BECOMES} )?(?P<how>pushed|knocked|flung|thrown|hurled|shoved|pulled|dragged)(?: back| away)? (?:up to "
    r"|up )?"
    r"(?P<feet>\d{1,3}) feet(?: straight| directly)?(?: (?:away|back|backward)(?: from (?:USER|it))?"
    r"| (?:toward|closer to) (?:USER|it))?"
    r"(?: in a random direction)?",
    r"(?:USER )?(?:can )?(?P<how>push|pull|move)(?:es|s)? TARGET (?:up to )?(?P<feet>\d{1,3}) feet(?: straight)? "
    r"(?:away(?: from (?:it|itself))?|toward (?:it|itself))",
)
def pushed(reading: Reading, match: Match) -> None:
    expect(not reading.is_standing)
    pulls = match["how"].startswith(("pull", "drag")) or "toward" in match[0]
    reading.add(Push(-int(match["feet"]) if pulls else int(match["feet"])))
    reading.subject = "target"


def _date(reading: Reading, lasts: Lasting) -> None:
    effects = reading.undated()
    if not effects:
        expect(not reading.made or not any(isinstance(node, Effect) for _, node in reading.made))
        expect(not reading.within and not reading.modified)
        reading.lasts = lasts
    for effect in effects:
        effect.lasts = lasts


@phrase(rf"for (?:up to |the next )?({SPAN})(?: or until USER dies)?")
def for_a_time(reading: Reading, match: Match) -> None:
    _date(reading, span(match[1]))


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
    _date(reading, _turn_edge(reading, match))


@phrase(
    r"(?:otherwise )?(?:these|this|the|both) (?:effect|condition|poison|curse|paralysis)s? lasts? "
    rf"(?:(?:for )?(?P<span>{SPAN})(?: or until .{{1,200}})?"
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
    r"until (?:it is |TARGET is )?(?:freed|removed|cured|lifted) by [\w ]{1,70}|until the (?:disease|curse) is \w+"
    r"|until magic such as [\w ]{1,70}|until it finishes a (?:short or )?long rest"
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


@phrase(r"until USER dies(?: or (?:until it )?is on a different plane of existence from TARGET)?")
def until_it_dies(reading: Reading, _: Match) -> None:
    reading.effect_named().at(Moment("dies", watches="source")).append(End())


@phrase(
    rf"(?:while|as long as) (?:it is |TARGET is |USER is )?(?:so )?(?P<state>{_STATE})"
    r"(?: (?:in this way|this way|by USER|by it|TARGET|to TARGET|to a target))?",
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
            if reading.branch and holder is reading.branch.then and reading.branch.when and parent not in holder:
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
    r"(?:is|becomes) immune to (?:being )?(?P<what>[\w ]{1,60}?)(?: damage)?(?= while| until| for|$)",
    r"can't be (?P<what>\w+)",
)
def immunity(reading: Reading, match: Match) -> None:
    from_list = conditions_in(match["what"])
    expect(from_list and len(from_list) >= len(match["what"].replace(" and ", " ").replace(" or ", " ").split()))
    expect(not reading.when and not match.string.startswith(("while", "if"), match.end()))
    reading.bearer().defences += [Defence("immune", name) for name in from_list]


@phrase(
    r"(?:turns|becomes?|is) invisible until (?:it attacks|USER's concentration)[\w' ]{0,120}?"
    r"(?: up to (?P<span>1 hour))?"
    r"(?: \(as if concentrating on a spell\))?$"
)
def vanishes(reading: Reading, match: Match) -> None:
    reading.subject, reading.concentration = "user", span(match["span"] or "1 day")
    unseen = reading.give("invisible")
    for event in ("has hit", "has missed", "casts"):
        unseen.at(Moment(event)).append(End(("invisible", "concentrating")))


@phrase(r"and its light")
def with_its_light(reading: Reading, _: Match) -> None:
    expect(reading.subject == "user")


@phrase(r"(?:is|be) transported to a harmless demiplane", r"(?:is|be) banished to an? [\w ]{1,30}?(?= until| for|$)")
def banished(reading: Reading, _: Match) -> None:
    reading.bearer().traits.append("absent")


@phrase(r"at which point it reappears in [\w' ]{1,90}")
def comes_back(reading: Reading, _: Match) -> None:
    expect("absent" in reading.effect_named().traits)


@phrase(r"(?:lose|loses) concentration")
def loses_concentration(reading: Reading, _: Match) -> None:
    reading.add(End(("concentrating",)))


@phrase(r"the wound (?:also )?closes if TARGET receives magical healing")
def closes_when_healed(reading: Reading, _: Match) -> None:
    reading.effect_named("wounded").traits.append("ends on healing")
