"""/move, /mount and /dismount."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog

from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import perform
from bot.ui.slash import Option, slash
from cogs.options import Acting, Actor, Faces, Force


class MoveOptions(Acting, total=False):
    disengage: Annotated[bool, Option("Spend the action to move without provoking")]
    dash: Annotated[bool, Option("Spend the action to add the speed again")]
    let_go: Annotated[bool, Option("Release whoever you hold, instead of dragging them")]
    dice: Faces
    force: Force


class Movement(Cog):
    @slash()
    async def move(
        self,
        interaction: Interaction,
        to: Annotated[str, Option("A square, such as C4")],
        **options: Unpack[MoveOptions],
    ) -> None:
        """Move on the map"""
        await perform(interaction, "move", options, to=to)

    @slash()
    async def mount(
        self,
        interaction: Interaction,
        mount: Annotated[str, Option("What to ride", suggest.creatures)],
        actor: Actor | None = None,
        force: Force | None = None,
    ) -> None:
        """Get on a mount"""
        await perform(interaction, "mount", {}, mount=mount, actor=actor, force=force)

    @slash()
    async def dismount(self, interaction: Interaction, **options: Unpack[Acting]) -> None:
        """Get off a mount"""
        await perform(interaction, "dismount", options)
