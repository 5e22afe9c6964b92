"""/grapple, and 3.5's /trip, /bullrush, /sunder and /feint."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.rules.third.content.in_a_grapple import DEEDS
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Common, Target, Weapon


class GrappleOptions(Common, total=False):
    how: Annotated[str, Option("3.5, once grappling: what to do. Default: ask", choices={how: how for how in DEEDS})]
    to: Annotated[str, Option("3.5, on a map: the square to move the grapple toward, such as C4")]


class TripOptions(Common, total=False):
    attack: Annotated[
        str, Option("A tripping weapon, such as a flail. Default: your first, if it is one", suggest.attacks)
    ]


class BullRushOptions(Common, total=False):
    charging: Annotated[bool, Option("Run up to the target first, as in a charge, for +2")]
    distance: Annotated[int, Option("Feet charged. A map works this out", within=(0, 9999))]
    stay: Annotated[bool, Option("Push 5 ft only, however well you roll")]
    crowded: Annotated[bool, Option("The square behind you is occupied, so you fall if you fail")]


class SunderOptions(Common, total=False):
    attack: Weapon
    item: Annotated[
        str, Option("What to break, such as heavy steel shield. Default: its first weapon", suggest.held_items)
    ]


class Manoeuvres(Cog):
    @slash()
    async def grapple(self, interaction: Interaction, target: Target, **options: Unpack[GrappleOptions]) -> None:
        """Seize a foe and hold it"""
        await perform(interaction, "grapple", options, target=target)

    @slash()
    async def trip(self, interaction: Interaction, target: Target, **options: Unpack[TripOptions]) -> None:
        """3.5: sweep a foe off its feet"""
        await perform(interaction, "trip", options, target=target)

    @slash()
    async def bullrush(self, interaction: Interaction, target: Target, **options: Unpack[BullRushOptions]) -> None:
        """3.5: drive a foe straight back"""
        await perform(interaction, "bullrush", options, target=target)

    @slash()
    async def sunder(self, interaction: Interaction, target: Target, **options: Unpack[SunderOptions]) -> None:
        """3.5: break a foe's weapon or shield"""
        await perform(interaction, "sunder", options, target=target)

    @slash()
    async def feint(self, interaction: Interaction, target: Target, **options: Unpack[Common]) -> None:
        """3.5: trick a foe into dropping its guard"""
        await perform(interaction, "feint", options, target=target)
