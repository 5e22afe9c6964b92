"""A place in a JSON or YAML document that can be read whatever it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.importing.statblocks.markup import unmarked_text
from bot.model.stats import modifier_of, proficiency
from bot.sheets.abilities import Entry
from bot.sheets.text import quoted, whole
from bot.spelling import tidy

MAX_DEPTH = 30
MAX_ITEMS = 2000
_LONGEST_PROSE = 20_000


def too_deep() -> Refusal:
    return Refusal(f"This file is nested more than {MAX_DEPTH} levels deep. Export the creatures again.")


@dataclass(frozen=True, slots=True)
class Node:
    value: object
    path: tuple[str, ...] = ()

    def _child(self, key: str, value: object) -> "Node":
        if len(self.path) >= MAX_DEPTH:
            raise too_deep()
        return Node(value, (*self.path, key))

    def __getitem__(self, keys: str) -> "Node":
        """Follows keys joined by dots, to an empty node if one is missing."""
        node = self
        for key in keys.split("."):
            node = node._child(key, node.value.get(key) if isinstance(node.value, dict) else None)
        return node

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        """Zero and false count as given."""
        return self.value not in (None, "", [], {})

    def __iter__(self) -> Iterator["Node"]:
        """The items of a list. Anything else is a list of one."""
        if isinstance(self.value, list):
            return (node for _, node in self.pairs())
        return iter([self] if self else [])

    def pairs(self) -> list[tuple[str, "Node"]]:
        if not isinstance(self.value, dict | list):
            return []
        if len(self.value) > MAX_ITEMS:
            raise Refusal(f"{quoted('.'.join(self.path))} has more than {MAX_ITEMS:,} entries. Split the file.")
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [(str(key), self._child(str(key), value)) for key, value in pairs]

    def inner(self, key: str) -> "Node":
        """For what may be bare or wrapped, as in 15 or {"ac": 15}."""
        return self[key] if isinstance(self.value, dict) else self

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list):
            return "" if not self else "{…}" if isinstance(self.value, dict) else "[…]"
        if isinstance(self.value, float):
            return str(self.value).removesuffix(".0")
        return "" if self.value is None else str(self.value)

    @property
    def word(self) -> str:
        """A keyword, as it is compared."""
        return tidy(self.text[:100]).lower().rstrip(".")

    @property
    def prose(self) -> str:
        """Without markdown or HTML. The items of a list are its lines."""
        return unmarked_text(self.joined("\n")[:_LONGEST_PROSE])

    @property
    def on(self) -> bool:
        return self.text.lower() not in ("", "0", "false")

    def number(self, default: int = 0) -> int:
        return whole(tidy(self.text), ".".join(self.path)[:60]) if self else default

    def joined(self, separator: str = ", ") -> str:
        return separator.join(item.text for item in self)


def entry(section: str, name: Node, text: Node) -> Entry:
    return Entry(section, name.prose.strip(" .:"), text.prose)


def keys_not_read(keys: Sequence[str]) -> list[str]:
    """The note that names them, if there are any."""
    return [f"keys not read: {', '.join(keys)}"] if keys else []


def signed_list(totals: list[tuple[str, Node]]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {total.text}" for name, total in totals if total)


def speeds(speed: Node) -> str:
    """From {"walk": 30, "fly": {"number": 60}}."""
    if not isinstance(speed.value, dict):
        return speed.text
    paces = ((gait, speed[gait].inner("number").text) for gait in ("walk", "fly", "swim", "climb", "burrow"))
    return ", ".join(f"{gait} {feet}" for gait, feet in paces if feet)


def modifier(score: Node) -> int:
    return modifier_of(score.number(10))


def proficiency_at(challenge: str) -> int:
    rating = re.match(r"[0-9]{1,3}", challenge)
    return proficiency(int(rating[0]) if rating else 0)
