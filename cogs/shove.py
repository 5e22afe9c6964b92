"""/shove."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.rules.fifth.shove import How
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target


class ShoveOptions(Common, total=False):
    how: Annotated[How, Option("aside (the default, rolled at disadvantage), prone or away")]
    to: Annotated[str, Option("On a map: the square to shove it aside to, such as C4")]


class Shove(Cog):
    @slash()
    async def shove(self, interaction: Interaction, target: Target, **options: Unpack[ShoveOptions]) -> None:
        """5e: shove a foe aside, prone or away"""
        await perform(interaction, "shove", options, target=target)
