"""/damage, /heal and /area."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.engine.access import all_named, enter_dice, named
from bot.engine.scene import Scene
from bot.rules.common import hit_points
from bot.ui import suggest
from bot.ui.anywhere import change_anywhere
from bot.ui.app import Interaction
from bot.ui.respond import change_signed
from bot.ui.slash import Option, slash
from cogs.options import Dc, Faces, Subject

Amount = Annotated[str, Option("A number, or dice such as 2d6+3")]
DamageType = Annotated[str, Option("Such as fire or slashing, for resistances", suggest.damage_types)]
Magical = Annotated[bool, Option("It comes from magic or a magic weapon")]


class HitPoints(Cog):
    @slash()
    async def damage(
        self,
        interaction: Interaction,
        target: Subject,
        amount: Amount,
        type: DamageType = "",  # noqa: A002 - the option's name
        magical: Magical = False,
        dice: Faces | None = None,
    ) -> None:
        """Deal damage, after resistances"""

        def act(scene: Scene) -> None:
            enter_dice(scene, dice)
            hit_points.damage(scene, named(scene, target), amount, type, magical=magical)

        await change_signed(interaction, act)

    @slash()
    async def heal(
        self,
        interaction: Interaction,
        target: Annotated[str, Option("A creature, or several with commas", suggest.creature_lists)],
        amount: Amount,
        temporary: Annotated[bool, Option("Give temporary hit points instead")] = False,
        dice: Faces | None = None,
    ) -> None:
        """Restore hit points, or give temporary ones"""

        def act(scene: Scene) -> None:
            enter_dice(scene, dice)
            hit_points.heal(scene, all_named(scene, target), amount, temporary=temporary)

        await change_anywhere(interaction, target, act)

    @slash()
    async def area(
        self,
        interaction: Interaction,
        targets: Annotated[str, Option("Names, a shared name or a side, with commas", suggest.creature_lists)],
        damage: Amount,
        type: DamageType = "",  # noqa: A002
        save: Annotated[str, Option("Which save, such as dex. Default: none", suggest.saves)] = "",
        dc: Dc | None = None,
        half: Annotated[bool, Option("A save halves the damage (default), or else avoids it")] = True,
        magical: Magical = False,
        dice: Annotated[str, Option("Faces from real dice: the damage first, then the saves")] | None = None,
    ) -> None:
        """One damage roll against many, with a save each"""

        def act(scene: Scene) -> None:
            enter_dice(scene, dice)
            hit_points.area(scene, all_named(scene, targets), damage, type, save, dc, half=half, magical=magical)

        await change_signed(interaction, act)
