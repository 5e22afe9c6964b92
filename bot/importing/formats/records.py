"""Attacks and features made straight from the figures of a structured file."""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from bot import dice
from bot.model.abilities import Attack, Feature
from bot.model.stats import MAX_ABILITIES, MAX_ATTACKS
from bot.model.terms import DAMAGE_TYPES, MAX_TEXT, PROPERTIES, Damage
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.attacks import MAX_PARTS, plain_attack
from bot.sheets.text import whole
from bot.sheets.weapons import weapon_named
from bot.spelling import MAX_NAME, clean_name, fold, printable

_FROM_THE_FILE = ("ranged", "thrown")
# What these say is in the sheet's figures already, or has no bearing on a fight.
_IN_THE_FIGURES = re.compile(
    r"ability score (?:increases?|improvements?)|increase .* scores?\b.*|core \w+ traits|\w+ subclass|age|alignment"
    r"|creature type|darkvision|equipment|hit points|languages?|pact magic|proficiencies|size|speed|spellcasting"
)
_ROOM_FOR_OTHERS = 10  # a few features come from the figures


def damage_part(rolled: str, constant: int, kind: str) -> Damage:
    whole(str(constant), "Damage")
    amount = f"{rolled}{constant:+}" if rolled and constant else rolled or str(max(0, constant))
    return Damage(dice.checked(amount), kind if kind in DAMAGE_TYPES else "")


def attack_record(
    name: str, bonus: int, damage: Sequence[Damage], properties: Collection[str], distances: tuple[int, int, int]
) -> Attack:
    """`distances` are the reach, the range and the long range. A weapon's name brings its other properties."""
    plain = plain_attack(clean_name(printable(name)[:MAX_NAME], "An attack's name"), VOCABULARY)
    if damage and not damage[0].type:
        damage = [replace(damage[0], type=weapon_named(plain.name, VOCABULARY).damage_type), *damage[1:]]
    has = {*properties, *(one for one in plain.properties if one not in _FROM_THE_FILE)}
    reach, near, far = (whole(str(feet), "A distance", 0) for feet in distances)
    return replace(
        plain,
        bonus=whole(str(bonus), "An attack's bonus"),
        damage=tuple(damage[:MAX_PARTS]),
        properties=tuple(one for one in PROPERTIES if one in has),
        reach=reach,
        range=near,
        long_range=far,
    )


def distinct_attacks(attacks: Iterable[Attack], notes: list[str]) -> list[Attack]:
    """Two like daggers are one attack. Namesakes that differ are numbered."""
    found: dict[str, Attack] = {}
    for attack in attacks:
        name, number = attack.name, 1
        while (known := found.get(fold(name))) and replace(known, name=attack.name) != attack:
            number += 1
            name = f"{attack.name[: MAX_NAME - 5]} ({number})"
        if not known and len(found) == MAX_ATTACKS:
            notes.append(f"only the first {MAX_ATTACKS} attacks were read")
            break
        found[fold(name)] = replace(attack, name=name)
    return list(found.values())


def text_features(texts: Iterable[tuple[str, str]], notes: list[str]) -> list[Feature]:
    """From each feature's name and text."""
    named = {fold(name): (printable(name)[:MAX_NAME], text) for name, text in texts if fold(name)}
    named = {key: feature for key, feature in named.items() if not _IN_THE_FIGURES.fullmatch(key[:100])}
    most = MAX_ABILITIES - _ROOM_FOR_OTHERS
    if len(named) > most:
        notes.append(f"only the first {most} features were read")
    return [Feature(clean_name(name), text[:MAX_TEXT]) for name, text in list(named.values())[:most]]
