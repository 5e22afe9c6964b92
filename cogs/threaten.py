"""/threaten."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.rules.fifth.threaten import Language
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target


class ThreatOptions(Common, total=False):
    language: Annotated[Language, Option("Whether you share one, or the threat needs none. Default: from the sheets")]


class Threaten(Cog):
    @slash()
    async def threaten(self, interaction: Interaction, target: Target, **options: Unpack[ThreatOptions]) -> None:
        """5e: cow a foe into a morale save"""
        await perform(interaction, "threaten", options, target=target)
