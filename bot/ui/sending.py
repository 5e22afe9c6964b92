"""Getting messages to Discord: one request for the answer, and a deferral only when it would be late."""

import asyncio
import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.ui.message import Message
from bot.ui.views import view_of

LATE_SECONDS = 1.5
MAP_FILE = "map.png"


class Answer:
    """The state of one interaction's answer."""

    __slots__ = ("_deferral", "_deferred_privately", "_interaction", "_timer", "is_committed", "is_private")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(LATE_SECONDS, self._defer)
        self._deferral: asyncio.Task[object] | None = None
        self._deferred_privately = True
        self.is_private = True  # until the answer is known, since a public deferral shows what was typed
        self.is_committed = False

    def _defer(self) -> None:
        self._deferred_privately = self.is_private
        self._deferral = asyncio.create_task(
            self._interaction.response.defer(ephemeral=self.is_private, thinking=not self._is_press)
        )

    @property
    def _is_press(self) -> bool:
        return self._interaction.type is discord.InteractionType.component

    def stand_down(self) -> None:
        self._timer.cancel()

    async def open(self, form: discord.ui.Modal) -> None:
        self.stand_down()
        if self._deferral:
            raise Refusal("That took too long for Discord to open a form. Type the command again.")
        await self._interaction.response.send_modal(form)

    async def send(self, messages: Sequence[Message]) -> int | None:
        """Returns the id of the first message."""
        ids = [await self._send(message) for message in messages if not message.only_for]
        return ids[0]

    async def _send(self, message: Message) -> int | None:
        interaction, parts = self._interaction, await parts_of(message)
        self.stand_down()
        if deferral := self._deferral:
            self._deferral = None
            await deferral
            if message.replaces or (not self._is_press and message.private == self._deferred_privately):
                return (await interaction.edit_original_response(**as_edit(parts))).id
            if not self._is_press:  # the deferral fixed who sees the first message
                await interaction.edit_original_response(content="That took a moment. The answer follows.")
        if interaction.response.is_done():
            return (await interaction.followup.send(**parts, ephemeral=message.private, wait=True)).id
        if message.replaces:
            await interaction.response.edit_message(**as_edit(parts))
            return None
        sent = (await interaction.response.send_message(**parts, ephemeral=message.private)).resource
        return sent.id if isinstance(sent, discord.InteractionMessage) else None


async def parts_of(message: Message) -> dict[str, Any]:
    parts: dict[str, Any] = {"content": message.content}
    if message.embed is not None:
        parts["embed"] = message.embed
    if message.buttons or message.menus:
        parts["view"] = view_of(message)
    if message.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, message.pings)])
    if message.file:
        parts["files"] = [discord.File(io.BytesIO(message.file[1]), message.file[0])]
    if message.map_of is not None and message.embed is not None:
        message.embed.set_image(url=f"attachment://{MAP_FILE}")
        parts["files"] = [await asyncio.to_thread(_map_file, message.map_of)]
    return parts


def as_edit(parts: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it is not told to clear."""
    edit = {"embed": None, "view": None, "attachments": parts.get("files", [])} | parts
    edit.pop("files", None)
    return edit


def _map_file(fight: Encounter) -> discord.File:
    from bot.ui import picture  # Pillow is loaded only for a table that uses a map

    view = picture.view_of(fight)
    return discord.File(io.BytesIO(picture.draw(view)), MAP_FILE, description=picture.alt_text(view))
