"""/use."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.ui import suggest
from bot.ui.anywhere import perform_anywhere
from bot.ui.app import Interaction
from bot.ui.slash import Option, slash
from cogs.options import Common


class AimOptions(Common, total=False):
    targets: Annotated[str, Option("Names, a shared name or a side, with commas", suggest.creature_lists)]
    at: Annotated[str, Option("On a map: the square to aim an area at, such as C4")]
    choice: Annotated[str, Option("Where it offers several things to choose from, the one that you want")]


class Use(Cog):
    @slash()
    async def use(
        self,
        interaction: Interaction,
        ability: Annotated[str, Option("An action or feature, or dash, dodge, stand up, escape...", suggest.abilities)],
        **options: Unpack[AimOptions],
    ) -> None:
        """Use an ability that is no plain attack"""
        await perform_anywhere(interaction, "use", options, ability=ability)
