"""/disarm."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target, Weapon


class DisarmOptions(Common, total=False):
    attack: Weapon
    item: Annotated[str, Option("What to knock loose. Default: its first weapon", suggest.held_items)]
    two_hands: Annotated[bool, Option("It holds the item in both hands. Default: from the item")]


class Disarm(Cog):
    @slash()
    async def disarm(self, interaction: Interaction, target: Target, **options: Unpack[DisarmOptions]) -> None:
        """5e and 3.5: knock a weapon or an item from a foe's grasp"""
        await perform(interaction, "disarm", options, target=target)
