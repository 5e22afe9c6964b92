"""The buttons on a card, and /standing answers to them."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.engine import questions
from bot.engine.access import actor_for, require_chooser
from bot.engine.scene import Scene
from bot.engine.standing_answers import ANSWERS, set_standing
from bot.errors import Refusal
from bot.model.encounter import Question
from bot.model.narration import Card
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.cards import private_card, tell_answer
from bot.ui.gathering import gather, is_gathered
from bot.ui.message import Message
from bot.ui.respond import caller, change, current, require_same_fight, send
from bot.ui.slash import Option, slash
from bot.ui.views import on_press
from cogs.options import Actor


class Standing(Cog):
    @slash()
    async def standing(
        self,
        interaction: Interaction,
        answer: Annotated[str, Option("What Fracas answers for you from now on", choices=ANSWERS)],
        actor: Actor | None = None,
        ability: Annotated[str, Option("Answer for this one reaction or option only", suggest.options_asked)] = "",
    ) -> None:
        """Answer a kind of question once for the whole fight, so nobody waits on you"""
        await change(interaction, "table", lambda scene: set_standing(scene, actor_for(scene, actor), answer, ability))


@on_press("answer")
async def answer(interaction: Interaction, encounter: str, revision: str, actor: str, key: str) -> None:
    answered: list[Question] = []

    def act(scene: Scene) -> None:
        require_same_fight(scene.fight, encounter)
        asked = (q for q in scene.fight.questions if (q.actor, q.revision) == (int(actor), int(revision)))
        question = next(asked, None)
        if question is None or all(c.key != key for c in question.choices):
            raise Refusal(
                "That question was already answered, cancelled or undone. /encounter show posts any still open."
            )
        require_chooser(scene, question)
        answered.append(question)
        questions.answer(scene, question, key)

    def show(scene: Scene) -> list[Message]:
        is_private = bool(interaction.message and interaction.message.flags.ephemeral)
        return tell_answer(scene, answered[-1], pressed_privately=is_private and scene.by_gm)

    await change(interaction, "anyone", act, show)


def _stored(cards: list[Card], index: str) -> Card:
    """`index` is a card's, or the first and last of a gathered run."""
    first, _, last = index.partition("-")
    return gather([*filter(is_gathered, cards[int(first) : int(last) + 1])]) if last else cards[int(first)]


@on_press("details")
async def details(interaction: Interaction, encounter: str, revision: str, index: str, is_whole: str) -> None:
    fight, who = await current(interaction), caller(interaction)
    require_same_fight(fight, encounter)
    if int(is_whole) and not fight.is_gm(who.user):
        raise Refusal("Details shows the secret numbers behind this card, so it is for the GM.")
    if index.startswith("-"):
        card = (question := fight.question_of(-int(index))) and question.revision == int(revision) and question.card
    else:
        told = await interaction.client.service.journal.told(who.channel, fight.setup.id, int(revision), 1)
        card = bool(told) and told[0][0].revision == int(revision) and _stored(told[0][1], index)
    if not card:
        raise Refusal("That card is no longer kept. /encounter log has the recent ones.")
    await send(interaction, private_card(card, gm=fight.is_gm(who.user)))
