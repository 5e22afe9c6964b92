"""/rest."""

from typing import Annotated, Literal, TypedDict, Unpack

from discord.ext.commands import Cog

from bot.engine import access, questions
from bot.engine.scene import Scene
from bot.rules.common.resting import Rest
from bot.rules.orders import carry_out
from bot.ui import suggest
from bot.ui.anywhere import change_anywhere
from bot.ui.app import Interaction
from bot.ui.slash import Option, slash
from cogs.options import Faces, Force


class RestOptions(TypedDict, total=False):
    hit_dice: Annotated[int, Option("Short rest: the most hit dice to spend", within=(0, 100))]
    recover: Annotated[bool, Option("Short rest: also use Arcane Recovery or the like")]
    dice: Faces
    force: Force


class Resting(Cog):
    @slash()
    async def rest(
        self,
        interaction: Interaction,
        kind: Annotated[Literal["short", "long"], Option("An hour, or a night")],
        actor: Annotated[str, Option("Who rests. Default: your character, or for a GM the party", suggest.actors)] = "",
        **options: Unpack[RestOptions],
    ) -> None:
        """Rest, to regain hit points, spell slots and uses"""
        typed = {"kind": kind, **options}

        def act(scene: Scene) -> None:
            if actor or not scene.by_gm:
                carry_out(scene, "rest", typed | ({"actor": actor} if actor else {}))
            else:
                access.enter_dice(scene, options.get("dice"))
                everyone = Rest(
                    kind=kind,
                    hit_dice=options.get("hit_dice", 0),
                    recover=options.get("recover", False),
                    force=options.get("force", False),
                )
                questions.perform(scene, scene.rules.manoeuvres["rest"], everyone)

        await change_anywhere(interaction, actor, act)
