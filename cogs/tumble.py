"""/tumble."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.rules.fifth.through import Using
from bot.rules.third.tumble import How
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Passing, Target


class TumbleOptions(Common, total=False):
    using: Annotated[Using, Option("5e: the action (default) or the bonus action")]
    how: Annotated[How, Option("3.5: through its square (default) or past it")]
    passing: Passing
    full_speed: Annotated[bool, Option("3.5: move at full speed, for -10")]


class Tumble(Cog):
    @slash()
    async def tumble(self, interaction: Interaction, target: Target, **options: Unpack[TumbleOptions]) -> None:
        """5e and 3.5: duck and weave through a foe's space"""
        await perform(interaction, "tumble", options, target=target)
