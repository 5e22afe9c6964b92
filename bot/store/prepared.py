"""Fights that a GM has saved to start later."""

from bot.errors import Refusal
from bot.spelling import fold
from bot.store.database import Database

MAX_PREPARED = 25


class PreparedStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, guild: int, owner: int) -> list[str]:
        sql = "SELECT name FROM prepared WHERE guild = ? AND owner = ? ORDER BY key"
        return [name for (name,) in await self._database.run(sql, (guild, owner))]

    async def export(self, guild: int, owner: int, name: str) -> bytes:
        sql = "SELECT export FROM prepared WHERE guild = ? AND owner = ? AND key = ?"
        rows = await self._database.run(sql, (guild, owner, fold(name)))
        return bytes(rows[0][0]) if rows else b""

    async def save(self, guild: int, owner: int, name: str, export: bytes) -> None:
        if len({*map(fold, await self.names(guild, owner)), fold(name)}) > MAX_PREPARED:
            raise Refusal(f"You can keep {MAX_PREPARED} prepared encounters a server. Drop one with /encounter forget.")
        sql = "REPLACE INTO prepared VALUES (?, ?, ?, ?, ?)"
        await self._database.run(sql, (guild, owner, fold(name), name, export))

    async def forget(self, guild: int, owner: int, name: str) -> None:
        sql = "DELETE FROM prepared WHERE guild = ? AND owner = ? AND key = ?"
        await self._database.run(sql, (guild, owner, fold(name)))
