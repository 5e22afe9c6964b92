"""The register of special attacks and qualities that are known by name."""

import re
from collections.abc import Callable

from bot.sheets.third.delivery import Made
from bot.sheets.third.special import Special

# It returns None if a figure that it needs is missing, and an empty list if the block's figures already say it all.
Reader = Callable[[Special], Made | None]
_READERS: list[tuple[re.Pattern[str], Reader]] = []


def reads(pattern: str) -> Callable[[Reader], Reader]:
    """The pattern must match the whole name, in lower case."""

    def register(reader: Reader) -> Reader:
        _READERS.append((re.compile(pattern), reader))
        return reader

    return register


def reader_of(title: str) -> Reader | None:
    return next((reader for pattern, reader in _READERS if pattern.fullmatch(title.lower())), None)
