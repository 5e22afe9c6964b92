"""Monsters that members keep. Each is its keeper's alone until they share it with the server."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json

from bot.errors import Refusal
from bot.model.stats import Stats
from bot.spelling import fold
from bot.store.database import Database

MAX_MONSTERS = 2000
_OWN = "guild = ? AND owner = ? AND rules = ?"


class Shelf(NamedTuple):
    guild: int
    owner: int
    rules: str


class MonsterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own_names(self, shelf: Shelf) -> dict[str, bool]:
        """Each with whether it is shared."""
        return dict(await self._database.run(f"SELECT name, shared FROM monsters WHERE {_OWN} ORDER BY key", shelf))

    async def shared_names(self, shelf: Shelf) -> list[str]:
        """Those that other members share."""
        sql = "SELECT name FROM monsters WHERE guild = ? AND owner <> ? AND rules = ? AND shared ORDER BY key"
        return [name for (name,) in await self._database.run(sql, shelf)]

    async def own(self, shelf: Shelf, names: Sequence[str]) -> list[Stats]:
        sql = f"SELECT stats FROM monsters WHERE {_OWN} AND key IN (SELECT value FROM json_each(?))"
        rows = await self._database.run(sql, (*shelf, json.encode([*map(fold, names)]).decode()))
        return [json.decode(stats, type=Stats) for (stats,) in rows]

    async def shared(self, shelf: Shelf, name: str) -> Stats | None:
        sql = "SELECT stats FROM monsters WHERE guild = ? AND rules = ? AND key = ? AND shared"
        rows = await self._database.run(sql, (shelf.guild, shelf.rules, fold(name)))
        return json.decode(rows[0][0], type=Stats) if rows else None

    async def keep(self, shelf: Shelf, sheets: Sequence[Stats]) -> None:
        """All or none. One of the same name is replaced."""
        if len({*map(fold, await self.own_names(shelf)), *(fold(stats.name) for stats in sheets)}) > MAX_MONSTERS:
            raise Refusal(f"You can keep {MAX_MONSTERS:,} monsters a ruleset. Remove some first.")
        sql = (
            "INSERT INTO monsters (guild, owner, rules, key, name, stats) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (guild, owner, rules, key) DO UPDATE SET name = excluded.name, stats = excluded.stats"
        )
        await self._database.run_together(*((sql, (*shelf, fold(s.name), s.name, json.encode(s))) for s in sheets))

    async def share(self, shelf: Shelf, name: str) -> None:
        await self._database.run(f"UPDATE monsters SET shared = 1 WHERE {_OWN} AND key = ?", (*shelf, fold(name)))

    async def stop_sharing(self, shelf: Shelf, name: str) -> None:
        """Whoever keeps it."""
        sql = "UPDATE monsters SET shared = 0 WHERE guild = ? AND rules = ? AND key = ? AND shared"
        await self._database.run(sql, (shelf.guild, shelf.rules, fold(name)))

    async def remove(self, shelf: Shelf, name: str) -> None:
        await self._database.run(f"DELETE FROM monsters WHERE {_OWN} AND key = ?", (*shelf, fold(name)))
