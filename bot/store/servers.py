"""Where the bot is: its servers with their default rules, and each channel's tracker message."""

from collections.abc import Iterable
from typing import NamedTuple

from cachetools import TTLCache
from msgspec import json

from bot.store.database import Database

KEPT_DAYS = 30  # after the bot is removed from a server
_BY_CHANNEL = ("changes", "snapshots", "trackers", "channels")
_BY_SERVER = ("characters", "monsters", "prepared", "trackers", "usual_rules", "servers")
_REMEMBERED_SERVERS = 100_000
_MARK_PRESENT = "INSERT INTO servers VALUES (?, NULL) ON CONFLICT (guild) DO UPDATE SET left_at = NULL WHERE left_at"


class Posted(NamedTuple):
    encounter: int
    message: int | None


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen_today: TTLCache[int, bool] = TTLCache(_REMEMBERED_SERVERS, ttl=86400)

    async def tracker(self, channel: int) -> Posted | None:
        rows = await self._database.run("SELECT encounter, message FROM trackers WHERE channel = ?", (channel,))
        return Posted(*rows[0]) if rows else None

    async def set_tracker(self, guild: int, channel: int, posted: Posted) -> None:
        await self._database.run("REPLACE INTO trackers VALUES (?, ?, ?, ?)", (channel, guild, *posted))

    async def usual_rules(self, guild: int) -> str | None:
        rows = await self._database.run("SELECT rules FROM usual_rules WHERE guild = ?", (guild,))
        return rows[0][0] if rows else None

    async def set_usual_rules(self, guild: int, rules: str) -> None:
        await self._database.run("REPLACE INTO usual_rules VALUES (?, ?)", (guild, rules))

    async def present(self) -> list[int]:
        return [guild for (guild,) in await self._database.run("SELECT guild FROM servers WHERE left_at IS NULL")]

    async def mark(self, guilds: Iterable[int], left_at: int | None) -> None:
        sql = "REPLACE INTO servers SELECT value, ? FROM json_each(?)"
        await self._database.run(sql, (left_at, json.encode(list(guilds)).decode()))

    async def seen(self, guild: int) -> None:
        """A command counts as presence, since an app can be added to a server without its bot user."""
        if guild not in self._seen_today:
            await self._database.run(_MARK_PRESENT, (guild,))
            self._seen_today[guild] = True

    async def overdue(self, now: int) -> list[int]:
        rows = await self._database.run("SELECT guild FROM servers WHERE left_at <= ?", (now - KEPT_DAYS * 86400,))
        return [guild for (guild,) in rows]

    async def channels(self, guild: int) -> list[int]:
        return [row[0] for row in await self._database.run("SELECT channel FROM channels WHERE guild = ?", (guild,))]

    async def erase_channel(self, channel: int) -> None:
        await self._database.run_together(
            *((f"DELETE FROM {table} WHERE channel = ?", (channel,)) for table in _BY_CHANNEL),
            ("UPDATE characters SET version = version + 1, channel = 0, playing = 0 WHERE channel = ?", (channel,)),
        )

    async def erase(self, guild: int) -> None:
        """After its channels, so that an interrupted erasure is taken up again."""
        await self._database.run_together(*((f"DELETE FROM {table} WHERE guild = ?", (guild,)) for table in _BY_SERVER))
