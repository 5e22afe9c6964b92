"""/condition add and remove."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.engine.access import named
from bot.engine.scene import Scene
from bot.rules.common.afflictions import Until, add_condition, remove_condition
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import change_signed
from bot.ui.slash import Option, slash
from cogs.options import Subject


class Condition(GroupCog, description="Conditions, and when they end"):
    @slash()
    async def add(
        self,
        interaction: Interaction,
        target: Subject,
        condition: Annotated[str, Option("One of the rules', or a GM's own", suggest.conditions)],
        rounds: Annotated[int, Option("How long it lasts. Default: until removed", within=(1, 100_000))] | None = None,
        until: Annotated[Until, Option("It ends as a turn next starts or ends")] | None = None,
        whose: Annotated[str, Option("Whose turn that is. Default: the target's", suggest.creatures)] | None = None,
        source: Annotated[str, Option("Who charmed, frightened or turned it", suggest.creatures)] | None = None,
    ) -> None:
        """Give a creature a condition"""

        def act(scene: Scene) -> None:
            tied_to, caused_by = (named(scene, name) if name else None for name in (whose, source))
            add_condition(scene, named(scene, target), condition, rounds, until, tied_to, caused_by)

        await change_signed(interaction, act)

    @slash()
    async def remove(
        self,
        interaction: Interaction,
        target: Subject,
        condition: Annotated[str, Option("The condition to end", suggest.conditions_held)],
    ) -> None:
        """End a condition: stand up, pick a weapon up, shake something off"""
        await change_signed(interaction, lambda scene: remove_condition(scene, named(scene, target), condition))
