"""What the two older stat-block notations share: labelled lines, notes, and lists of attacks."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bot.errors import Refusal
from bot.model.stats import MAX_ATTACKS
from bot.sheets.text import quoted
from bot.spelling import tidy

MAX_LINE = 1000  # also bounds the work of every pattern that reads a line

T = TypeVar("T")


class Block:
    """A stat block's lines, and notes on what is left out of them."""

    def __init__(self, lines: Mapping[str, str], spellings: Mapping[str, Sequence[str]]) -> None:
        self._lines = {
            label: next((text for key in (label, *others) if (text := tidy(lines.get(key, "")))), "")
            for label, others in spellings.items()
        }
        self.notes: list[str] = []

    def name(self) -> str:
        self.require("name")
        return self._lines["name"]

    def line(self, label: str) -> str:
        """In lower case; empty if the block lacks it."""
        if len(self._lines[label]) > MAX_LINE:
            raise self._unreadable(label, f"A line takes {MAX_LINE:,} characters at most.")
        return self._lines[label].lower()

    def require(self, label: str) -> None:
        if not self._lines[label]:
            raise Refusal(f"The stat block has no {label}. Add a line that gives it.")

    def read(self, label: str, reader: Callable[[str, "Block"], T]) -> T | None:
        """What `reader` makes of a line, if the block has it. Its refusal gains the label and the value."""
        if not (text := self.line(label)):
            self.note(f"no {label} given")
            return None
        try:
            return reader(text, self)
        except Refusal as refusal:
            raise self._unreadable(label, str(refusal)) from None

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def leave_out(self, what: str, texts: Iterable[str]) -> None:
        if listed := ", ".join(map(quoted, dict.fromkeys(texts))):
            self.note(f"{what} left out: {listed}")

    def _unreadable(self, label: str, advice: str) -> Refusal:
        return Refusal(f"The {label} {quoted(self._lines[label])} cannot be read. {advice}")


class PrintedAttack(NamedTuple):
    name: str
    bonus: int
    rest: str  # the damage and the words after it, in the typed syntax


def expect(pattern: str, text: str, example: str) -> re.Match[str]:
    if match := re.search(pattern, text):
        return match
    raise Refusal(f"Write it like {example}.")


def split_outside_brackets(separator: str, text: str) -> list[str]:
    pieces = re.split(rf"(?:{separator})(?![^()]*\))", text)
    return [piece for piece in (piece.strip(" ,;.") for piece in pieces) if piece]


def attacks_text(strikes: Iterable[PrintedAttack], routine: Sequence[PrintedAttack]) -> str:
    """Each attack once, at the first bonus listed for it, and then the routine."""
    named: dict[tuple[str, str], PrintedAttack] = {}
    for strike in strikes:
        if (strike.name, strike.rest) not in named:
            namesakes = sum(name == strike.name for name, _ in named)
            name = f"{strike.name} ({namesakes + 1})" if namesakes else strike.name
            named[strike.name, strike.rest] = strike._replace(name=name)
        if max(len(named), len(routine)) > MAX_ATTACKS:
            raise Refusal(f"The stat block has over {MAX_ATTACKS} attacks. Drop some.")
    blows = ", ".join(f"{named[blow.name, blow.rest].name} {blow.bonus:+}" for blow in routine)
    listed = [f"{name} {bonus:+} {rest}" for name, bonus, rest in named.values()]
    return "; ".join([*listed, f"multiattack: {blows if len(routine) > 1 else 'none'}"]) if listed else ""
