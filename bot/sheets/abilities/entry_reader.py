"""Reading one entry as an attack, a trait, a reaction, an action or a spell."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.model.abilities import Attack, Call, Feature, If, Remind
from bot.model.casting import Casting
from bot.model.terms import Aim, Cost, Pool, Takes
from bot.sheets.abilities.assembly import action_of, joined, limited_pool, standing_feature
from bot.sheets.abilities.attack_lines import ATTACK, read_attack_line, variant_of
from bot.sheets.abilities.draft import Branch, Effect, Node, finished
from bot.sheets.abilities.parser import LONGEST_ENTRY, Outcome, read_sentences
from bot.sheets.abilities.reading import Block, Reading
from bot.sheets.abilities.records import Records
from bot.sheets.abilities.spell_prose import restated, with_targets
from bot.sheets.abilities.spellcasting import SpellHeading, read_casting, read_spell_heading
from bot.sheets.abilities.targets import names_an_area, take_aim
from bot.sheets.abilities.titles import Title
from bot.sheets.abilities.wording import plain, sentences, span

_TAKES: dict[str, Takes] = {
    "bonus actions": "bonus action",
    "reactions": "reaction",
    "legendary actions": "legendary action",
    "mythic actions": "legendary action",
    "lair actions": "nothing",
}
_HIT = re.compile(r"\b(?i:hit)[*_]* ?:[*_]* ?|(?<!to )\bHit\. ")
_TERSE_HIT = re.compile(r"(?:(?<=[,.;] )|(?<=target )|(?<=creature ))(?=\d+ ?\(|\(?\d*d\d)")
_USUAL_AIM = re.compile(r"^\W*\d+(?: to hit)?, (?:(?:reach|range) [\d/]+ (?:ft\.?|feet), )?(?=[a-z])")
_IS_MAGICAL = re.compile(r"\b(?:magically|magical(?! healing| means)|(?:this|its|with|of) magic)\b", re.IGNORECASE)
_AFTER_REACH = re.compile(r"(?:ft|feet|target|creature)\. (?=[A-Z\d])")


def _records(title: Title, section: str, outcome: Outcome) -> Records:
    return Records(
        title.name, section, restrictions=outcome.reading.restrictions, unrun=outcome.unrun, asides=outcome.asides
    )


def _keep_feature(records: Records, feature: Feature) -> None:
    if feature != Feature(feature.name):
        records.features.append(feature)


def _with_rider(attack: Attack, title: Title, section: str, outcome: Outcome) -> Records:
    reading = outcome.reading
    rider, missed = (finished([*steps, *reading.hit_or_miss]) for steps in (reading.moment.do, reading.missed))
    rider = (If((*reading.moment.only,), rider),) if reading.moment.only else rider
    when, cost = tuple(dict.fromkeys(reading.attack_when)), Cost("attack", title.pool) if title.pool else attack.cost
    records = _records(title, section, outcome)
    attack = replace(attack, on_hit=rider, on_miss=missed or attack.on_miss, when=when, cost=cost)
    records.attacks.append(replace(attack, damage=(*(reading.hit or ()),)))
    _keep_feature(records, replace(standing_feature(reading), text=joined(outcome.asides)))
    return records


def read_attack(title: Title, section: str, text: str, block: Block) -> Records:
    kind = ATTACK.search(text)
    assert kind
    before, text = text[: kind.start()], text[kind.end() :]
    unlabelled = filter(None, (_TERSE_HIT.search(text), _AFTER_REACH.search(text)))
    divide = _HIT.search(text) or min(unlabelled, key=lambda found: found.end(), default=None)
    printed_aim = (text[: divide.end()] if divide else text)[:300]
    aim = plain(printed_aim, block.itself)
    said = sentences(text[divide.end() :]) if divide else []
    lines = []

    def begin() -> Reading:
        reading = Reading(block, title.name, hit=[])
        lines.append(read_attack_line(reading, aim, plain(said[0][:700], block.itself) if said else "", kind))
        return reading

    begin()
    line = lines[0]
    outcome = read_sentences(begin, [*said[0 if line.rest else 1 :], *sentences(before)], line.rest)
    records = _with_rider(line.attack, title, section, outcome)
    if outcome.reading.is_aim_unread:
        records.show([_USUAL_AIM.sub("", _HIT.sub("", printed_aim)).strip(" ,")])
    if outcome.reading.is_instead:
        whole = records.attacks[0]
        records.attacks = [
            replace(whole, on_hit=(), when=()),
            replace(whole, name=f"{whole.name[:50]} (grapple)", damage=()),
        ]
    records.attacks += [variant_of(records.attacks[0], how, damage, aim) for how, damage in line.variants.items()]
    return records


def read_rider(attack: Attack, title: Title, text: str, block: Block) -> Records:
    """Words for an attack that the sheet already has."""
    outcome = read_sentences(lambda: Reading(block, attack.name, hit=[*attack.damage]), sentences(text))
    return _with_rider(attack, title, "actions", outcome)


def _as_trait(outcome: Outcome, title: Title, section: str, text: str) -> Records:
    reading = outcome.reading
    # With no heading to say so, turning or softening a blow is taken for a reaction.
    is_reaction = reading.takes == "reaction" or (not section and reading.moment.on in ("would be hit", "is hit"))
    pool = limited_pool(reading, title)
    cost = Cost("reaction" if is_reaction else "nothing", pool) if pool or is_reaction else None
    is_scarce = bool(title.pool and title.pool.refills not in ("any turn", "own turn"))
    is_a_choice = is_scarce and reading.moment.on in ("fails save", "hits", "has hit")
    feature = standing_feature(reading, cost, asks=is_reaction or is_a_choice)
    records = _records(title, section, outcome)
    loose = [node for moment in reading.moments if not moment.on for node in moment.do]
    if any(not isinstance(node, Remind) for node in loose):  # steps with no event to run them
        records.unrun = [*dict.fromkeys([*outcome.unrun, *sentences(text)])]
    if feature == Feature(feature.name):  # nothing of it is run
        records.asides = [one for one in sentences(text) if one not in records.unrun]
    shown = [one for one in sentences(text) if one in records.unrun or one in records.asides]
    records.features.append(replace(feature, text=joined(shown)))
    return records


def _as_action(outcome: Outcome, title: Title, section: str, legendary: Pool) -> Records:
    reading = outcome.reading
    takes = reading.takes or "action"
    cost = Cost(takes, title.pool)
    if takes == "legendary action":
        cost = Cost(takes, legendary, title.legendary_cost)
    elif section == "lair actions":
        cost = Cost(takes, Pool("lair action", refills="own turn"))
    action = action_of(reading, cost)
    # An action's text is shown each time that it is used, so the description that opens it is left out.
    is_run = not all(isinstance(step, Remind) for step in action.steps)
    action = replace(action, text=joined([one for one in outcome.asides if one != outcome.opening or not is_run]))
    if reading.once_a_round:
        key = title.name.lower().replace(" or ", " ")  # "or" would divide the predicate
        used = Call("note use", {"name": key}, who="user")
        action = replace(action, steps=(used, *action.steps), when=(*action.when, f"unused this round:{key}"))
    records = _records(title, section, outcome)
    records.casting += [reading.casting] if reading.casting else []
    if takes == "reaction" and reading.spells:  # a reaction spell on its list is offered at the spell's own trigger
        uses = dict.fromkeys(reading.spells, title.pool.size if title.pool else 0)
        shared = dict.fromkeys(uses, title.name) if title.pool and len(uses) > 1 else {}
        records.casting = [replace(reading.casting or Casting(""), innate=uses, shared=shared)]
    else:
        records.actions.append(action)
    _keep_feature(records, standing_feature(reading))
    return records


def _read_spell(spell: SpellHeading, title: Title, section: str, block: Block, legendary: Pool) -> Records:
    text = restated(spell.text)

    def begin() -> Reading:
        reading = Reading(block, title.name, takes=spell.takes, spell_level=spell.level)
        feet = re.match(r"(\d{1,5}) f", spell.range)
        reading.moment.aim = Aim(range=int(feet[1])) if feet else Aim() if spell.range == "touch" else None
        if feet and "in that area" in text and not names_an_area(plain(text[:LONGEST_ENTRY], block.itself)):
            reading.moment.aim = Aim("around", size=int(feet[1]))  # its range is its area
        take_aim(reading, plain(spell.range, block.itself))
        return reading

    outcome = read_sentences(begin, sentences(text))
    for effect in outcome.reading.effects:
        effect.lasts = effect.lasts or (None if effect.name == "prone" else spell.lasts)
    records = _as_action(outcome, title, section, legendary)
    if not records.actions:
        return records
    action = with_targets(records.actions[0], spell.text, spell.time)
    cost = replace(action.cost, slot=0 if title.pool else spell.level)
    timed = (effect.lasts for effect in outcome.reading.effects if effect.lasts and effect.lasts.rounds)
    held = spell.lasts or next(timed, span("1 day"))
    records.actions[0] = replace(action, cost=cost, magical=True, concentration=held if spell.concentrates else None)
    if spell.time and "action" not in spell.time:
        records.show([f"It takes {spell.time} to cast"])
    return records


def _beginning(block: Block, title: Title, takes: Takes | None, *, is_trait: bool) -> Callable[[], Reading]:
    return lambda: Reading(block, title.name, is_trait, takes=takes, has_uses=bool(title.pool))


def _is_a_deed(node: Node) -> bool:
    """An effect on itself that never ends is a trait with a condition that was not understood."""
    if isinstance(node, Branch):
        return any(map(_is_a_deed, [*node.then, *node.otherwise]))
    return not (isinstance(node, Remind) or (isinstance(node, Effect) and node.who == "user" and node.is_endless))


def read_ability(title: Title, section: str, text: str, block: Block, legendary: Pool) -> Records:
    if listed := read_casting(title, text):
        records = Records(title.name, section, casting=[listed[0]])
        records.show(listed[1])
        return records
    if spell := read_spell_heading(title, text):
        return _read_spell(spell, title, section, block._replace(is_nameless=False), legendary)
    takes = title.takes or _TAKES.get(section)
    if section in ("", "traits", "reactions") or takes == "reaction" or text.startswith("Trigger:"):
        takes = "reaction" if text.startswith("Trigger:") else takes
        outcome = read_sentences(_beginning(block, title, takes, is_trait=True), sentences(text))
        reading = outcome.reading
        has_event = any(moment.on for moment in reading.moments)
        steps: list[Node] = [node for node in reading.moments[0].do if not isinstance(node, Remind)]
        always = reading.always
        is_passive = has_event or always.modifiers or always.traits or always.defences or reading.aura
        if reading.takes and not has_event:
            return _as_action(outcome, title, section, legendary)
        if is_passive or (section == "traits" and not title.pool):
            return _as_trait(outcome, title, section, text)
        as_action = read_sentences(_beginning(block, title, takes, is_trait=False), sentences(text))
        steps += [node for node in as_action.reading.moment.do if _is_a_deed(node)]
        if not steps and not title.pool:
            return _as_trait(outcome, title, section, text)
    outcome = read_sentences(_beginning(block, title, takes, is_trait=False), sentences(text))
    records = _as_action(outcome, title, section, legendary)
    if records.actions and _IS_MAGICAL.search(text):
        records.actions[0] = replace(records.actions[0], magical=True)
    return records
