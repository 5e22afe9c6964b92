"""Fights as a snapshot and an append-only list of changes."""

import asyncio
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from msgspec import json

from bot.model.encounter import Encounter
from bot.model.narration import Card
from bot.model.patch import Patch, difference, patched, whole
from bot.store.database import Database, StorageError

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
    return f"INSERT INTO changes ({_ENTRY}, carried, cards, onward, back) VALUES {', '.join([row] * rows)}"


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

    async def append(
        self, entry: Entry, cards: list[Card], before: Encounter, after: Encounter, touched: Collection[int]
    ) -> None:
        """Returns once the change is on disk. Changes that arrive during one flush share the next."""
        back, onward = difference(before, after, touched)
        carried = _carried(before, after, touched)
        write = _Write((*entry, carried, _encode(cards), _encode(onward), _encode(back)))
        self._waiting.append(write)
        async with self._writing:
            while not write.done:
                batch, self._waiting = self._waiting[:MOST_AT_ONCE], self._waiting[MOST_AT_ONCE:]
                await self._flush(batch)
        if write.error:
            raise write.error

    async def _flush(self, batch: list[_Write]) -> None:
        error: Exception | None = StorageError("it was shutting down")
        try:
            await self._database.run(_insert(len(batch)), [value for write in batch for value in write.values])
            error = None
        except sqlite3.IntegrityError:
            for write in batch if len(batch) > 1 else ():
                await self._flush([write])
            error = Conflict()
        except Exception as failure:
            error = failure
        finally:
            for write in batch:
                if not write.done:
                    write.done, write.error = True, error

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


def _carried(before: Encounter, after: Encounter, touched: Collection[int]) -> str | None:
    """The new hit points of saved characters, which a trigger writes to their sheets in the same commit."""
    hit_points = {}
    for key in touched:
        old, new = before.creatures.get(key), after.creatures.get(key)
        if new and new.sheet and (old is None or old.hp != new.hp):
            hit_points[new.sheet] = new.hp
    return _encode(hit_points).decode() if hit_points else None
