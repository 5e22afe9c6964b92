"""Putting finished records on a sheet."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Action, Attack, Feature
from bot.model.stats import MAX_ABILITIES, MAX_ATTACKS, Stats

T = TypeVar("T", bound=Attack | Feature | Action)


def _merged(known: Iterable[T], new: Iterable[T], most: int, what: str) -> tuple[T, ...]:
    records = {record.name.casefold(): record for record in (*known, *new)}
    if len(records) > most:
        raise Refusal(f"A creature can have {most} {what} at most.")
    return tuple(records.values())


def with_records(
    stats: Stats, *, attacks: Iterable[Attack] = (), features: Iterable[Feature] = (), actions: Iterable[Action] = ()
) -> Stats:
    """Each record is added, or replaces the one of its name."""
    return replace(
        stats,
        attacks=_merged(stats.attacks, attacks, MAX_ATTACKS, "attacks"),
        features=_merged(stats.features, features, MAX_ABILITIES, "traits"),
        actions=_merged(stats.actions, actions, MAX_ABILITIES, "actions"),
    )
