"""/overrun."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.rules.fifth.through import Using
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target


class OverrunOptions(Common, total=False):
    using: Annotated[Using, Option("5e: the action (default) or the bonus action")]
    crowded: Annotated[bool, Option("3.5: the square behind you is occupied. A map works this out")]


class Overrun(Cog):
    @slash()
    async def overrun(self, interaction: Interaction, target: Target, **options: Unpack[OverrunOptions]) -> None:
        """5e and 3.5: force your way through a foe's space"""
        await perform(interaction, "overrun", options, target=target)
