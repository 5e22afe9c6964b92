"""/charge, and /ready against one."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.grid.ground import Path
from bot.rules.common.ready import Kind
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Actor, Common, Force, Passing, Target, Weapon


class ChargeOptions(Common, total=False):
    distance: Annotated[int, Option("Feet moved. A map works this out", within=(0, 9999))]
    attack: Weapon
    path: Annotated[Path, Option("What lies on the way. Default: clear. A map works this out")]
    passing: Passing
    facing: Annotated[str, Option("1e: other foes in melee range at the end", suggest.creature_lists)]
    thrown: Annotated[bool, Option("1e: throw a weapon instead of striking")]
    ends_at: Annotated[int, Option("1e, thrown: feet from the target at the end. Default: 20", within=(0, 9999))]
    outdoors: Annotated[bool, Option("1e: outdoors a quadruped runs 2.5 times its speed")]


class Charge(Cog):
    @slash()
    async def charge(self, interaction: Interaction, target: Target, **options: Unpack[ChargeOptions]) -> None:
        """Run at a foe and attack"""
        await perform(interaction, "charge", options, target=target)

    @slash()
    async def ready(
        self,
        interaction: Interaction,
        kind: Annotated[Kind, Option("set a spear, or (1e) declare a missile")],
        actor: Actor | None = None,
        attack: Annotated[str, Option("Which weapon. Default: the first that suits", suggest.attacks)] | None = None,
        force: Force | None = None,
    ) -> None:
        """3.5 and 1e: ready a weapon against a charge"""
        await perform(interaction, "ready", {}, kind=kind, actor=actor, attack=attack, force=force)
