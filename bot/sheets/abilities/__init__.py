"""The reader that turns a stat block's wording into features, actions and attacks. See docs/monsters.md."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.entries import Entry, split_entries
from bot.sheets.abilities.known_traits import KNOWN_TRAITS, known_name, worded
from bot.sheets.abilities.records import Records, ability_names, with_read, with_records, without
from bot.sheets.text import NOTHING, quoted, suggestion, uses_thac0, without_notes

__all__ = [
    "KNOWN_TRAITS",
    "Entry",
    "Records",
    "known_name",
    "read_entries",
    "split_entries",
    "with_entries",
    "with_records",
    "with_typed",
]


def read_entries(stats: Stats, entries: Iterable[Entry], words: Vocabulary) -> list[Records]:
    from bot.sheets.abilities.block_reader import read_block

    if words.key == "3.5":
        from bot.sheets.third import reader

        return reader.read_all(stats, [*entries], words)
    entries = [*map(worded, entries)]
    if not uses_thac0(words):
        return read_block(stats, entries, words)
    from bot.sheets.specials import read_specials

    return read_specials(stats, entries, words)


def with_entries(stats: Stats, entries: Iterable[Entry], words: Vocabulary) -> tuple[Stats, list[str]]:
    """The sheet with these entries, and notes of what is only shown to the GM."""
    read = read_entries(stats, entries, words)
    notes = [f"kept as text: {one.refusal}" for one in read if one.refusal]
    if shown := [one.name for one in read if (one.unrun or one.caveats) and not one.refusal]:
        notes.append(f"shown to the GM, but not wholly run: {', '.join(shown)}")
    return with_read(stats, read), notes


def _needs_no_wording(name: str, words: Vocabulary) -> bool:
    if words.key != "3.5":
        return bool(known_name(name))
    from bot.sheets.third.reader import is_known

    return without_notes(name).lower() in KNOWN_TRAITS or is_known(name)


@dataclass(frozen=True)
class _Typed:
    entries: tuple[Entry, ...]
    context: bytes  # stands for the two below, which cannot be hashed
    stats: Stats = field(compare=False)
    words: Vocabulary = field(compare=False)


@lru_cache(maxsize=16)
def _read_typed(typed: _Typed) -> list[Records]:
    """Remembered, so that a command can read off the event loop first and then make its change quickly."""
    return read_entries(typed.stats, typed.entries, typed.words)


def with_typed(stats: Stats, text: str, words: Vocabulary) -> Stats:
    """For the `abilities` field. "none" removes every ability, and "no Pack Tactics" removes that one."""
    if text.strip().lower() in NOTHING:
        return replace(without(stats, ability_names(stats)), casting=())
    entries = []
    for entry in split_entries(text):
        if not entry.text and (removal := re.match(r"(?i)no |- ?", entry.name)):
            stats = without(stats, [entry.name[removal.end() :]])
        elif entry.text or _needs_no_wording(entry.name, words):
            entries.append(entry)
        else:
            hint = suggestion(entry.name.lower(), KNOWN_TRAITS) or " Give its name, a full stop, and what it does."
            raise Refusal(f"The ability {quoted(entry.name)} has no wording.{hint}")
    read = _read_typed(_Typed((*entries,), msgspec.json.encode((words.key, stats)), stats, words))
    if refusal := next((one.refusal for one in read if one.refusal), ""):
        raise Refusal(refusal)
    return with_read(stats, read)
