"""/morale, and the button that offers it."""

from typing import Annotated, Unpack

from discord.ext.commands import Cog
from msgspec.structs import replace

from bot.engine import questions
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.message import Message
from bot.ui.respond import change, perform, require_same_fight
from bot.ui.slash import Option, slash
from bot.ui.views import on_press
from cogs.options import Rolling


class MoraleOptions(Rolling, total=False):
    targets: Annotated[str, Option("Names, a shared name or a side. Default: all foes", suggest.creature_lists)]
    dc: Annotated[int, Option("5e and 3.5: instead of the DC for the party's level", within=(0, 1000))]
    group: Annotated[bool, Option("One roll serves all")]


class Morale(Cog):
    @slash()
    async def morale(self, interaction: Interaction, **options: Unpack[MoraleOptions]) -> None:
        """GM: see whether the foes break and run"""
        await perform(interaction, "morale", options)


@on_press("morale")
async def take_the_offer(interaction: Interaction, encounter: str, revision: str) -> None:
    def act(scene: Scene) -> None:
        require_same_fight(scene.fight, encounter)
        shaken = tuple(c.id for c in scene.fight if c.offered == int(revision) and not (c.down or c.hidden))
        if not shaken:
            raise Refusal("That check was already made, or they are out of the fight. /morale makes another.")
        for creature in shaken:
            scene.update(scene[creature], offered=0)
        morale = scene.rules.manoeuvres["morale"]
        questions.perform(scene, morale, replace(morale.attempt(), targets=shaken))

    def show(scene: Scene) -> list[Message]:
        messages = tell(scene)
        messages[0].replaces = True
        return messages

    await change(interaction, "gm", act, show)
