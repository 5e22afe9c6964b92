"""The bundled spells: data/<ruleset>/spells.json, which scripts/build_spells.py writes."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from bot.model.casting import Spell
from bot.spelling import fold, squeeze

# The books name some spells for a wizard. The SRDs leave that name off, but for these.
_RENAMED = {
    "bigbyshand": "arcane hand",
    "mordenkainenssword": "arcane sword",
    "nystulsmagicaura": "arcanist's magic aura",
}
_WIZARDS = re.compile(r"^(?:drawmij|evard|leomund|melf|mordenkainen|otiluke|otto|rary|tasha|tenser)'?s ")


@cache
def spells(ruleset: str) -> Mapping[str, Spell]:
    """By name in lower case. A ruleset with no table has none."""
    table = files("data").joinpath(ruleset).joinpath("spells.json")
    if not table.is_file():
        return {}
    return {spell.name.casefold(): spell for spell in msgspec.json.decode(table.read_bytes(), type=list[Spell])}


@cache
def reaction_names(ruleset: str) -> tuple[str, ...]:
    """The spells that are offered at a trigger."""
    return tuple(name for name, spell in spells(ruleset).items() if spell.triggers)


@cache
def _by_squeezed(ruleset: str) -> dict[str, str]:
    return {squeeze(name): name for name in spells(ruleset)} | _RENAMED


def _listed_name(typed: str) -> str:
    keys = squeeze(typed), squeeze(_WIZARDS.sub("", fold(typed)))
    return next((name for book in ("5e", "5e-2024") for key in keys if (name := _by_squeezed(book).get(key))), "")


def usual_name(typed: str) -> str:
    """How the tables spell "firebolt" or "Tasha's hideous laughter". Any other name comes back as it is."""
    return _listed_name(typed) or typed


def usual_names(typed: str) -> list[str]:
    """The end of a list, such as "shield and detect evil and good", is two spells."""
    if name := _listed_name(typed.removeprefix("and ")):
        return [name]
    for joint in re.finditer(" (?:and|&) ", typed):
        if all(both := [_listed_name(typed[: joint.start()]), _listed_name(typed[joint.end() :])]):
            return both
    return [typed]
