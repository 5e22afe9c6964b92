"""What a card says, as plain text with its secrets and emphasis marked. One function picks the audience."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Outcome = Literal["Success", "Failure", "Avoided"]
# "both": the typed command names someone hidden, so the GM is answered privately and the table gets a copy.
Audience = Literal["table", "gm", "both"]

# Control characters, which no name can hold.
SECRET, STRONG = "\x01", "\x04"
_SECRET = re.compile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03")


def reveal(text: str, *, gm: bool) -> str:
    if SECRET not in text:
        return text
    pieces = _SECRET.split(text)  # open text, the GM's words, the table's words, and so on
    del pieces[2 if gm else 1 :: 3]
    return "".join(pieces)


def secret(for_gm: str, for_table: str = "") -> str:
    if SECRET in for_gm or SECRET in for_table:
        for_gm, for_table = reveal(for_gm, gm=True), reveal(for_table, gm=False)
    return f"\x01{for_gm}\x02{for_table}\x03"


def strong(text: object) -> str:
    return f"{STRONG}{text}{STRONG}"


def listing(words: Sequence[str], joiner: str = "and", most: int = 8) -> str:
    if len(words) > most + 1:
        return f"{', '.join(words[:most])} {joiner} {len(words) - most} more"
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Step(Struct, array_like=True):
    title: str
    lines: list[str]


class Card(Struct, omit_defaults=True):
    title: str = ""
    notes: list[str] = []
    steps: list[Step] = []
    outcome: Outcome | None = None
    audience: Audience = "table"
    hurt: list[int] = []  # creatures whose health the last step reports
    asides: list[str] = []  # what the last step reminds the table of
    fleeting: list[int] = []  # creatures with a condition that ends with this card
    shows_map: bool = False
    begins_turn: bool = False
    is_played: bool = False  # Fracas chose this act, so it may share a message with others
    verdict: str = ""  # heads the outcome where "Success" alone would not say whose it is

    def resumed(self) -> "Card":
        steps = [Step(step.title, [*step.lines]) for step in self.steps]
        lists = {name: [*getattr(self, name)] for name in ("notes", "hurt", "asides", "fleeting")}
        return replace(self, steps=steps, **lists)
