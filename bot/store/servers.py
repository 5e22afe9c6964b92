"""Where the bot is: its servers, and each channel's tracker message."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import json

from bot.store.database import Database

KEPT_DAYS = 30  # after the bot is removed from a server
_BY_CHANNEL = ("changes", "snapshots")
_BY_SERVER = ("sheets", "prepared", "trackers", "servers")
# An index by server would slow every commit, and a scan would hold them all up. This hops from channel to channel.
_NEXT_CHANNELS = """
    WITH RECURSIVE hop(id) AS (
        SELECT min(channel) FROM changes WHERE channel > ?
        UNION ALL SELECT (SELECT min(channel) FROM changes WHERE channel > id) FROM hop WHERE id NOT NULL LIMIT 200
    ) SELECT id, (SELECT guild FROM changes WHERE channel = id LIMIT 1) FROM hop WHERE id NOT NULL
"""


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
        """In short steps. The server's own row goes last, so an interrupted erasure is taken up again."""
        last = -1
        while found := await self._database.run(_NEXT_CHANNELS, (last,)):
            last = found[-1][0]
            for channel in (channel for channel, owner in found if owner == guild):
                await self._delete(_BY_CHANNEL, "channel", channel)
        await self._delete(_BY_SERVER, "guild", guild)

    async def _delete(self, tables: Iterable[str], column: str, value: int) -> None:
        await self._database.run_together(*((f"DELETE FROM {table} WHERE {column} = ?", (value,)) for table in tables))
