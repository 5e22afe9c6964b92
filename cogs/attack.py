"""/attack, /check and /save."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.ui import suggest
from bot.ui.anywhere import perform_anywhere
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Dc

Targets = Annotated[str, Option("Who it is aimed at. Several, with commas, share a multiattack", suggest.targets)]


class AttackOptions(Common, total=False):
    attack: Annotated[str, Option("Which attack, or multiattack. Default: the first melee attack", suggest.attacks)]
    thrown: Annotated[bool, Option("Throw a melee weapon. A map works this out")]
    extra: Annotated[str, Option("More damage on a hit, such as 2d6 fire")]


class CheckOptions(Common, total=False):
    dc: Dc


class SaveOptions(CheckOptions, total=False):
    targets: Annotated[str, Option("GM: several who each save, in place of actor", suggest.creature_lists)]


class Attack(Cog):
    @slash()
    async def attack(self, interaction: Interaction, target: Targets, **options: Unpack[AttackOptions]) -> None:
        """Attack, and deal the damage"""
        await perform(interaction, "attack", options, targets=target)

    @slash()
    async def check(
        self,
        interaction: Interaction,
        skill: Annotated[str, Option("A skill or an ability", suggest.skills)],
        **options: Unpack[CheckOptions],
    ) -> None:
        """Make a skill or ability check"""
        await perform_anywhere(interaction, "check", options, skill=skill)

    @slash()
    async def save(
        self,
        interaction: Interaction,
        ability: Annotated[str, Option("Which save, such as dex or will", suggest.saves)],
        **options: Unpack[SaveOptions],
    ) -> None:
        """Make a saving throw"""
        await perform_anywhere(interaction, "save", options, ability=ability)
