"""The Attack and Full Attack lines of 3.5: `2 claws +9 melee (1d6+6/19-20 plus 1d6 fire) and bite +4 melee (1d6)`."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.importing.statblocks.notation_35_and_1e import (
    Block,
    PrintedAttack,
    attacks_text,
    expect,
    split_outside_brackets,
)
from bot.model.terms import DAMAGE_TYPES
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.attacks import blow_count, plain_attack
from bot.sheets.text import NOTHING, quoted, whole
from bot.sheets.weapons import singular

_ATTACK = re.compile(
    r"(?:(?P<count>\d+)(?P<rolled>d\d+)? )?(?P<name>[^()]{1,60}?) ?(?P<bonuses>[+-] ?\d+(?:/[+-]\d+){0,9})"
    r" ?(?P<kind>melee|ranged)? ?(?P<touch>touch)? ?(?:\((?P<damage>[^()]*)\))?(?P<critical>/x\d)?"
)
_DAMAGE = re.compile(
    rf"(\d+d\d+(?: ?[+-] ?\d+)?|[1-9]\d*)(?: ({'|'.join(DAMAGE_TYPES)})| (?:negative|positive) energy)?(?: damage)?"
)
# U+F0D7 is the times sign of the symbol font in the SRD's own files, which converters often replace with U+FFFD.
_CRITICAL = re.compile(r" ?/ ?(?:(?P<threat>\d\d?-20)|[x\uf0d7\ufffd]? ?(?P<multiplier>\d)\b)")
_ALIGNMENTS = ("good", "evil", "lawful", "chaotic")


class _Attacker(NamedTuple):
    reach: int
    special_reaches: dict[str, int]  # by a word of the attack's name
    alignments: list[str]
    natural_qualities: list[str]


def _reaches(text: str, _: Block) -> tuple[int, dict[str, int]]:
    usual = expect(r"[^\d]/ ?(\d+)|^\d+/(\d+)$", text, "10 ft./10 ft. (20 ft. with tail)")
    special = {
        singular(weapon.split()[-1]): int(feet)
        for feet, weapons in re.findall(r"(?<!\d)(\d+) ?ft\.? with ([^,()]+)", text)
        for weapon in weapons.split(" or ")
        if weapon.strip()
    }
    return int(usual[1] or usual[2]), special


def _attacker(block: Block, traits: Sequence[str]) -> _Attacker:
    """A creature's blows pass the damage reduction of its own alignment, and its own if that is magic or epic."""
    reduction = " ".join(trait for trait in traits if trait.startswith("dr "))
    return _Attacker(
        *(block.read("space/reach", _reaches) or (5, {})),
        alignments=[word for word in _ALIGNMENTS if word in block.line("size type")],
        natural_qualities=["magical", "epic"] if "epic" in reduction else ["magical"] * ("magic" in reduction),
    )


def _words(name: str, attack: re.Match[str], attacker: _Attacker) -> list[str]:
    plain = plain_attack(name, VOCABULARY)
    words = [attack["kind"] or ("melee" if plain.melee else "ranged")]
    if words == ["melee"]:
        usual = max(plain.reach, 2 * attacker.reach) if plain.reach > 5 else attacker.reach
        special = (feet for weapon, feet in attacker.special_reaches.items() if weapon in name.split())
        words.append(f"reach {next(special, usual)}")
    if attack["touch"] or name.endswith("touch"):
        words.append("touch")
    if "natural" in plain.properties:
        words += attacker.natural_qualities
    return words + attacker.alignments + ["good"] * ("holy" in name.split())


def _damage(text: str, block: Block) -> str:
    """Hit point damage and the critical. Poison and the like are read with the special attacks."""
    first, *choices = _CRITICAL.sub("", text).split(" or ")
    parts = {part: _DAMAGE.fullmatch(part) for part in re.split(" plus | and ", first)}
    for part in parts:
        if not parts[part] and re.match(r"\d+d\d+(?![\d+-]* [a-z])", part):
            raise Refusal(f"Write {quoted(text)} like 1d8+3/19-20/x3 plus 1d6 fire.")
    specials = f"{block.line('special attacks')} poison disease"
    effects = (part for part in parts if not parts[part] and part.strip("0 ") and part.split()[-1] not in specials)
    block.leave_out("effects of a hit", [*effects, *choices])
    dice = [f"{part[1].replace(' ', '')} {part[2] or ''}".strip() for part in parts.values() if part]
    critical = [found["threat"] or f"crit x{found['multiplier']}" for found in _CRITICAL.finditer(text)]
    return " ".join([" plus ".join(dice) or "no damage", *critical])


def _strikes(text: str, block: Block, attacker: _Attacker) -> list[PrintedAttack]:
    text = re.sub(r"^swarm(?= \()", "swarm +0 melee", text)  # the rules make no roll for it
    attack = _ATTACK.fullmatch(text)
    if not attack or not (attack["kind"] or attack["damage"]):
        raise Refusal(f"Write {quoted(text)} like bite +4 melee (1d6+3).")
    if not attack["damage"]:
        block.note(f"no damage given for {quoted(text)}")
    if attack["rolled"]:
        block.note(f"{attack['count']}{attack['rolled']} {attack['name']} count as {attack['count']}")
    name = singular(attack["name"].strip(" ,:"))
    words = _words(name, attack, attacker)
    # With two damages, as in (1d6+2, 1d6+1), the second is for the off hands.
    damages = re.split(r", (?=\d+d\d+(?:[+-]\d+)?(?:/|$))", (attack["damage"] or "") + (attack["critical"] or ""))
    main, other = (" ".join([_damage(damages[hand], block), *words]) for hand in (0, -1))
    return [
        PrintedAttack(name, whole(bonus, "An attack's bonus"), other if hand else main)
        for hand in range(blow_count(attack["count"] or "1"))
        for bonus in attack["bonuses"].split("/")
    ]


def _mended(text: str) -> str:
    """Printed lines have footnote marks, brackets that do not pair, and words run into a bracket."""
    text = re.sub(r"(\([^()]*?) ?\([^()]*\)(?=[^()]*\))", r"\1", text)  # a remark within the damage
    text = re.sub(r"(?<=\d) (\([^()]*\)) ?((?:melee|ranged)(?: touch)?)\b", r" \2 \1", text)  # the damage first
    text = re.sub(r"\*| \(\+\d+ str bonus\)|,(?= \()|(?<=\))(?:\)+| \d$)", "", text)
    text = re.sub(r"\)(?=(?:or|and) )", ") ", text)
    return f"{text})" if text.count("(") > text.count(")") else text


def _routines(attacker: _Attacker, text: str, block: Block) -> list[list[PrintedAttack]]:
    """A choice that cannot be read is left out, if another can be."""
    routines, unread = [], {}
    for routine in split_outside_brackets(" or ", _mended(text)):
        try:
            attacks = split_outside_brackets(" and |[;,]", routine) if routine not in NOTHING else []
            routines.append([strike for one in attacks for strike in _strikes(one, block, attacker)])
        except Refusal as refusal:
            unread[routine] = refusal
    if unread and not any(routines):
        raise next(iter(unread.values()))
    block.leave_out("attacks that were not understood", unread)
    return routines


def read_attacks(block: Block, traits: Sequence[str]) -> str:
    """Every attack at its bonus for a single attack, with the first full attack of several blows as the routine."""
    reader = partial(_routines, _attacker(block, traits))
    single, full = (block.read(label, reader) or [] for label in ("attack", "full attack"))
    routines = [routine for routine in full or single if len(routine) > 1]
    if len(routines) > 1:
        block.note("of several full attacks, the first is the routine")
    return attacks_text((strike for routine in single + full for strike in routine), routines[0] if routines else ())
