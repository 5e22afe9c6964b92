"""Immunities, resistances, magic resistance and the weapons that it takes to do harm."""

import re
from dataclasses import dataclass, field

from bot.model.abilities import Trigger
from bot.model.terms import DAMAGE_TYPES, Defence, Modifier
from bot.rules.first.grants import strong_willed
from bot.sheets.specials.scanner import Scanner


@dataclass
class Standing:
    """What is always true of the creature."""

    modifiers: list[Modifier] = field(default_factory=list)
    defences: list[Defence] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)


_HARMS = {
    **{rf"\b{kind}\b": (kind,) for kind in DAMAGE_TYPES},
    r"\bweapons\b(?<!missile weapons)": ("physical",),
    r"charm|dominat|mind|\bmental|suggestion": ("charmed",),
    r"\bhold\b|paralysis": ("paralyzed",),
    r"sleep": ("asleep",),
    r"\bfear\b": ("frightened",),
    r"disease": ("diseased",),
    r"blindness": ("blinded",),
    r"petrification": ("petrified",),
    r"\bgas": ("gases",),
    r"death magic": ("death magic",),
    r"temporary": ("bruised",),
    r"prone": ("prone",),
    r"(?:all|most|other) spells": ("spells",),
}
_LIST = r"(?P<list>(?:(?!\b(?:unless|except|but|though|if)\b)[^._;]){1,220})"
_WEAPON = (
    r"immune to piercing, bludgeoning, (?:and|or) slashing damage[^._]{0,200}"
    r"|(?:hit|harmed|struck) only by [^._]{0,60}|only (?:be )?(?:hit|harmed|struck) by [^._]{0,60}"
    r"|(?:silver or )?(?:\+\d(?: or better)?|magic|magical) weapons? (?:needed |required )?to-hit"
)


def _harms(text: str) -> list[str]:
    return [harm for sign, harms in _HARMS.items() if re.search(sign, text) for harm in harms]


def _weapons(scan: Scanner, into: Standing) -> None:
    if needs := scan.take(_WEAPON):
        metals = [metal for sign, metal in (("silver", "silvered"), ("iron", "cold iron")) if sign in needs[0]]
        into.defences.append(Defence("immune", "physical", unless=("magical", *metals)))
        if (plus := re.search(r"\+([2-5])", needs[0])) is not None:
            when = (f"plus under:{plus[1]}", *(f"not attack is:{metal}" for metal in metals))
            into.modifiers.append(Modifier(("weapon damage taken",), times=0, when=when))
    for pattern, when_halved in (
        (r"(?:non-magical )?silver weapons (?:inflict|do) half damage", ("attack is:silvered", "plus under:1")),
        (r"melee weapons (?:inflict|do) half damage", ("melee", "weapon")),
        (r"weapons under \+3 do half damage", ("plus under:3",)),
    ):
        if scan.take(pattern):
            into.modifiers.append(Modifier(("weapon damage taken",), times=0.5, when=when_halved))
    if scan.take(r"immune to missile(?: weapon)?s"):
        into.modifiers.append(Modifier(("weapon damage taken",), times=0, when=("ranged", "weapon")))


def _magic(scan: Scanner, into: Standing) -> None:
    if "magic resistance" in scan.name and (percent := re.search(r"(\d{1,3}) ?%", f"{scan.name} {scan.whole}")):
        into.modifiers.append(Modifier(("magic resistance",), int(percent[1])))
        scan.drop(r"any magic spell[^.]*|^\d+ ?%")
    elif stated := scan.take(r"magic resistance:? \(?(\d{1,3}) ?%|(\d{1,3}) ?% magic resistance"):
        into.modifiers.append(Modifier(("magic resistance",), int(stated[1] or stated[2])))
    if will := scan.take(r"(\d{1,3})% resistan\w+ to sleep and charm"):
        into.triggers += strong_willed("", int(will[1])).triggers


def _resistances(scan: Scanner, into: Standing) -> None:
    if "all half damage" in scan.name and scan.take(r".+"):
        into.defences += (Defence("resist", harm) for harm in _harms(scan.whole) if harm in DAMAGE_TYPES)
    if mundane := scan.take(r"(?:immune to|(half) damage from) non-magical (bludgeoning )?weapons"):
        against = "bludgeoning" if mundane[2] else "physical"
        into.defences.append(Defence("resist" if mundane[1] else "immune", against, unless=("magical",)))
    for half in scan.take_all(rf"(?:only )?half damage from {_LIST}"):
        harms = [
            harm for harm in _harms(half["list"].replace("edged", "slashing")) if harm in (*DAMAGE_TYPES, "physical")
        ]
        is_narrowed = any(kind in harms for kind in ("bludgeoning", "piercing", "slashing"))
        into.defences += (Defence("resist", harm) for harm in harms if not (is_narrowed and harm == "physical"))
    for double in scan.take_all(rf"double damage from {_LIST}"):
        into.defences += (Defence("vulnerable", harm) for harm in _harms(double["list"]) if harm in DAMAGE_TYPES)


def _immunities(scan: Scanner, into: Standing) -> None:
    if scan.drop(r"magic can't put it to sleep"):
        into.defences.append(Defence("immune", "asleep"))
    if scan.drop(r"gases can't harm it"):
        into.defences.append(Defence("immune", "gases"))
    if scan.drop(r"cannot be knocked prone(?:, overborne, or grappled)?|(?:isn't |un)affected by being prone"):
        into.defences.append(Defence("immune", "prone"))
    immune = r"immune to|(?:cannot be|not) affected by|unharmed by|ignores?(?= \w+ damage)"
    while found := re.search(rf"(?:{immune}) {_LIST}", scan.left):
        if not (harms := _harms(found["list"])):
            break
        scan.take(re.escape(found[0]))
        into.defences += (Defence("immune", harm) for harm in harms)


def read_defences(scan: Scanner, into: Standing) -> None:
    for read in (_magic, _weapons, _resistances, _immunities):
        read(scan, into)
