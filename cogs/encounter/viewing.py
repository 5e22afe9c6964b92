"""/encounter show and log, and their buttons."""

from typing import Annotated

from bot.engine.access import authorise, named
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.narration import Card
from bot.store.journal import Entry
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.cards import repost
from bot.ui.log import ENTRIES, log_page
from bot.ui.message import Message
from bot.ui.respond import caller, current, look, require_same_fight, send
from bot.ui.sheet import stat_block
from bot.ui.slash import Option, slash
from bot.ui.tracker import tracker
from bot.ui.turn_buttons import is_anyone_up, whose_turn_it_is
from bot.ui.views import on_press

LATEST = 2**62


class Viewing:
    @slash()
    async def show(
        self,
        interaction: Interaction,
        creature: Annotated[str, Option("One creature's stat block, privately", suggest.creatures)] = "",
    ) -> None:
        """Show the tracker, and post open questions and the turn's buttons again"""

        def one(scene: Scene) -> None:
            scene.card = stat_block(scene.fight, named(scene, creature), scene.rules.words)

        def turn_for_all(scene: Scene) -> list[Message]:
            return [whose_turn_it_is(Scene(scene.fight, scene.rules))] if is_anyone_up(scene.fight) else []

        if creature:
            await look(interaction, "anyone", one)
            return
        authorise(fight := await current(interaction), interaction.user.id, "anyone")
        questions = repost(fight, fight.questions, gm=fight.is_gm(interaction.user.id))
        turn = await interaction.client.service.read(caller(interaction), "anyone", turn_for_all)
        message = await send(interaction, tracker(fight), *questions, *turn)
        interaction.client.upkeep.follow(interaction)
        if message:
            await interaction.client.trackers.adopt(interaction, fight, message)

    @slash()
    async def log(self, interaction: Interaction) -> None:
        """Catch up on who did and rolled what"""
        await send(interaction, await _log(interaction, (await current(interaction)).setup.id, LATEST))


async def _log(interaction: Interaction, encounter: int, last: int) -> Message:
    fight, who = await current(interaction), caller(interaction)
    if not encounter or fight.setup.id != encounter:
        raise Refusal("There is no log here for that fight. It is kept until another begins.")
    gm, journal = fight.is_gm(who.user), interaction.client.service.journal
    told: list[tuple[Entry, list[Card]]] = []
    # The GM's private entries must not even take up room on a player's page.
    while len(told) <= ENTRIES and (more := await journal.told(who.channel, encounter, last, ENTRIES + 1)):
        told += [(entry, cards) for entry, cards in more if gm or any(card.audience != "gm" for card in cards)]
        last = more[-1][0].revision - 1
    return log_page(told, gm=gm)


@on_press("log")
async def earlier(interaction: Interaction, encounter: str, last: str) -> None:
    await send(interaction, await _log(interaction, int(encounter), int(last)))


@on_press("page")
async def turn_page(interaction: Interaction, encounter: str, page: str, for_gm: str) -> None:
    def read(scene: Scene) -> Message:
        require_same_fight(scene.fight, encounter)
        if int(for_gm) and not scene.by_gm:
            raise Refusal("Details shows the secret numbers, so it is for the GM.")
        message = tracker(scene.fight, gm=bool(int(for_gm)), page=int(page))
        # Each reader pages through a copy of their own, so the shared tracker stays on the turn.
        message.private, message.replaces = True, bool(interaction.message and interaction.message.flags.ephemeral)
        return message

    await send(interaction, await interaction.client.service.read(caller(interaction), "anyone", read))
