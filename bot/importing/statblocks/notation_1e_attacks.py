"""The attacks of a 1e stat block: `2 claws (1d4) and 1 bite (2d6)`, or a number with damage such as `1-3/1-3/2-8`."""

import re

from bot.errors import Refusal
from bot.importing.statblocks.notation_35_and_1e import Block, PrintedAttack, attacks_text, split_outside_brackets
from bot.model.terms import DAMAGE_TYPES
from bot.sheets.attacks import blow_count
from bot.sheets.text import NOTHING, quoted
from bot.sheets.weapons import listed_weapon, singular

_ATTACK = re.compile(
    r"(?:(?P<count>\d+)(?: |$))?(?P<name>[a-z][a-z' -]{0,50})?(?:(?:\(|(?<= )(?=\d))(?P<damage>[^()]*)\)?)?"
)
_BARE_DAMAGE = re.compile(r"\d*d\d+(?!\d| [a-z]+ \()|\d+ ?[-+/]")  # but not "1d4 branches (special)"
_TYPES = {name: name for name in DAMAGE_TYPES} | {"blunt": "bludgeoning", "cutting": "slashing", "": ""}
_PART = re.compile(
    r"(?P<dice>(?:\d*d\d+|\d+-\d+)(?: ?[+-] ?\d+(?![\dd-]))?|\d+)(?: ?hp)?"
    rf"(?: (?P<type>{'|'.join(filter(None, _TYPES))}))?(?: damage)? ?(?P<joint>\+|plus|and|&)? ?"
)
_REPEATED = re.compile(r"\b(\d{1,3}[d-]\d{1,3}(?:\+\d{1,3})?) ?\(?x ?(\d+)\)?")  # 1-4 (x4)
_NO_FIGURES = re.compile("weapon|special|see below")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def _damage(text: str, block: Block) -> str:
    """Hit point damage. Poison, paralysis and the like are the GM's."""
    parts, at = [], 0
    while part := _PART.match(text, at):
        parts.append(f"{part['dice'].replace(' ', '')} {_TYPES[part['type'] or '']}".strip())
        at = part.end()
        if not part["joint"]:
            break
    block.leave_out("after the damage", filter(None, [text[at:].strip(" ,")]))
    return " plus ".join(parts)


def _held_weapon(text: str, name: str, block: Block) -> PrintedAttack | None:
    """A weapon that is only named. Where even the name is open, it is a spear, which does a usual 1d6."""
    weapon = listed_weapon(name, "1e") if name else None
    if (
        weapon is None
        and "weapon" in text
        and not re.search(r"\d[d-]\d", block.line("damage") or block.line("attacks"))
    ):
        block.note(f"{quoted(text)} is read as a spear")
        weapon = listed_weapon("spear", "1e")
    return PrintedAttack(weapon.name, 0, weapon.dice) if weapon else None


def _strikes(text: str, block: Block) -> list[PrintedAttack]:
    bare = _BARE_DAMAGE.match(text)
    attack = _ATTACK.fullmatch(text)
    if not (bare or attack):
        raise Refusal(f"Write {quoted(text)} like 2 claws (1d4).")
    count, name, damage = attack.groups("") if attack and not bare else ("", "", text)
    if not _PART.match(damage) and (not damage or _NO_FIGURES.search(text)):
        if weapon := _held_weapon(text, name.strip(), block):
            return [weapon] * blow_count(count or "1")
        block.leave_out("attacks with no stated damage", [text])
        return []
    each = damage.split("/") if re.search(r"/ ?d?\d", damage) else [damage]
    damages = [_damage(one.strip(), block) or "no damage" for one in each]
    if len(damages) == 1:
        damages *= blow_count(count or "1")
    kinds = list(dict.fromkeys(damages))
    if name or len(kinds) == 1 or len(kinds) > len(_ORDINALS):
        return [PrintedAttack(singular(name.strip()) or "attack", 0, one) for one in damages]
    return [PrintedAttack(f"{_ORDINALS[kinds.index(one)]} attack", 0, one) for one in damages]


def _routines(text: str, block: Block) -> list[list[PrintedAttack]]:
    routines = (
        [
            strike
            for one in split_outside_brackets(r" and |[,;]|(?<=\)) (?=\d)", routine)
            for strike in _strikes(one, block)
        ]
        for routine in split_outside_brackets(" or (?:just )?| and/or ", text)
        if routine not in NOTHING
    )
    return [routine for routine in routines if routine]


def _classic_routines(text: str, block: Block) -> list[list[PrintedAttack]]:
    """The Damage line, whose one figure holds for each of the attacks that the line above counts."""
    text = _REPEATED.sub(lambda found: "/".join([found[1]] * blow_count(found[2])), text)
    routines = _routines(f"({text})" if text.isdecimal() else text, block)
    count = block.line("attacks")
    if routines and len(routines[0]) == 1 and count.isdecimal():
        routines[0] *= blow_count(count)
    elif routines and count not in ("", str(len(routines[0]))):
        block.note(f"the number of attacks, {quoted(count)}, is read from the damage as {len(routines[0])}")
    return routines


def read_attacks(block: Block) -> str:
    """Every attack that has figures, with the first choice listed as the routine."""
    label, reader = ("damage", _classic_routines) if block.line("damage") else ("attacks", _routines)
    routines = block.read(label, reader) or []
    if any(len(routine) > 1 for routine in routines[1:]):
        block.note("of several routines, the first is used")
    return attacks_text((strike for routine in routines for strike in routine), routines[0] if routines else ())
