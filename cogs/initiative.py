"""/init roll, next and set, and the End turn and Roll initiative buttons."""

from typing import Annotated

from discord.ext.commands import GroupCog

from bot.engine.access import all_named, enter_dice, named, require_may_force
from bot.engine.scene import Scene
from bot.engine.turns import next_turn, roll_initiative
from bot.errors import Refusal
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import change, require_same_fight, require_same_turn
from bot.ui.slash import Option, slash
from bot.ui.tracker import awaits_initiative
from bot.ui.views import on_press
from cogs.options import Faces, Subject


class Initiative(GroupCog, name="init", description="Initiative and turns"):
    @slash()
    async def roll(
        self,
        interaction: Interaction,
        dice: Faces | None = None,
        surprised: Annotated[
            str, Option("Who is caught unawares (1e: may be): names or a side", suggest.creature_lists)
        ] = "",
    ) -> None:
        """GM: roll for all who have no initiative, and begin round 1"""

        def act(scene: Scene) -> None:
            enter_dice(scene, dice)
            if surprised:
                scene.rules.initiative.surprise(scene, all_named(scene, surprised))
            roll_initiative(scene)

        await change(interaction, "gm", act)

    @slash("next")
    async def next_turn(
        self,
        interaction: Interaction,
        dice: Faces | None = None,
        force: Annotated[bool, Option("GM: go on though a question is open")] = False,
    ) -> None:
        """End this turn, and ping whoever is up"""

        def act(scene: Scene) -> None:
            require_may_force(scene, force=force)
            enter_dice(scene, dice)
            next_turn(scene, force=force)

        await change(interaction, "table", act)

    @slash("set")
    async def set_score(
        self,
        interaction: Interaction,
        creature: Subject,
        value: Annotated[int, Option("Its initiative score; in 1e, its side's roll", within=(-99, 999))],
    ) -> None:
        """GM: set a creature's initiative"""

        def act(scene: Scene) -> None:
            subject = named(scene, creature)
            scene.rules.initiative.set(scene, subject, value)
            scene.card.title = f"{subject} acts on {value}"
            if scene.fight.is_secret(subject):
                scene.card.audience = "gm"

        await change(interaction, "gm", act)


@on_press("next")
async def end_turn(interaction: Interaction, encounter: str, tick: str) -> None:
    def act(scene: Scene) -> None:
        require_same_turn(scene.fight, encounter, tick)
        next_turn(scene)

    await change(interaction, "table", act)


@on_press("begin")
async def begin(interaction: Interaction, encounter: str) -> None:
    def act(scene: Scene) -> None:
        require_same_fight(scene.fight, encounter)
        if scene.fight.clock.round and not awaits_initiative(scene.fight):
            raise Refusal("Initiative is already rolled. /encounter show says who is up.")
        roll_initiative(scene)

    await change(interaction, "gm", act)
