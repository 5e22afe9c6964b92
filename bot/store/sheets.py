"""What outlives a fight: characters, a server's bestiary and prepared encounters."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json

from bot.errors import Refusal
from bot.model.names import fold
from bot.model.stats import Stats
from bot.store.database import Database

SERVER = 0  # the owner of a server's bestiary
MAX_CHARACTERS = 50
MAX_MONSTERS = 2000
MAX_PREPARED = 25


class Shelf(NamedTuple):
    guild: int
    owner: int
    rules: str


class Sheet(NamedTuple):
    id: int
    hp: int
    stats: Stats


_ON_SHELF = "guild = ? AND owner = ? AND rules = ?"


class SheetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keepers(self, shelf: Shelf) -> dict[str, int]:
        """Every name on the shelf, with who put it there."""
        return dict(await self._database.run(f"SELECT name, keeper FROM sheets WHERE {_ON_SHELF} ORDER BY key", shelf))

    async def sheet(self, shelf: Shelf, name: str) -> Sheet | None:
        sql = f"SELECT id, hp, stats FROM sheets WHERE {_ON_SHELF} AND key = ?"
        rows = await self._database.run(sql, (*shelf, fold(name)))
        return Sheet(rows[0][0], rows[0][1], json.decode(rows[0][2], type=Stats)) if rows else None

    async def characters(self, guild: int, owner: int) -> list[tuple[str, int, Stats]]:
        """The ruleset, hit points and stats of each."""
        sql = "SELECT rules, hp, stats FROM sheets WHERE guild = ? AND owner = ? ORDER BY rules DESC, key"
        rows = await self._database.run(sql, (guild, owner))
        return [(rules, hp, json.decode(stats, type=Stats)) for rules, hp, stats in rows]

    async def keep(self, shelf: Shelf, keeper: int, sheets: Sequence[Stats]) -> None:
        """All or none. A sheet of the same name is replaced, and keeps its wounds."""
        most = MAX_MONSTERS if shelf.owner == SERVER else MAX_CHARACTERS
        if len({*map(fold, await self.keepers(shelf)), *(fold(stats.name) for stats in sheets)}) > most:
            raise Refusal(f"There is room for {most:,} sheets a ruleset. Delete some first.")
        rows = [(fold(stats.name), stats.name, stats.max_hp, json.encode(stats).decode()) for stats in sheets]
        await self._database.run(
            "INSERT INTO sheets (guild, owner, rules, keeper, key, name, hp, stats) SELECT ?, ?, ?, ?, "
            "json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'), "
            "json_extract(value, '$[3]') FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET "
            "name = excluded.name, keeper = excluded.keeper, stats = excluded.stats, "
            "hp = iif(hp >= json_extract(stats, '$.max_hp'), excluded.hp, min(hp, excluded.hp))",
            (*shelf, keeper, json.encode(rows).decode()),
        )

    async def rewrite(self, sheet: int, stats: Stats, hp: int) -> None:
        values = (fold(stats.name), stats.name, hp, json.encode(stats).decode(), sheet)
        await self._database.run("UPDATE sheets SET key = ?, name = ?, hp = ?, stats = ? WHERE id = ?", values)

    async def discard(self, sheet: int) -> None:
        await self._database.run("DELETE FROM sheets WHERE id = ?", (sheet,))

    async def prepared_names(self, guild: int, owner: int) -> list[str]:
        sql = "SELECT name FROM prepared WHERE guild = ? AND owner = ? ORDER BY key"
        return [name for (name,) in await self._database.run(sql, (guild, owner))]

    async def prepared(self, guild: int, owner: int, name: str) -> bytes:
        sql = "SELECT export FROM prepared WHERE guild = ? AND owner = ? AND key = ?"
        rows = await self._database.run(sql, (guild, owner, fold(name)))
        return bytes(rows[0][0]) if rows else b""

    async def prepare(self, guild: int, owner: int, name: str, export: bytes) -> None:
        if len({*map(fold, await self.prepared_names(guild, owner)), fold(name)}) > MAX_PREPARED:
            raise Refusal(f"You can keep {MAX_PREPARED} prepared encounters a server. Drop one with /encounter forget.")
        await self._database.run(
            "REPLACE INTO prepared VALUES (?, ?, ?, ?, ?)", (guild, owner, fold(name), name, export)
        )

    async def forget(self, guild: int, owner: int, name: str) -> None:
        sql = "DELETE FROM prepared WHERE guild = ? AND owner = ? AND key = ?"
        await self._database.run(sql, (guild, owner, fold(name)))
