"""/undo and /redo."""

from functools import partial
from typing import Literal

from discord.ext.commands import Cog

from bot.engine.scene import Scene
from bot.ui.app import Interaction
from bot.ui.cards import repost, tell
from bot.ui.message import Message
from bot.ui.panel.place import Place
from bot.ui.respond import caller, commit, current, require_same_turn
from bot.ui.slash import slash
from bot.ui.turn_buttons import with_turn_buttons
from bot.ui.views import on_press


class Undo(Cog):
    @slash()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last command, with its answers. A player: your own"""
        await _reverse(interaction, "undo")

    @slash()
    async def redo(self, interaction: Interaction) -> None:
        """Put back what was undone"""
        await _reverse(interaction, "redo")


@on_press("undo")
async def undo_from_the_panel(interaction: Interaction, where: str) -> None:
    place = Place.read(where)
    require_same_turn(await current(interaction), place.encounter, place.tick)
    await _reverse(interaction, "undo")


async def _reverse(interaction: Interaction, direction: Literal["undo", "redo"]) -> None:
    app, who, origins = interaction.client, caller(interaction), []

    def show(scene: Scene) -> list[Message]:
        origins.append(scene.origin)
        was_open = {(question.revision, question.actor) for question in scene.before.questions}
        reopened = [q for q in scene.fight.questions if (q.revision, q.actor) not in was_open]
        told = tell(scene)
        for message in told:
            message.origin = 0  # or it would be marked along with what it undoes
        messages = [*told, *repost(scene.fight, reopened, gm=scene.fight.is_gm(scene.user))]
        return with_turn_buttons(scene, messages, always=True)

    await commit(interaction, partial(app.service.reverse, who, direction), show)
    app.upkeep.mark(who.channel, origins[-1], is_undone=direction == "undo")
    app.upkeep.follow(interaction, is_urgent=True)
