"""What an import yields: the sheets, what was left out of them, and the creatures that could not be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import msgspec

from bot.errors import Refusal
from bot.importing.building import sheet_of
from bot.importing.raw_creature import Reading, located
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import shortened

MAX_READ = 2000  # more than a fight holds, so that a GM can pick from a whole bestiary
MAX_RESULT = 20 * 1024**2  # bytes of sheets, which copies and counts can make far more of than the file has
_LONGEST_NOTE = 1000
_NAMES_IN_A_NOTE = 3


@dataclass(frozen=True, slots=True)
class Imported:
    creatures: list[Stats]
    format: str
    notes: list[list[str]]  # about each creature
    file_notes: list[str]
    refused: list[str]  # each creature that could not be read, with its place and the cause

    @property
    def left_out(self) -> list[str]:
        """Every note once, after the names of the creatures that it concerns."""
        names: dict[str, dict[str, None]] = {}
        for stats, notes in zip(self.creatures, self.notes, strict=True):
            for note in notes:
                names.setdefault(note, {})[stats.name] = None
        return [*self.refused, *self.file_notes, *(f"{_some([*some])}: {note}" for note, some in names.items())]

    def only(self, positions: list[int]) -> "Imported":
        """The bad creatures are not among those picked."""
        creatures, notes = [self.creatures[at] for at in positions], [self.notes[at] for at in positions]
        return Imported(creatures, self.format, notes, self.file_notes, [])


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_IN_A_NOTE} more" if len(names) > _NAMES_IN_A_NOTE else ""
    return ", ".join(names[:_NAMES_IN_A_NOTE]) + more


def _too_many() -> Refusal:
    return Refusal(f"A file can hold {MAX_READ:,} creatures at most. Split it.")


def gather(reading: Reading, words: Vocabulary, kept: Mapping[str, Stats]) -> Imported:
    readers = list(islice(reading.creatures, MAX_READ + 1))
    if len(readers) > MAX_READ:
        raise _too_many()
    if not readers:
        raise Refusal(f"This {reading.format} holds no creatures.")
    found = Imported([], reading.format, [], [shortened(note, _LONGEST_NOTE) for note in reading.notes], [])
    size = 0
    for reader in readers:
        try:
            raw = reader()
            with located(raw.place, raw.labels):
                stats, notes = sheet_of(raw, words, kept)
        except Refusal as refusal:
            found.refused.append(str(refusal))
            continue
        if len(found.creatures) + raw.count > MAX_READ:
            raise _too_many()
        size += len(msgspec.json.encode(stats)) * raw.count
        if size > MAX_RESULT:
            raise Refusal("The creatures of this file are too large to hold at once. Split it.")
        found.creatures.extend([stats] * raw.count)
        found.notes.extend([[shortened(note, _LONGEST_NOTE) for note in dict.fromkeys(notes)]] * raw.count)
    return found
