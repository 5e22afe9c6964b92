"""The bundled spells: data/<ruleset>/spells.json, which scripts/build_spells.py writes."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

from bot.model.casting import Spell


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
