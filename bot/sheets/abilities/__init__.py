"""The reader that turns a stat block's wording into features, actions and attacks."""

from collections.abc import Iterable

from bot.model.abilities import Action, Feature
from bot.model.stats import Stats, clean_name
from bot.model.terms import MAX_TEXT
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.entries import Entry, split_entries
from bot.sheets.abilities.records import with_records

__all__ = ["Entry", "split_entries", "with_entries", "with_records"]


def with_entries(stats: Stats, entries: Iterable[Entry], words: Vocabulary) -> tuple[Stats, list[str]]:
    """The sheet with these entries, and notes of what is only kept as text."""
    kept = [Entry(entry.section, clean_name(entry.name), entry.text[:MAX_TEXT]) for entry in entries]
    features = [Feature(name, text) for section, name, text in kept if section in ("", "traits")]
    actions = [Action(name, text=text) for section, name, text in kept if section not in ("", "traits")]
    notes = [f"kept as text: {', '.join(entry.name for entry in kept)}"] if kept else []
    return with_records(stats, features=features, actions=actions), notes
