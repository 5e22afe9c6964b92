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
from bot.ui.parts import as_edit, parts_of
from bot.ui.text import mention
from bot.ui.tracker import tracker

log = logging.getLogger(__name__)

# Discord allows a bot 50 such requests a second, and bans one that keeps passing that, its answers included.
MOST_AT_ONCE = 45
_TIMER = 0  # among the tasks, beside the channels
_PASSING = (discord.HTTPException, aiohttp.ClientError, OSError, StorageError)
_NO_PERMISSION = "Fracas lacks View Channel, Send Messages or Embed Links here"
_CAUSES = {10008: "it was deleted", 50001: _NO_PERMISSION, 50013: _NO_PERMISSION}
_NO_ACCESS = 50001
# Too many edits to old messages lately, and an archived or locked thread.
_TEMPORARY = (30046, 50083, 160005)


class _Cue(NamedTuple):
    """All that is kept of a channel's latest command, since thousands may be waiting."""

    client: discord.Client
    guild: int
    user: int
    followup: discord.Webhook | None = None  # None for a command that was typed in another channel
    is_private_thread: bool = False


class LiveTrackers:
    def __init__(self, service: Service, delay: float) -> None:
        self._service = service
        self._delay = delay
        self._waiting: dict[int, _Cue] = {}  # longest wait first
        self._shown: LRUCache[int, int] = LRUCache(4096)  # a hash of what each channel last got
        self._asked_in: LRUCache[int, int] = LRUCache(4096)  # private threads, and the fight that each was asked for
        self.most_at_once = MOST_AT_ONCE
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def follow(self, interaction: discord.Interaction[Any]) -> None:
        is_private = getattr(interaction.channel, "type", None) is discord.ChannelType.private_thread
        cue = _Cue(interaction.client, interaction.guild_id or 0, interaction.user.id, interaction.followup, is_private)
        self._waiting[interaction.channel_id or 0] = cue
        self._wake()

    def follow_elsewhere(self, interaction: discord.Interaction[Any], channel: int) -> None:
        """For a command that changed another channel's fight. Any trouble waits for a command in that channel."""
        self._waiting.setdefault(channel, _Cue(interaction.client, interaction.guild_id or 0, interaction.user.id))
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
        shown = hash((fight.setup.id, str(message.embed and message.embed.to_dict()), *message.buttons))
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
            if error.status >= 500 or error.status == 429 or error.code in _TEMPORARY or cue.followup is None:
                raise
            if error.code == _NO_ACCESS and cue.is_private_thread:
                await self._ask_to_be_let_in(channel, cue, fight)
            elif await self._replace(channel, cue, posted, Posted(fight.setup.id, None)) and fight.setup.running:
                stopped = f"the live tracker has stopped, because {_cause(cue, error)}"
                await _tell_gm(cue, fight, f"{stopped}. Play goes on; /encounter show posts a new one.")

    async def _ask_to_be_let_in(self, channel: int, cue: _Cue, fight: Encounter) -> None:
        """Once a fight. The tracker is tried again with each change."""
        self._shown.pop(channel, None)
        if self._asked_in.get(channel) != fight.setup.id and cue.client.user:
            self._asked_in[channel] = fight.setup.id
            way_in = f"Mention {cue.client.user.mention} here once, and the live tracker will follow the next change."
            await _tell_gm(cue, fight, f"Fracas is not a member of this private thread. {way_in}")

    async def _replace(self, channel: int, cue: _Cue, old: Posted | None, new: Posted) -> bool:
        """Unless /encounter show has just done so."""
        is_unchanged = await self._service.servers.tracker(channel) == old
        if is_unchanged:
            await self._service.servers.set_tracker(cue.guild, channel, new)
        return is_unchanged


def _cause(cue: _Cue, error: discord.HTTPException) -> str:
    if cue.client.get_guild(cue.guild) is None:
        return "Fracas was added to this server without its bot user; its host has a link that adds both"
    return _CAUSES.get(error.code, f"Discord refused it (error {error.code})")


async def _tell_gm(cue: _Cue, fight: Encounter, text: str) -> None:
    assert cue.followup is not None
    is_gm = fight.is_gm(cue.user)
    gm = discord.Object(cue.user if is_gm else fight.setup.gms[0])
    await cue.followup.send(
        f"{mention(gm.id)}, {text}", ephemeral=is_gm, allowed_mentions=discord.AllowedMentions(users=[gm])
    )
