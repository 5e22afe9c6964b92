"""What every reader hands over."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.abilities import Attack, Feature
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities import Entry
from bot.sheets.mapping import BadField


@dataclass(slots=True)
class RawCreature:
    """One creature: its figures in the typed syntax, its entries as printed, and any finished records."""

    place: str  # such as "Row 3"
    fields: dict[str, str]
    notes: list[str] = field(default_factory=list)
    labels: Mapping[str, str] = field(default_factory=dict)  # where each field stood, such as 'column "HP"'
    lists: dict[str, str] = field(default_factory=dict)  # fields of which an unknown item is noted, not refused
    entries: list[Entry] = field(default_factory=list)
    attacks: Sequence[Attack] = ()
    features: Sequence[Feature] = ()
    blows: int = 1  # of a character's Extra Attack
    count: int = 1
    base: Stats | None = None  # what it differs from
    base_name: str = ""  # a kept or bundled monster that stands in if no hit points are given


class Reading(NamedTuple):
    format: str
    creatures: Iterable[Callable[[], RawCreature]]  # each is read apart, so that one bad creature spoils no other
    notes: Iterable[str] = ()  # about the whole file; complete once the creatures are listed


@contextmanager
def located(place: str, labels: Mapping[str, str] | None = None) -> Iterator[None]:
    """Says where a refusal arose."""
    try:
        yield
    except BadField as bad:
        raise Refusal(f"{place}, {(labels or {}).get(bad.key, bad.key)}: {bad}") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def family_of(words: Vocabulary) -> str:
    """The rules of 2014 and 2024 read the same files."""
    return words.key.partition("-")[0]


def wrong_rules(what: str, ruleset: str, words: Vocabulary) -> Refusal:
    return Refusal(f"This is a {ruleset} {what}, but the rules here are {words.key}. Import it under {ruleset} rules.")
