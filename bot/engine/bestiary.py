"""The bundled monsters that are stored as finished sheets, which rules such as summoning can reach.

data/<ruleset>/monsters.jsonl holds one Listing a line. A sheet is decoded only when it is asked for.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from bot.model.stats import Stats


class Listing(msgspec.Struct, frozen=True):
    name: str
    aliases: tuple[str, ...]
    type: str
    challenge: str
    sheet: msgspec.Raw


@cache
def listings(ruleset: str) -> tuple[Listing, ...]:
    table = files("data").joinpath(ruleset).joinpath("monsters.jsonl")
    return tuple(msgspec.json.Decoder(Listing).decode_lines(table.read_bytes()))


@cache
def _by_name(ruleset: str) -> Mapping[str, tuple[str, Listing]]:
    """A name wins over an alias."""
    aliases = {alias.casefold(): (alias, one) for one in listings(ruleset) for alias in one.aliases}
    return aliases | {one.name.casefold(): (one.name, one) for one in listings(ruleset)}


@lru_cache(maxsize=128)
def monster(name: str, ruleset: str) -> Stats | None:
    """A monster that is found by an alias goes by that alias."""
    if found := _by_name(ruleset).get(name.casefold()):
        return replace(msgspec.json.decode(found[1].sheet, type=Stats), name=found[0])
    return None
