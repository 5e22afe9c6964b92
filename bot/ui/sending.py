"""Getting messages to Discord: one request for the answer, and a deferral only when it would be late."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

import discord
from msgspec.structs import replace

from bot.errors import Refusal
from bot.ui.app import Interaction
from bot.ui.message import Message, whisper
from bot.ui.notices import Seat
from bot.ui.parts import as_edit, parts_of
from bot.ui.views import UNDELIVERED, borrow_row

LATE_SECONDS = 1.5
PATIENCE_SECONDS = 30  # for one message, discord.py's retries included


class Answer:
    """The state of one interaction's answer."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._lag = interaction.client.lag.of(interaction.id)
        self._began = time.monotonic() - self._lag
        self._timer = asyncio.get_running_loop().call_later(LATE_SECONDS - self._lag, self._defer)
        self._deferral: asyncio.Task[object] | None = None
        self._deferred_privately = True
        self._is_acknowledged = False
        self.seat = Seat(interaction.channel_id or 0, interaction.user.id)
        self.is_private = True  # until the answer is known, since a public deferral shows what was typed
        self.is_committed = False
        self.shown = 0  # messages that Discord has taken

    async def make_sure_of_discord(self) -> None:
        """A command that arrives late is acknowledged before it runs, so one that has expired changes nothing."""
        if self._lag >= LATE_SECONDS:
            self.stand_down()
            await self._defer()

    def _defer(self) -> asyncio.Task[object]:
        self._deferred_privately = self.is_private
        request = self._interaction.response.defer(ephemeral=self.is_private, thinking=not self._is_press)
        self._deferral = asyncio.create_task(self._acknowledge(request))
        return self._deferral

    async def _acknowledge(self, request: Any) -> int | None:  # noqa: ANN401
        """Returns the id of the message that the first response made."""
        try:
            made = (await request).resource
        except UNDELIVERED as error:
            try:  # Discord may have taken the response, and failed only in saying so
                made = await self._interaction.original_response()
            except UNDELIVERED:
                raise error from None
        self._is_acknowledged = True
        return made.id if isinstance(made, discord.InteractionMessage) else None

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

    def own(self, messages: Sequence[Message]) -> list[Message]:
        """Those that answer this user, with any that are for them alone last."""
        shared, alone = [], []
        for message in messages:
            if not message.only_for:
                shared.append(message)
            elif message.only_for == self.seat.user:
                alone.append(replace(message, private=True, replaces=False))
        return shared + alone or [whisper("Done.")]

    async def send(self, messages: Sequence[Message]) -> int | None:
        """Returns the id of the first message."""
        ids = [await self.send_one(message) for message in self.own(messages)]
        await self.tell_others(messages)
        return ids[0]

    async def tell_others(self, messages: Sequence[Message]) -> None:
        for message in messages:
            if message.only_for not in (0, self.seat.user):
                await self._interaction.client.notices.tell(Seat(self.seat.channel, message.only_for), message)

    async def send_one(self, message: Message) -> int | None:
        row = borrow_row(message)
        parts = await parts_of(message, row)
        self.stand_down()
        async with asyncio.timeout(PATIENCE_SECONDS):
            sent = await self._request(message, parts)
        if row:
            row.give_back()
        self.shown += 1
        if sent:
            self._interaction.client.upkeep.note(self._interaction, message, sent, self._began)
        return sent

    async def _request(self, message: Message, parts: dict[str, Any]) -> int | None:
        interaction = self._interaction
        if deferral := self._deferral:
            await asyncio.shield(deferral)
            # The deferral fixed who sees the first message, and an edit notifies nobody.
            fills_it = not self._is_press and not message.pings and message.private == self._deferred_privately
            if message.replaces or fills_it:
                sent = await interaction.edit_original_response(**as_edit(parts))
                self._deferral = None
                return sent.id
            if not self._is_press:
                await interaction.edit_original_response(content="That took a moment. The answer follows.")
            self._deferral = None
        if self._is_acknowledged:
            return (await interaction.followup.send(**parts, ephemeral=message.private, wait=True)).id
        if message.replaces:
            return await self._acknowledge(interaction.response.edit_message(**as_edit(parts)))
        return await self._acknowledge(interaction.response.send_message(**parts, ephemeral=message.private))

    async def finish(self) -> None:
        """Sends whatever was kept for this user, and lets later notices use this interaction."""
        if self.shown and not self._deferral:
            await self._interaction.client.notices.answered(self.seat, self._interaction.followup, self._began)
