"""/condition add and remove."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.engine.access import all_named, named
from bot.engine.scene import Scene
from bot.rules.common.afflictions import Until, add_condition, remove_condition
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import change_signed
from bot.ui.slash import Option, slash

Subjects = Annotated[str, Option("A creature, or several with commas, a shared name or a side", suggest.creature_lists)]


class Condition(GroupCog, description="Conditions, and when they end"):
    @slash()
    async def add(
        self,
        interaction: Interaction,
        target: Subjects,
        condition: Annotated[str, Option("One of the rules', or a GM's own", suggest.conditions)],
        rounds: Annotated[int, Option("How long it lasts. Default: until removed", within=(1, 100_000))] | None = None,
        until: Annotated[Until, Option("It ends as a turn next starts or ends")] | None = None,
        whose: Annotated[str, Option("Whose turn that is. Default: the target's", suggest.creatures)] | None = None,
        source: Annotated[str, Option("Who charmed, frightened or turned it", suggest.creatures)] | None = None,
    ) -> None:
        """Give a creature a condition"""

        def act(scene: Scene) -> None:
            tied_to, caused_by = (named(scene, name) if name else None for name in (whose, source))
            add_condition(scene, all_named(scene, target), condition, rounds, until, tied_to, caused_by)

        await change_signed(interaction, act)

    @slash()
    async def remove(
        self,
        interaction: Interaction,
        target: Subjects,
        condition: Annotated[str, Option("The condition to end", suggest.conditions_held)],
        source: Annotated[str, Option("End it only from this source", suggest.creatures)] | None = None,
    ) -> None:
        """End a condition: pick a weapon up, shake something off"""

        def act(scene: Scene) -> None:
            remove_condition(scene, all_named(scene, target), condition, named(scene, source) if source else None)

        await change_signed(interaction, act)
