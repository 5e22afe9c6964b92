"""The bot put together: its cogs, its commands on Discord, and its servers coming and going."""

import asyncio
import contextlib
import importlib
import logging
import pkgutil
import time
from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

import cogs
from bot.errors import Refusal
from bot.registering import register
from bot.service import Service
from bot.store.database import StorageError
from bot.ui.app import App
from bot.ui.funnel import funnel, press, unknown
from bot.ui.views import UNDELIVERED
from cogs.import_menu import import_menu

TRACKER_DELAY = 1.5
GRACE_SECONDS = 4
SWEEP_EVERY = 28  # tidyings, which makes a week
SWEEP_PAUSE = 0.2  # between requests, so that the trackers keep their share of the rate limit
_UNKNOWN_CHANNEL = 10003
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
log = logging.getLogger(__name__)


def cog_classes() -> Iterator[type[commands.Cog]]:
    """Every cog in the cogs package, so that a new one needs no other mention."""
    for found in pkgutil.iter_modules(cogs.__path__, "cogs."):
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, commands.CogMeta) and value.__module__ == found.name:
                yield value  # type: ignore[misc]


class Fracas(App):
    def __init__(
        self,
        service: Service,
        *,
        guild: int | None = None,
        tracker_delay: float = TRACKER_DELAY,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(service, tracker_delay=tracker_delay, shard_count=shard_count, shard_ids=shard_ids)
        self._home = discord.Object(guild) if guild else None
        self._is_stopping = False
        if shard_ids and shard_count:  # the other processes draw on the same rate limit
            self.trackers.most_at_once = max(1, self.trackers.most_at_once * len(shard_ids) // shard_count)
        self.tree.error(_on_tree_error)

    async def load_commands(self) -> None:
        for cog in cog_classes():
            await self.add_cog(cog())
        self.tree.add_command(import_menu())

    async def setup_hook(self) -> None:
        await self.load_commands()
        if self._home:
            self.tree.copy_global_to(guild=self._home)
        if not self.shard_ids or 0 in self.shard_ids:
            await register(self.tree, self._home)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        """Takes every press and form. A DynamicItem would not answer a button that had just left its message."""
        if event == "interaction" and args[0].type in _PRESSES:
            self.working.add(asyncio.create_task(press(args[0])))
        super().dispatch(event, *args, **kwargs)

    async def on_ready(self) -> None:
        if not (self._is_stopping or self.tidy_up.is_running()):
            self.tidy_up.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _left_for_tidying():
            await self.service.servers.mark([guild.id], None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with _left_for_tidying():
            await self.service.servers.mark([guild.id], int(time.time()))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        with _left_for_tidying():
            await self.service.forget_channels([channel.id, *threads])

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        with _left_for_tidying():
            await self.service.forget_channels([deleted.thread_id])

    @tasks.loop(hours=6)
    async def tidy_up(self) -> None:
        """Notices servers joined or left while the bot was off, and erases those left long ago."""
        servers, now = self.service.servers, int(time.time())
        with _left_for_tidying():
            await servers.mark((guild.id for guild in self.guilds), None)
            await servers.mark([g for g in await servers.present() if self._serves(g) and not self.get_guild(g)], now)
            for guild in filter(self._serves, await servers.overdue(now)):
                await self.service.erase(guild)
            if self.tidy_up.current_loop % SWEEP_EVERY == 1:  # not at start-up, which has requests enough
                await self.forget_deleted_channels()

    async def forget_deleted_channels(self) -> None:
        """Those deleted with no word to the bot. An archived thread is not listed either, so Discord is asked."""
        for guild in self.guilds:
            for channel in await self.service.servers.channels(guild.id):
                if not guild.get_channel_or_thread(channel) and await self._is_deleted(channel):
                    await self.service.forget_channels([channel])

    async def _is_deleted(self, channel: int) -> bool:
        await asyncio.sleep(SWEEP_PAUSE)
        try:
            await self.fetch_channel(channel)
        except UNDELIVERED as error:
            return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
        return False

    def _serves(self, guild: int) -> bool:
        return not self.shard_ids or (guild >> 22) % (self.shard_count or 1) in self.shard_ids

    async def close(self) -> None:
        """Takes no more commands, and lets those under way finish."""
        self._is_stopping = True
        self.tidy_up.cancel()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while under_way := self._under_way():
                    await asyncio.wait(under_way)
        while late := [task for task in self._under_way() if task.cancel()]:
            await asyncio.wait(late)
        self.worker.stop()
        await super().close()

    def _under_way(self) -> set[asyncio.Task[object]]:
        return {task for task in (*self.working, *self.trackers.tasks.values()) if not task.done()}


@contextlib.contextmanager
def _left_for_tidying() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.warning("A server or channel waits for the next tidying: %s", error)


async def _on_tree_error(interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
    """What fails before a command runs: Discord's copy of it is stale, or a member could not be found."""
    log.warning("A command could not be read: %s", error)
    if interaction.type is discord.InteractionType.application_command:
        await funnel(interaction, not_a_member if isinstance(error, app_commands.TransformerError) else unknown)


async def not_a_member(_interaction: discord.Interaction[Any]) -> None:
    raise Refusal("One of those options could not be read. A person must be a member of this server.")
