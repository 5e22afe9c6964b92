"""Advantage, bonuses and penalties, speed, and what a creature cannot do."""

import re
from typing import Any

from msgspec.structs import replace

from bot import dice
from bot.model.terms import PHYSICAL, Defence, Lasting, Modifier
from bot.sheets.abilities.clauses import described
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import ABILITY, CONDITION, DICE, TYPE, conditions_in
from bot.sheets.bonuses import bonus_key

_ABILITIES = rf"{ABILITY}(?:-based)?(?: (?:and |or )?{ABILITY}){{0,5}}"
_ROLL = (
    rf"(?:all |an? |its |any )?(?:(?P<abilities>{_ABILITIES}) (?:\((?P<skill>[a-z ]{{1,20}})\) )?)?(?:ability )?"
    r"(?P<how>melee |ranged |spell )?(?P<weapon>weapon )?"
    r"(?P<roll>death saves?|attack rolls?|attacks|checks?|saves?|d20 tests|damage rolls|ac|initiative(?: rolls)?)"
    r"(?: (?:that )?(?:it|USER) makes| made)?(?: with (?P<with>melee|ranged) weapons)?(?! deal)(?: |$)"
)
_THREATS = {
    "spell": "spell", "magic": "magical", "poison": "poison|poisoned", "disease": "disease", "illusion": "illusion",
    "prone": "prone", "turn": "turned", "fear": "frightened", "concentration": "concentration",
}  # fmt: skip
_THREAT = (
    r"(?:(?:and|or|as well as|being|to resist|knocked|all|other|any|effects? that|that|would knock it|spells?|magic"
    r"|magical effects"
    rf"|poison|disease|illusions|fear|turns? undead|concentration|{CONDITION})(?: |$)){{1,24}}"
)


_TO_CONCENTRATE = (
    r"to maintain (?:its |USER's )?concentration(?: on a spell)?(?: when (?:it|USER) takes damage)?(?: |$)"
)


def _selectors(reading: Reading, roll: Match) -> list[tuple[str, tuple[str, ...]]]:
    """Each roll that is meant, with its predicates."""
    abilities = re.findall(ABILITY, roll["abilities"] or "")
    kind = roll["roll"].split()[0].removesuffix("s")
    if kind == "death":
        return [("death save", ())]
    if roll["skill"]:
        expect(roll["skill"] in reading.block.words.skills)
        return [(roll["skill"], ())]
    how = tuple(word.strip() for word in (roll["how"], roll["weapon"]) if word)
    how = (roll["with"], "weapon") if roll["with"] else how
    selectors: list[tuple[str, tuple[str, ...]]] = []
    for one in ("attack", "save", "check") if kind == "d20" else (kind,):
        if one == "attack":
            selectors.append((one, (*how, *(f"uses:{ability}" for ability in abilities))))
        else:
            named = [f"{ability} {one}" for ability in abilities] or [one]
            selectors += [(bonus_key(name, reading.block.words) or name, how) for name in named]
    return selectors


def _limits(reading: Reading, text: str, at: int) -> tuple[tuple[str, ...] | None, int]:
    """The predicates of "against poison" and the like. None if they are not for Fracas to judge."""
    if senses := re.compile(r"that rely on \w+(?: (?:or )?(?:hearing|smell|sight)){0,2}(?: |$)").match(text, at):
        return None, senses.end()
    if hiding := re.compile(r"(?:made )?(?:to hide in [\w ]{1,30}|while underwater)$").match(text, at):
        return None, hiding.end()
    if foe := re.compile(r"against (?:(?:an?|any) |(?=(?:\w+ ){0,3}(?:creatures|targets)\b))").match(text, at):
        when, end = described(reading, text, foe.end())
        if end > foe.end():
            return (*when,), end
    if using := re.compile(rf"that uses? ({ABILITY})(?: |$)").match(text, at):
        expect("attack" in text[at - 14 : at])
        return (f"uses:{using[1]}",), using.end()
    if kind := re.compile(r"(?:on|with|of) ((?:melee|ranged|spell|weapon)(?: weapon)?) attacks(?: |$)").match(text, at):
        expect(text.endswith("damage rolls ", 0, at))
        return (*kind[1].split(),), kind.end()
    if source := re.compile(r"against USER(?: |$)").match(text, at):
        return ("target is source",), source.end()
    if keeping := re.compile(_TO_CONCENTRATE).match(text, at):
        return ("against:concentration",), keeping.end()
    if threat := re.compile(rf"against ({_THREAT})").match(text, at):
        said = re.sub(r"(?:and |or |as well as )$", "", threat[1])
        said = said.removesuffix("and magic ") if text.startswith("can't", threat.end()) else said
        names = [tag for word, tag in _THREATS.items() if word in said] + conditions_in(said)
        expect(names)
        return (f"against:{'|'.join(dict.fromkeys(names))}",), threat.start(1) + len(said)
    return (), at


def _modify(reading: Reading, *modifiers: Modifier) -> None:
    effect = reading.bearer()
    for modifier in modifiers:
        reading.modified.append((effect, len(effect.modifiers)))
        effect.modifiers.append(modifier)


def _modify_rolls(reading: Reading, match: Match, change: dict[str, Any]) -> None:
    """Reads on through a list of rolls."""
    text, at = match.string, match.end()
    grouped: dict[tuple[str, ...], list[str]] = {}
    first = True
    while roll := re.compile(rf"(?:(?:and|or|as well as) )?(?:on |to )?{_ROLL}").match(text, at):
        expect(first or not text.startswith("on ", at))  # "to damage rolls on attacks with a bow" names only one roll
        limits, at = _limits(reading, text, roll.end())
        first = False
        for selector, when in _selectors(reading, roll) if limits is not None else ():
            grouped.setdefault((*when, *(limits or ()), *reading.when), []).append(selector)
    expect(not first)
    if grouped:
        _modify(reading, *(Modifier((*to,), when=when, **change) for when, to in grouped.items()))
    reading.skip_to = at


@phrase(r"has advantage on (?:ability )?checks(?: and saves)? (?:made )?to escape (?:a grapple|grapples)")
def slippery(reading: Reading, _: Match) -> None:
    _modify(reading, Modifier(("check", "save"), edge="advantage", when=("against:escape",)))


@phrase(r"(?:has|have|gains?|having|suffers?|(?P<joined>and)) ((?:dis)?advantage) on")
def edge(reading: Reading, match: Match) -> None:
    expect(not match["joined"] or re.search(r"\b(?:has|gains) ", match.string[: match.start()]))
    _modify_rolls(reading, match, {"edge": match[2]})


@phrase(
    r"(?:has|have|gains?) ((?:dis)?advantage) on (?:the|its) next attack(?: roll)?(?P<any> ability check or save)?"
    r"(?: it makes)?"
)
def edge_once(reading: Reading, match: Match) -> None:
    _modify(reading, Modifier(("attack", "check", "save") if match["any"] else ("attack",), edge=match[1], once=True))  # type: ignore[arg-type]


@phrase(
    r"(?:all |USER [a-z' ]{1,140} causing )?(?P<how>(?:(?:melee|ranged|opportunity|weapon|spell) ){0,2})"
    r"attack(?: roll)?s (?:made )?against (?P<whom>USER|TARGET|it) (?:(?:to )?have|are made (?:with|at)) "
    r"(?P<edge>(?:dis)?advantage)"
    r"(?P<awake> unless USER is incapacitated)?"
)
def edge_against(reading: Reading, match: Match) -> None:
    reading.subject = {"USER": "user", "TARGET": "target"}.get(match["whom"], reading.subject)  # type: ignore[assignment]
    when = (*reading.when, *match["how"].split(), *(["can act"] if match["awake"] else []))
    _modify(reading, Modifier(("attacked",), edge=match["edge"], when=when))  # type: ignore[arg-type]


@phrase(r"the next attack roll made against TARGET before the start of USER's next turn has advantage")
def opens_its_guard(reading: Reading, _: Match) -> None:
    reading.lasts = Lasting(until="start", whose="user")
    _modify(reading, Modifier(("attacked",), edge="advantage", once=True))


def _change(sign: str, amount: str) -> dict[str, Any]:
    return {"amount": int(sign + amount)} if amount.isdigit() else {"dice": sign.strip("+") + dice.checked(amount)}


@phrase(
    rf"(?:(?:has|have|gains?|takes?|suffers?|gets?) )?(?:an? )?([+-])({DICE})(?: (?:bonus|penalty))?"
    r"(?= to| on| ac\b| saves\b)"
)
def bonus(reading: Reading, match: Match) -> None:
    _modify_rolls(reading, match, _change(match[1], match[2]))


@phrase(rf"(adds?|subtracts?) (?:an? )?({DICE}) (?:to|from)")
def adds_dice(reading: Reading, match: Match) -> None:
    _modify_rolls(reading, match, _change("+" if match[1].startswith("add") else "-", match[2]))


@phrase(
    rf"rolls ({DICE}) whenever it makes an ability check or attack roll and subtracts the number rolled[\w ]{{0,20}}"
)
def subtracts_dice(reading: Reading, match: Match) -> None:
    _modify(reading, Modifier(("attack", "check"), **_change("-", match[1])))


@phrase(r"(?:attacks )?scores? (?:a critical hit|critical hits) on (?:a roll of |an? )(1[5-9])(?: or |-| to )20")
def keen(reading: Reading, match: Match) -> None:
    _modify(reading, Modifier(("threat",), int(match[1]) - 20, when=(*reading.when,)))


@phrase(r"ac (increases|decreases|is increased|is reduced) by (\d\d?)")
def armour(reading: Reading, match: Match) -> None:
    _modify(reading, Modifier(("ac",), int(match[2]) if "increase" in match[1] else -int(match[2])))


@phrase(
    r"(?:partially freezes its |ha(?:ve|s) its )?(?:walking |movement )?speed (?:also )?(?:is |becomes |drops to )?"
    r"(?:(?P<half>halved|reduced by half)|(?:reduced to )?0(?: feet)?|(?:reduced|decreases) by (?P<feet>\d{1,3})"
    r"(?: feet)?)"
)
def slows(reading: Reading, match: Match) -> None:
    change: dict[str, Any] = (
        {"amount": -int(match["feet"])} if match["feet"] else {"times": 0.5 if match["half"] else 0}
    )
    _modify(reading, Modifier(("speed",), when=(*reading.when,), **change))


_MARKS = {
    r"can't (?:take|use) (?:any |its )?reactions?|loses? its reaction": ("no reactions",),
    r"can't take a bonus action or reaction": ("no reactions", "no bonus actions"),
    r"can't (?:regain|recover) (?:any )?hp(?: or gain temporary hp)?": ("cannot heal",),
    r"can't (?:take|use) bonus actions (?:and|or) reactions": ("no reactions", "no bonus actions"),
    r"can't make more than one attack on its turn": ("one attack",),
    r"can (?:take|use) either an action or a bonus action on its turn (?:but )?not both": ("action or bonus action",),
    r"doesn't provoke (?:an )?opportunity attacks?(?: when it \w+ out of an enemy's reach|$)": ("provokes nothing",),
    r"magic can't put (?:USER|it) to sleep": ("immune to sleep",),
    r"(?:is immune to any spell or effect that would alter its form|can't shape-shift)": ("immutable",),
    r"ignores difficult terrain": ("ignores difficult terrain",),
    r"(?:weapon )?attacks are magical": ("magical attacks",),
    r"can't (?:speak or )?cast spells with (?:a )?verbal components?": ("silenced",),
    r"needn't spend extra movement to move a creature it is grappling": ("drags freely",),
    r"can't teleport": ("cannot teleport",),
}


@phrase(*_MARKS)
def marks(reading: Reading, match: Match) -> None:
    expect(not reading.when)
    traits = next(traits for pattern, traits in _MARKS.items() if re.fullmatch(pattern, match[0].strip()))
    reading.bearer().traits += traits


_HARMS = rf"(?P<harms>(?:(?:all|and|{TYPE}) ){{1,8}})damage"
_MUNDANE = r"(?P<mundane> from nonmagical (?:attacks|weapons))?"


@phrase(rf"(?:has|have|gains?|and) (resistance|immunity|vulnerability) to {_HARMS}{_MUNDANE}")
def defends(reading: Reading, match: Match) -> None:
    expect(not match[0].startswith("and") or reading.modified or reading.is_for_good)
    is_qualified = match.string.startswith(("while", "when", "if", "unless", "from", "except"), match.end())
    expect(not (reading.when or is_qualified))
    kind = {"r": "resist", "i": "immune", "v": "vulnerable"}[match[1][0]]
    _defend(reading, match, Defence(kind, ""))  # type: ignore[arg-type]


@phrase(r"takes (?:only )?half damage from nonmagical (?:weapons|attacks|weapon attacks)$")
def shrugs_off_plain_weapons(reading: Reading, _: Match) -> None:
    expect(reading.is_standing and not reading.when)
    reading.always.defences += [Defence("resist", harm, unless=("magical",)) for harm in PHYSICAL]


@phrase(rf"{_HARMS}(?: that)? (?:USER|it) takes{_MUNDANE} is reduced by (?P<points>\d\d?)$")
def reduces_damage(reading: Reading, match: Match) -> None:
    expect(reading.is_standing and not reading.when)
    _defend(reading, match, Defence("resist", "", int(match["points"])))


def _defend(reading: Reading, match: Match, defence: Defence) -> None:
    defence = replace(defence, unless=("magical",) if match["mundane"] else ())
    reading.bearer().defences += [replace(defence, against=harm) for harm in match["harms"].split() if harm != "and"]
