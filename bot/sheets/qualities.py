"""The words after an attack's damage: `two-handed reach 10 19-20 x3`."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.terms import DAMAGE_TYPES, PROPERTIES
from bot.sheets.text import FEET, quoted, suggestion, whole

_SPELLINGS = {spelling: name for name in PROPERTIES for spelling in (name, name.replace("-", " "))} | {
    "2-handed": "two-handed",
    "2h": "two-handed",
    "magic": "magical",
    "silver": "silvered",
    "missile": "ranged",
}
_OPPOSITES = {"melee": "ranged", "one-handed": "two-handed", "one handed": "two-handed", "nonmagical": "magical"}
_WORD = re.compile(
    rf"""(?: (?P<negated>(?:not|no)\ |non-)?(?P<property>{"|".join(map(re.escape, _SPELLINGS))})
        | (?P<opposite>{"|".join(map(re.escape, _OPPOSITES))})
        | (?P<long>reach)(?:\ ?(?P<reach>\d+))?
        | (?:range\ ?)(?P<range>\d+)(?:\ ?/\ ?(?P<long_range>\d+))?
        | length\ ?(?P<length>\d{{1,4}}(?:\.\d{{1,3}})?|none)
        | (?:(?:crit|threat)\ )?(?P<threat>\d+)\ ?-20
        | (?:crit\ )?x\ ?(?P<multiplier>\d+)
    ){FEET.replace(" ", "[ ]")}(?:[\ ,/().]+|$)""",
    re.VERBOSE,
)
_LIMITS = {
    "reach": (0, 1000),
    "range": (0, 100_000),
    "long_range": (0, 100_000),
    "threat": (2, 20),
    "multiplier": (1, 10),
}


def _figures(word: re.Match[str]) -> dict[str, Any]:
    figures: dict[str, Any] = {"reach": 10} if word["long"] else {"long_range": 0} if word["range"] else {}
    figures |= {key: whole(word[key], key.replace("_", " "), *_LIMITS[key]) for key in _LIMITS if word[key]}
    if word["length"]:
        figures["length"] = None if word["length"] == "none" else float(word["length"])
    return figures


def is_qualities(text: str) -> bool:
    text, at = text.strip(" ,/()."), 0
    while word := _WORD.match(text, at):
        at = word.end()
    return at == len(text)


def qualified(attack: Attack, text: str) -> Attack:
    """The attack as these words change it. Later words override earlier ones."""
    text = text.strip(" ,/().")
    properties: set[str] = set(attack.properties)
    figures: dict[str, Any] = {}
    melee, at = False, 0
    while at < len(text):
        word = _WORD.match(text, at)
        if not word:
            raise Refusal(
                f"{quoted(text[at:])} is not understood in the attack {quoted(attack.name)}."
                f"{suggestion(text[at:].split()[0], [*_SPELLINGS, *DAMAGE_TYPES])} After the damage and its type"
                " come words such as ranged, two-handed, reach 10 or range 80/320. Put a semicolon between attacks."
            )
        if word["negated"] or word["opposite"]:
            properties.discard(_OPPOSITES.get(word["opposite"]) or _SPELLINGS[word["property"]])
        elif word["property"]:
            properties.add(_SPELLINGS[word["property"]])
        melee |= word["opposite"] == "melee"
        figures |= _figures(word)
        at = word.end()
    if figures.get("range") and not melee and "thrown" not in properties:
        properties.add("ranged")
    return replace(attack, properties=tuple(name for name in PROPERTIES if name in properties), **figures)
