"""Getting what is to be imported: a file, or a form to paste into."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.importing import check_size
from bot.ui.app import Interaction
from bot.ui.funnel import funnel

FORM_SECONDS = 3600
Take = Callable[[Interaction, bytes | str], Awaitable[None]]


class PasteForm(discord.ui.Modal, title="Import"):
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        label="Stat blocks, spreadsheet rows or JSON",
        placeholder="Up to 4,000 characters. For more, attach a file to the command.",
        style=discord.TextStyle.paragraph,
        custom_id="text",
    )

    def __init__(self, take: Take) -> None:
        super().__init__(timeout=FORM_SECONDS)
        self._take = take

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        await funnel(interaction, self._take, self.text.value)


async def receive(interaction: Interaction, file: discord.Attachment | None, take: Take) -> None:
    if file is None:
        await interaction.extras["answer"].open(PasteForm(take))
    else:
        check_size(file.size)
        await take(interaction, await file.read())
