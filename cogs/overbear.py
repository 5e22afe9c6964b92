"""/overbear."""

from typing import Unpack

from discord.ext.commands import Cog

from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import slash
from cogs.options import Common, Target


class Overbear(Cog):
    @slash()
    async def overbear(self, interaction: Interaction, target: Target, **options: Unpack[Common]) -> None:
        """1e: bear a foe to the ground"""
        await perform(interaction, "overbear", options, target=target)
