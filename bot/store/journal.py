"""Fights as a snapshot and an append-only list of changes."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct, json

from bot.model.character import State
from bot.model.encounter import Encounter
from bot.model.narration import Card
from bot.model.patch import Patch, StoredPatch, read_patch, whole
from bot.store.database import Conflict, Database, Statement, StorageError
from bot.store.history import Change, Kind, oldest_kept

SNAPSHOT_EVERY = 100
MOST_AT_ONCE = 64

_encode = json.Encoder().encode
_read_cards = json.Decoder(list[Card]).decode
_read_states = json.Decoder(dict[int, State]).decode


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


class Body(NamedTuple):
    """The rest of a change, as it is stored."""

    carried: bytes | None
    cards: bytes
    onward: bytes
    back: bytes

    @classmethod
    def of(cls, joined_as: Mapping[int, State], cards: list[Card], back: Patch, onward: Patch) -> "Body":
        return cls(_encode(joined_as) if joined_as else None, _encode(cards), _encode(onward), _encode(back))

    @property
    def size(self) -> int:
        return len(self.cards) + len(self.onward) + len(self.back)


class WayBack(NamedTuple):
    entry: Entry
    patch: StoredPatch
    cards: list[Card]
    joined_as: dict[int, State]  # the state that each saved character had before the change brought it in


class _Write(Struct):
    values: tuple[object, ...]
    also: Sequence[Statement]
    done: bool = False
    error: BaseException | None = None


_ENTRY = ", ".join(Entry._fields)
_SIZE = "length(cards) + length(onward) + length(back)"


@cache
def _insert(rows: int) -> str:
    columns = (*Entry._fields, *Body._fields)
    return f"INSERT INTO changes ({', '.join(columns)}) VALUES {', '.join([_marks(len(columns))] * rows)}"


def _marks(count: int) -> str:
    return f"({', '.join(['?'] * count)})"


def measuring(entry: Entry, fight: Encounter, *, begins: bool = False) -> Statement:
    """Records the room that the channel takes. Whoever `begins` a fight answers for it from then on."""
    return (
        "INSERT INTO channels SELECT ?1, ?2, ?3, ?4, ?5, "
        f"(SELECT total({_SIZE}) FROM changes WHERE channel = ?1) "
        "+ (SELECT total(length(state)) FROM snapshots WHERE channel = ?1) WHERE true ON CONFLICT (channel) DO UPDATE "
        "SET owner = iif(?6, ?3, owner), running = ?4, at = ?5, bytes = excluded.bytes",
        (entry.channel, entry.guild, entry.user, fight.setup.running, entry.at, begins),
    )


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Write] = []
        self._writing = asyncio.Lock()

    async def stored(self, channel: int) -> tuple[list[bytes], int]:
        """The patches that make up the channel's fight, and its revision."""
        rows = await self._database.run(
            "SELECT revision, state FROM snapshots WHERE channel = ?1 UNION ALL "
            "SELECT revision, onward FROM changes WHERE channel = ?1 "
            "AND revision > coalesce((SELECT revision FROM snapshots WHERE channel = ?1), 0) ORDER BY revision",
            (channel,),
        )
        return [patch for _, patch in rows], rows[-1][0] if rows else 0

    async def append(self, entry: Entry, body: Body, also: Sequence[Statement]) -> None:
        """Returns once the change and `also` are on disk. Changes that arrive during one flush share the next."""
        write = _Write((*entry, *body), also)
        self._waiting.append(write)
        async with self._writing:
            while not write.done:
                batch, self._waiting = self._waiting[:MOST_AT_ONCE], self._waiting[MOST_AT_ONCE:]
                await self._flush(batch)
        if write.error:
            raise write.error

    async def _flush(self, batch: list[_Write]) -> None:
        error: Exception | None = StorageError("it was shutting down")
        values: list[object] = []
        also: list[Statement] = []
        for write in batch:
            values += write.values
            also += write.also
        insert = _insert(len(batch)), values
        try:
            await (self._database.run_together(insert, *also) if also else self._database.run(*insert))
            error = None
        except Conflict as conflict:
            for write in batch if len(batch) > 1 else ():
                await self._flush([write])
            error = conflict
        except Exception as failure:
            error = failure
        finally:
            for write in batch:
                if not write.done:
                    write.done, write.error = True, error

    async def retract(self, entry: Entry, before: Encounter, also: Sequence[Statement]) -> None:
        """Deletes a channel's last change, as if it had never been made."""
        await self._database.run_together(
            ("DELETE FROM changes WHERE channel = ? AND revision = ?", (entry.channel, entry.revision)),
            (
                "UPDATE snapshots SET revision = revision - 1, state = ? WHERE channel = ? AND revision = ?",
                (_encode(whole(before)), entry.channel, entry.revision),
            ),
            measuring(entry, before),
            *also,
        )

    async def snapshot(self, entry: Entry, fight: Encounter) -> None:
        """Keeps loading quick and history bounded."""
        oldest = oldest_kept(await self.history(entry.channel))
        await self._database.run_together(
            (
                "INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT (channel) DO UPDATE "
                "SET revision = excluded.revision, state = excluded.state WHERE excluded.revision > revision",
                (entry.channel, entry.guild, entry.revision, _encode(whole(fight))),
            ),
            ("DELETE FROM changes WHERE channel = ? AND revision < ?", (entry.channel, min(oldest, entry.revision))),
            measuring(entry, fight),
        )

    async def history(self, channel: int) -> list[Change]:
        """Oldest first."""
        sql = f"SELECT revision, kind, origin, {_SIZE}, user FROM changes WHERE channel = ? ORDER BY revision"
        return [*map(Change._make, await self._database.run(sql, (channel,)))]

    async def ways_back(self, channel: int, revisions: Sequence[int]) -> list[WayBack]:
        """Newest first."""
        rows = await self._database.run(
            f"SELECT {_ENTRY}, back, cards, carried FROM changes WHERE channel = ? "
            "AND revision IN (SELECT value FROM json_each(?)) ORDER BY revision DESC",
            (channel, _encode(revisions).decode()),
        )
        return [
            WayBack(Entry(*entry), read_patch(back), _read_cards(cards), _read_states(carried or b"{}"))
            for *entry, back, cards, carried in rows
        ]

    async def told(self, channel: int, encounter: int, last: int, count: int) -> list[tuple[Entry, list[Card]]]:
        """An encounter's cards up to revision `last`, newest first."""
        rows = await self._database.run(
            f"SELECT {_ENTRY}, cards FROM changes WHERE channel = ? AND encounter = ? AND revision <= ? "
            "ORDER BY revision DESC LIMIT ?",
            (channel, encounter, last, count),
        )
        return [(Entry(*row[:-1]), _read_cards(row[-1])) for row in rows]
