"""Where the bot is: its servers, and each channel's tracker message."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import json

from bot.store.database import Database

KEPT_DAYS = 30  # after the bot is removed from a server
_TABLES = ("changes", "snapshots", "sheets", "prepared", "trackers", "servers")


class Posted(NamedTuple):
    encounter: int
    message: int | None


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tracker(self, channel: int) -> Posted | None:
        rows = await self._database.run("SELECT encounter, message FROM trackers WHERE channel = ?", (channel,))
        return Posted(*rows[0]) if rows else None

    async def set_tracker(self, guild: int, channel: int, posted: Posted) -> None:
        await self._database.run("REPLACE INTO trackers VALUES (?, ?, ?, ?)", (channel, guild, *posted))

    async def present(self) -> list[int]:
        return [guild for (guild,) in await self._database.run("SELECT guild FROM servers WHERE left_at IS NULL")]

    async def mark(self, guilds: Iterable[int], left_at: int | None) -> None:
        sql = "REPLACE INTO servers SELECT value, ? FROM json_each(?)"
        await self._database.run(sql, (left_at, json.encode(list(guilds)).decode()))

    async def overdue(self, now: int) -> list[int]:
        rows = await self._database.run("SELECT guild FROM servers WHERE left_at <= ?", (now - KEPT_DAYS * 86400,))
        return [guild for (guild,) in rows]

    async def erase(self, guild: int) -> None:
        await self._database.run_together(*((f"DELETE FROM {table} WHERE guild = ?", (guild,)) for table in _TABLES))
