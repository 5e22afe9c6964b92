"""What an attack's name says about it.

data/<ruleset>/weapons.csv has a `name`, `aliases` (separated by semicolons), a damage `type`, and `words`
as they would be typed after the damage. Where a name alone is enough, it also has `dice`, the `versatile` dice for two
hands, a `category` and a `mastery`.
"""

import re
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.abilities import Attack
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import entries, suggestion, table, uses_thac0, without_notes

_LONGEST_NAME = 4  # words
_BODY_PARTS = {
    *("antler", "arm", "beak", "bite", "butt", "claw", "constrict", "fang", "fist", "foreclaw", "gore", "headbutt"),
    *("hoof", "horn", "kick", "mandible", "paw", "peck", "pincer", "pseudopod", "punch", "rake", "ram", "slam"),
    *("slap", "stamp", "sting", "stinger", "stomp", "tail", "talon", "tendril", "tentacle", "tongue", "tooth"),
    *("touch", "trunk", "tusk", "unarmed", "vine", "wing"),
}
_QUALITIES = {
    "magical": r"(?<!\d)\+\d|(?<!non-)\bmagic(al)?\b",
    "silvered": r"\bsilver(ed)?\b",
    "adamantine": r"\badamantine\b",
    "cold iron": r"\bcold iron\b",
}


class Weapon(NamedTuple):
    words: str
    damage_type: str = ""
    name: str = ""
    dice: str = ""
    versatile: str = ""
    category: str = ""  # "simple" or "martial"
    mastery: str = ""
    large: str = ""  # the dice against a Large or larger target, in 1e


_UNARMED = Weapon("natural", "bludgeoning", "unarmed strike", "1")


def singular(name: str) -> str:
    for plural, one in (("hooves", "hoof"), ("knives", "knife"), ("staves", "staff"), ("teeth", "tooth")):
        if name.lower().endswith(plural):
            return name[: 1 - len(plural)] + one[1:]
    return re.sub(r"(?i)(?<=ch|sh|ss)es$|(?<=[^su\W])s$", "", name)


def _words(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[a-z]+", re.sub(r"\b2(?=[- ]?handed)", "two ", name.lower()))]


@cache
def _weapons(ruleset: str) -> dict[str, Weapon]:
    """By name without spaces, so that "long sword" is "longsword"."""
    return {
        "".join(_words(name)): Weapon(row["words"], row["type"], *(row.get(key, "") for key in Weapon._fields[2:]))
        for row in table(ruleset, "weapons.csv")
        for name in (row["name"], *entries(row["aliases"], ";"))
    }


def _listed(name: str, ruleset: str) -> Weapon | None:
    """The longest weapon's name within this one; of equals the last, since a "sword bite" is a bite."""
    parts, weapons = _words(name), _weapons(ruleset)
    keys = (
        "".join(parts[end - length : end])
        for length in range(min(_LONGEST_NAME, len(parts)), 0, -1)
        for end in range(len(parts), length - 1, -1)
    )
    for key in keys:
        if key in weapons:
            return weapons[key]
        if key in _BODY_PARTS:
            return Weapon("natural")
    return None


def listed_weapon(name: str, ruleset: str) -> Weapon | None:
    """A weapon whose numbers can be worked out from a sheet."""
    if name.lower() in ("unarmed", _UNARMED.name) and ruleset != "1e":
        return _UNARMED
    weapon = _listed(without_notes(name), ruleset)
    return weapon if weapon and weapon.category else None


def near_weapon(name: str, words: Vocabulary) -> str:
    """A hint, if the name is nearly that of a weapon whose name alone is enough."""
    return suggestion(name.lower(), (weapon.name for weapon in _weapons(words.key).values() if weapon.category))


def follows_sheet(attack: Attack) -> bool:
    return attack.from_sheet or attack.damage_from_sheet


def filled_in(typed: Attack, worked_out: Attack) -> Attack:
    """Takes from the sheet's numbers only those that were left out."""
    return worked_out if typed.from_sheet else replace(typed, damage=worked_out.damage)


def weapon_named(name: str, words: Vocabulary) -> Weapon:
    weapon = _listed(without_notes(name), words.key) or Weapon("natural" if uses_thac0(words) else "")
    qualities = [quality for quality, sign in _QUALITIES.items() if re.search(sign, name.lower())]
    return weapon._replace(words=" ".join([weapon.words, *qualities]))
