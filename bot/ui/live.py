"""The tracker message that follows a fight. Its edits come after the answers, and many changes share one."""

import asyncio
import contextlib
import logging
from itertools import islice
from typing import Any, NamedTuple

import aiohttp
import discord
from cachetools import LRUCache

from bot.model.encounter import Encounter
from bot.service import Service
from bot.store.database import StorageError
from bot.store.servers import Posted
from bot.ui.sending import as_edit, parts_of
from bot.ui.text import mention
from bot.ui.tracker import tracker

log = logging.getLogger(__name__)

# Discord allows a bot 50 such requests a second, and bans one that keeps passing that, its answers included.
MOST_AT_ONCE = 45
_TIMER = 0  # among the tasks, beside the channels
_PASSING = (discord.HTTPException, aiohttp.ClientError, OSError, StorageError)
_NO_PERMISSION = "Fracas lacks View Channel, Send Messages or Embed Links here"
_CAUSES = {
    10008: "it was deleted",
    30046: "Discord allows no more edits to a message that old",
    50001: _NO_PERMISSION,
    50013: _NO_PERMISSION,
    50083: "this thread is archived",
    160005: "this thread is locked",
}


class _Cue(NamedTuple):
    """All that is kept of a channel's latest command, since thousands may be waiting."""

    client: discord.Client
    guild: int
    user: int
    followup: discord.Webhook


class LiveTrackers:
    def __init__(self, service: Service, delay: float) -> None:
        self._service = service
        self._delay = delay
        self._waiting: dict[int, _Cue] = {}  # longest wait first
        self._shown: LRUCache[int, int] = LRUCache(4096)  # a hash of what each channel last got
        self.most_at_once = MOST_AT_ONCE
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def follow(self, interaction: discord.Interaction[Any]) -> None:
        cue = _Cue(interaction.client, interaction.guild_id or 0, interaction.user.id, interaction.followup)
        self._waiting[interaction.channel_id or 0] = cue
        self._wake()

    async def adopt(self, interaction: discord.Interaction[Any], fight: Encounter, message: int) -> None:
        """Makes a freshly shown tracker the live one, and takes the old one down."""
        channel = interaction.channel_id or 0
        with contextlib.suppress(*_PASSING):
            old = await self._service.servers.tracker(channel)
            await self._service.servers.set_tracker(interaction.guild_id or 0, channel, Posted(fight.setup.id, message))
            self._shown.pop(channel, None)
            if await self._service.current(channel) is not fight:
                self.follow(interaction)
            if old and old.message and old.encounter == fight.setup.id:
                await interaction.client.get_partial_messageable(channel).get_partial_message(old.message).delete()

    def _wake(self) -> None:
        if self._waiting and _TIMER not in self.tasks:
            self.tasks[_TIMER] = asyncio.create_task(self._start_some())

    async def _start_some(self) -> None:
        try:
            await asyncio.sleep(self._delay)
        finally:
            del self.tasks[_TIMER]
        free = (channel for channel in self._waiting if channel not in self.tasks)
        for channel in [*islice(free, self.most_at_once)]:
            self.tasks[channel] = asyncio.create_task(self._keep_up(channel, self._waiting.pop(channel)))

    async def _keep_up(self, channel: int, cue: _Cue) -> None:
        try:
            await self._refresh(channel, cue)
        except Exception as error:
            self._shown.pop(channel, None)
            if isinstance(error, _PASSING):
                log.warning("A tracker will catch up with the next command: %s", type(error).__name__)
            else:
                log.exception("A tracker failed")
        finally:
            del self.tasks[channel]
        self._wake()

    async def _refresh(self, channel: int, cue: _Cue) -> None:
        fight, servers = await self._service.current(channel), self._service.servers
        message = tracker(fight)
        shown = hash((fight.setup.id, str(message.embed and message.embed.to_dict())))
        if self._shown.get(channel) == shown:
            return
        self._shown[channel] = shown  # before any wait, so that a tracker adopted meanwhile has the last word
        posted, room = await servers.tracker(channel), cue.client.get_partial_messageable(channel)
        try:
            if posted and posted.encounter == fight.setup.id:
                if posted.message:
                    await room.get_partial_message(posted.message).edit(**as_edit(await parts_of(message)))
            elif fight.setup.running and any(not creature.hidden for creature in fight):
                sent = await room.send(**await parts_of(message))
                if not await self._replace(channel, cue, posted, Posted(fight.setup.id, sent.id)):
                    await sent.delete()
        except discord.HTTPException as error:
            if error.status >= 500 or (error.status == 429 and error.code not in _CAUSES):
                raise
            if await self._replace(channel, cue, posted, Posted(fight.setup.id, None)) and fight.setup.running:
                await _tell_gm(cue, fight, _CAUSES.get(error.code, f"Discord refused it (error {error.code})"))

    async def _replace(self, channel: int, cue: _Cue, old: Posted | None, new: Posted) -> bool:
        """Unless /encounter show has just done so."""
        is_unchanged = await self._service.servers.tracker(channel) == old
        if is_unchanged:
            await self._service.servers.set_tracker(cue.guild, channel, new)
        return is_unchanged


async def _tell_gm(cue: _Cue, fight: Encounter, cause: str) -> None:
    text = f"the live tracker has stopped, because {cause}. Play goes on; /encounter show posts a new one."
    is_gm = fight.is_gm(cue.user)
    gm = discord.Object(cue.user if is_gm else fight.setup.gms[0])
    await cue.followup.send(
        f"{mention(gm.id)}, {text}", ephemeral=is_gm, allowed_mentions=discord.AllowedMentions(users=[gm])
    )
