"""Making sheets of all the creatures in a file, within limits."""

from collections.abc import Mapping
from itertools import islice

import msgspec

from bot.errors import Refusal
from bot.importing.building import sheet_of
from bot.importing.raw_creature import Reading, located
from bot.importing.results import MAX_RESULT, Imported
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import shortened

MAX_READ = 2000  # more than a fight holds, so that a GM can pick from a whole bestiary
_LONGEST_NOTE = 1000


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
