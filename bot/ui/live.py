"""The tracker message that follows a fight. Its edits come after the answers, and many changes share one."""

import asyncio
import contextlib
import logging
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from bot.engine.encounter import Encounter
from bot.service import Service
from bot.store.database import StorageError
from bot.store.servers import Posted
from bot.ui.sending import as_edit, parts_of
from bot.ui.text import mention
from bot.ui.tracker import tracker

log = logging.getLogger(__name__)

_PASSING = (discord.DiscordServerError, aiohttp.ClientError, OSError, TimeoutError, StorageError)
_CAUSES = {
    10008: "it was deleted",
    30046: "Discord allows no more edits to a message that old",
    50083: "this thread is archived",
}
_NO_PERMISSION = "Fracas lacks View Channel, Send Messages or Embed Links here"


class LiveTrackers:
    def __init__(self, service: Service, delay: float) -> None:
        self._service = service
        self._delay = delay
        self._latest: dict[int, discord.Interaction[Any]] = {}
        self._shown: LRUCache[int, int] = LRUCache(4096)  # a hash of what each channel last got
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def follow(self, interaction: discord.Interaction[Any]) -> None:
        channel = interaction.channel_id or 0
        self._latest[channel] = interaction
        if channel not in self.tasks:
            self.tasks[channel] = asyncio.create_task(self._keep_up(channel))

    async def adopt(self, interaction: discord.Interaction[Any], fight: Encounter, message: int) -> None:
        """Makes a freshly shown tracker the live one, and takes the old one down."""
        channel = interaction.channel_id or 0
        with contextlib.suppress(discord.HTTPException, *_PASSING):
            old = await self._service.servers.tracker(channel)
            await self._service.servers.set_tracker(interaction.guild_id or 0, channel, Posted(fight.setup.id, message))
            self._shown.pop(channel, None)
            if await self._service.current(channel) is not fight:
                self.follow(interaction)
            if old and old.message and old.encounter == fight.setup.id:
                await interaction.client.get_partial_messageable(channel).get_partial_message(old.message).delete()

    async def _keep_up(self, channel: int) -> None:
        try:
            while channel in self._latest:
                await asyncio.sleep(self._delay)
                try:
                    await self._refresh(self._latest.pop(channel), channel)
                except (discord.HTTPException, *_PASSING) as error:
                    log.warning("A tracker will catch up with the next command: %s", type(error).__name__)
        finally:
            del self.tasks[channel]

    async def _refresh(self, interaction: discord.Interaction[Any], channel: int) -> None:
        fight, servers = await self._service.current(channel), self._service.servers
        message = tracker(fight)
        shown = hash((fight.setup.id, str(message.embed and message.embed.to_dict())))
        if self._shown.get(channel) == shown:
            return
        posted = await servers.tracker(channel)
        room, guild = interaction.client.get_partial_messageable(channel), interaction.guild_id or 0
        try:
            if posted and posted.encounter == fight.setup.id:
                if posted.message:
                    await room.get_partial_message(posted.message).edit(**as_edit(await parts_of(message)))
            elif fight.setup.running and any(not creature.hidden for creature in fight):
                sent = await room.send(**await parts_of(message))
                if await servers.tracker(channel) == posted:
                    await servers.set_tracker(guild, channel, Posted(fight.setup.id, sent.id))
        except discord.HTTPException as error:
            if error.status >= 500 or (error.status == 429 and error.code not in _CAUSES):
                raise
            if await servers.tracker(channel) == posted:  # or /encounter show has just replaced it
                await servers.set_tracker(guild, channel, Posted(fight.setup.id, None))
                await _tell_gm(interaction, fight, _CAUSES.get(error.code, _NO_PERMISSION))
        self._shown[channel] = shown


async def _tell_gm(interaction: discord.Interaction[Any], fight: Encounter, cause: str) -> None:
    text = f"the live tracker has stopped, because {cause}. Play goes on; /encounter show posts a new one."
    is_gm = fight.is_gm(interaction.user.id)
    gm = discord.Object(interaction.user.id if is_gm else fight.setup.gms[0])
    await interaction.followup.send(
        f"{mention(gm.id)}, {text}", ephemeral=is_gm, allowed_mentions=discord.AllowedMentions(users=[gm])
    )
