"""Fights as a snapshot and an append-only list of changes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from msgspec import json

from bot.engine.encounter import Encounter
from bot.engine.narration import Card
from bot.engine.patch import Patch, patched, whole
from bot.store.database import Database

SNAPSHOT_EVERY = 50
KEPT_CHANGES = 500
MOST_AT_ONCE = 64

Kind = Literal["command", "answer", "undo", "redo"]
_encode = json.Encoder().encode
_read_patch = json.Decoder(Patch).decode
_read_cards = json.Decoder(list[Card]).decode


class Entry(NamedTuple):
    """Who did what, and when."""

    channel: int
    revision: int
    guild: int
    encounter: int
    kind: Kind
    origin: int
    user: int
    at: int
    label: str


class Conflict(Exception):
    """Another process has already written this revision."""


@dataclass(slots=True)
class _Write:
    values: tuple[object, ...]
    done: bool = False
    error: BaseException | None = None


_ENTRY = ", ".join(Entry._fields)


@cache
def _insert(rows: int) -> str:
    row = f"({', '.join('?' * (len(Entry._fields) + 4))})"
    return (
        f"INSERT INTO changes ({_ENTRY}, carried, cards, onward, back) VALUES {', '.join([row] * rows)} "
        "ON CONFLICT DO NOTHING RETURNING channel"
    )


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Write] = []
        self._writing = asyncio.Lock()

    async def load(self, channel: int) -> tuple[Encounter, int]:
        rows = await self._database.run(
            "SELECT revision, state FROM snapshots WHERE channel = ?1 UNION ALL "
            "SELECT revision, onward FROM changes WHERE channel = ?1 "
            "AND revision > coalesce((SELECT revision FROM snapshots WHERE channel = ?1), 0) ORDER BY revision",
            (channel,),
        )
        return patched(Encounter(), (_read_patch(patch) for _, patch in rows)), rows[-1][0] if rows else 0

    async def append(self, entry: Entry, cards: list[Card], back: Patch, onward: Patch) -> None:
        """Returns once the change is on disk. Changes that arrive during one flush share the next."""
        carried = {c.sheet: c.hp for c in onward.creatures.values() if c and c.sheet and _hp(back, c.id) != c.hp}
        blobs = _encode(cards), _encode(onward), _encode(back)
        write = _Write((*entry, _encode(carried).decode() if carried else None, *blobs))
        self._waiting.append(write)
        async with self._writing:
            while not write.done:
                await self._flush()
        if write.error:
            raise write.error

    async def _flush(self) -> None:
        batch, self._waiting = self._waiting[:MOST_AT_ONCE], self._waiting[MOST_AT_ONCE:]
        try:
            rows = await self._database.run(_insert(len(batch)), [value for write in batch for value in write.values])
        except BaseException as error:
            for write in batch:
                write.done, write.error = True, error
            if not isinstance(error, Exception):
                raise
        else:
            written = {channel for (channel,) in rows}
            for write in batch:
                write.done, write.error = True, None if write.values[0] in written else Conflict()

    async def snapshot(self, entry: Entry, fight: Encounter) -> None:
        """Keeps loading quick and history bounded."""
        await self._database.run_together(
            (
                "INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
                "SET revision = excluded.revision, state = excluded.state WHERE excluded.revision > revision",
                (entry.channel, entry.guild, entry.revision, _encode(whole(fight))),
            ),
            ("DELETE FROM changes WHERE channel = ? AND revision <= ?", (entry.channel, entry.revision - KEPT_CHANGES)),
        )

    async def history(self, channel: int) -> list[tuple[int, Kind, int]]:
        """The revision, kind and origin of every kept change, oldest first."""
        return await self._database.run(
            "SELECT revision, kind, origin FROM changes WHERE channel = ? ORDER BY revision", (channel,)
        )

    async def ways_back(self, channel: int, revisions: Sequence[int]) -> list[tuple[Entry, Patch]]:
        """Newest first."""
        rows = await self._database.run(
            f"SELECT {_ENTRY}, back FROM changes WHERE channel = ? "
            "AND revision IN (SELECT value FROM json_each(?)) ORDER BY revision DESC",
            (channel, _encode(revisions).decode()),
        )
        return [(Entry(*row[:-1]), _read_patch(row[-1])) for row in rows]

    async def told(self, channel: int, encounter: int, last: int, count: int) -> list[tuple[Entry, list[Card]]]:
        """An encounter's cards up to revision `last`, newest first."""
        rows = await self._database.run(
            f"SELECT {_ENTRY}, cards FROM changes WHERE channel = ? AND encounter = ? AND revision <= ? "
            "ORDER BY revision DESC LIMIT ?",
            (channel, encounter, last, count),
        )
        return [(Entry(*row[:-1]), _read_cards(row[-1])) for row in rows]


def _hp(patch: Patch, creature: int) -> int | None:
    found = patch.creatures.get(creature)
    return found.hp if found else None
