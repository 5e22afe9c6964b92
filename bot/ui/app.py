"""The bot as its commands see it."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.service import Service
from bot.store.unshown import Unshown
from bot.ui.flood import FloodGuard
from bot.ui.lag import Lag
from bot.ui.live import LiveTrackers
from bot.ui.notices import Notices
from bot.ui.upkeep import Upkeep
from bot.worker import Worker


class App(commands.AutoShardedBot):
    def __init__(
        self,
        service: Service,
        *,
        tracker_delay: float,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.service = service
        self.trackers = LiveTrackers(service, tracker_delay)
        self.flood = FloodGuard()
        self.lag = Lag()
        self.notices = Notices()
        self.unshown = Unshown()
        self.worker = Worker()
        self.working: set[asyncio.Task[object]] = set()  # interactions being answered
        self.upkeep = Upkeep(service, tracker_delay, self.working)


Interaction = discord.Interaction[App]
