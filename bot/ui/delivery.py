"""A change is shown, or it does not stand. Otherwise people retype, and one blow lands twice."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from bot.store.database import StorageError
from bot.ui.app import App, Interaction
from bot.ui.log import log_page
from bot.ui.message import Message
from bot.ui.notices import Seat
from bot.ui.parts import parts_of
from bot.ui.sending import Answer
from bot.ui.views import UNDELIVERED

log = logging.getLogger(__name__)
TakeBack = Callable[[], Awaitable[bool]]
CATCH_UP_SECONDS = 5  # a start waits no longer than this to tell of what a crash hid
INTERRUPTED = (
    "Fracas was restarted as it answered. What follows was carried out, so do not type it again. "
    "/encounter show has the fight, with any open question."
)


async def show_or_take_back(interaction: Interaction, messages: Sequence[Message], take_back: TakeBack) -> None:
    """Raises what went wrong, unless the table has seen the change some other way."""
    answer: Answer = interaction.extras["answer"]
    answer.is_committed = True
    unsent, is_told = answer.own(messages), False
    try:
        while unsent:
            await answer.send_one(unsent[0])
            is_told |= not unsent.pop(0).private
    except Exception as error:
        if not is_told and await _is_taken_back(answer, take_back):
            raise
        log.warning("An answer goes to the channel, since its change stands: %s", type(error).__name__)
        if not await _post(interaction, answer, unsent):
            # The changes that were in the way may have been taken back by now.
            if not is_told:
                await _is_taken_back(answer, take_back)
            raise
    finally:
        if answer.is_committed:
            await answer.tell_others(messages)


async def _is_taken_back(answer: Answer, take_back: TakeBack) -> bool:
    try:
        answer.is_committed = not await take_back()
    except StorageError as error:
        log.error("A change that nobody saw could not be taken back: %s", error)
    return not answer.is_committed


async def _post(interaction: Interaction, answer: Answer, messages: Sequence[Message]) -> bool:
    """As ordinary messages, which need no interaction. Private ones wait for the user's next command."""
    app = interaction.client
    try:
        for message in messages:
            if not message.private:
                await app.get_partial_messageable(answer.seat.channel).send(**await parts_of(message))
    except UNDELIVERED:
        return False
    for message in messages:
        if message.private:
            app.notices.hold(answer.seat, message)
    return True


async def show_what_a_crash_hid(app: App) -> None:
    """Before any command is taken. Such a change stands, since Discord may have shown its answer after all."""
    with app.unshown.left_over() as revisions, contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CATCH_UP_SECONDS):
            await asyncio.gather(*(_show_late(app, *each) for each in revisions.items()))


async def _show_late(app: App, channel: int, revisions: Sequence[int]) -> None:
    """Whoever made a change that the channel is not shown is told after their next command."""
    try:
        told = [(way.entry, way.cards) for way in await app.service.journal.ways_back(channel, revisions)]
        fight = await app.service.current(channel)
    except StorageError as error:
        log.error("Changes that nobody saw could not be read: %s", error)
        return
    public = [(entry, cards) for entry, cards in told if any(card.audience != "gm" for card in cards)]
    try:
        if public:
            message = replace(log_page(public, gm=False), content=INTERRUPTED, private=False)
            await app.get_partial_messageable(channel).send(**await parts_of(message))
            told = [change for change in told if change not in public]
    except UNDELIVERED as error:
        log.warning("Changes that nobody saw could not be posted: %s", type(error).__name__)
    finally:
        for user in {entry.user for entry, _ in told}:
            page = log_page([change for change in told if change[0].user == user], gm=fight.is_gm(user))
            app.notices.hold(Seat(channel, user), replace(page, content=INTERRUPTED))
