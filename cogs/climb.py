"""/climb on, dislodge and off."""

from typing import Annotated, Unpack

from discord.ext.commands import GroupCog

from bot.rules.fifth.climb import Skill
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target


class ClimbOptions(Common, total=False):
    skill: Annotated[Skill, Option("The climber's skill. Default: its better one")]


class Climb(GroupCog, description="5e: climbing on a much larger foe"):
    @slash()
    async def on(self, interaction: Interaction, target: Target, **options: Unpack[ClimbOptions]) -> None:
        """5e: climb onto a foe two or more sizes larger"""
        await perform(interaction, "climb", options, target=target)

    @slash()
    async def dislodge(self, interaction: Interaction, target: Target, **options: Unpack[ClimbOptions]) -> None:
        """5e: shake off a climber"""
        await perform(interaction, "dislodge", options, target=target)

    @slash()
    async def off(self, interaction: Interaction, **options: Unpack[Common]) -> None:
        """5e: let go and climb down"""
        await perform(interaction, "climb off", options)
