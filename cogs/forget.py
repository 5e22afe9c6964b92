"""/forgetme."""

from discord import ButtonStyle
from discord.ext.commands import Cog

from bot.ui.app import Interaction
from bot.ui.message import Button, Message
from bot.ui.respond import caller, send
from bot.ui.slash import slash
from bot.ui.views import on_press

WARNING = (
    "This deletes your characters, kept monsters and saved fights in every server. It also takes your id out of "
    "every server's fights and their history, so you stop being a player or a GM in them. It cannot be undone."
)


class Forget(Cog):
    @slash()
    async def forgetme(self, interaction: Interaction) -> None:
        """Delete what Fracas has stored about you. It asks first"""
        button = Button("Delete my data", "forgetme", (), ButtonStyle.danger)
        await send(interaction, Message(WARNING, buttons=[button], private=True))


@on_press("forgetme")
async def forget(interaction: Interaction) -> None:
    await interaction.client.service.forget_member(caller(interaction))
    await send(interaction, Message("Your data is deleted.", private=True, replaces=True))
