"""/cast and /effect."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.engine.access import all_named
from bot.engine.scene import Scene
from bot.rules.common.spells.quick import give_effect
from bot.sheets.effects import read_effect
from bot.ui import suggest, suggest_spells
from bot.ui.anywhere import perform_anywhere
from bot.ui.app import Interaction
from bot.ui.respond import change_signed
from bot.ui.slash import Option, slash
from cogs.use import AimOptions


class CastOptions(AimOptions, total=False):
    level: Annotated[int, Option("The slot's level. Default: the lowest left that serves", within=(1, 9))]
    ritual: Annotated[bool, Option("Cast it as a ritual, with no slot")]


class Cast(Cog):
    @slash()
    async def cast(
        self,
        interaction: Interaction,
        spell: Annotated[str, Option("One of the caster's spells", suggest_spells.spells)],
        **options: Unpack[CastOptions],
    ) -> None:
        """Cast a spell"""
        await perform_anywhere(interaction, "cast", options, spell=spell)

    @slash()
    async def effect(
        self,
        interaction: Interaction,
        targets: Annotated[str, Option("Names, a shared name or a side, with commas", suggest.creature_lists)],
        does: Annotated[str, Option("Such as: +2 AC, advantage on saves, resist fire for 1 minute")],
        name: Annotated[str, Option("What to call it on cards")] | None = None,
    ) -> None:
        """Give a quick effect, such as +2 AC for a minute"""

        def act(scene: Scene) -> None:
            give_effect(scene, all_named(scene, targets), read_effect(does, name, scene.rules.words))

        await change_signed(interaction, act)
