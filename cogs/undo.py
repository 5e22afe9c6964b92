"""/undo and /redo."""

from functools import partial
from typing import Literal

from discord.ext.commands import Cog

from bot.engine.scene import Scene
from bot.ui.app import Interaction
from bot.ui.cards import repost, tell
from bot.ui.message import Message
from bot.ui.respond import caller, commit, current
from bot.ui.slash import slash


class Undo(Cog):
    @slash()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last command, with its answers. A player: your own"""
        await _reverse(interaction, "undo")

    @slash()
    async def redo(self, interaction: Interaction) -> None:
        """Put back what was undone"""
        await _reverse(interaction, "redo")


async def _reverse(interaction: Interaction, direction: Literal["undo", "redo"]) -> None:
    was_open = {(question.revision, question.actor) for question in (await current(interaction)).questions}

    def show(scene: Scene) -> list[Message]:
        reopened = [q for q in scene.fight.questions if (q.revision, q.actor) not in was_open]
        return [*tell(scene), *repost(scene.fight, reopened, gm=scene.fight.is_gm(scene.user))]

    await commit(interaction, partial(interaction.client.service.reverse, caller(interaction), direction), show)
