"""A change is shown, or it does not stand. Otherwise people retype, and one blow lands twice."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.store.database import StorageError
from bot.ui.app import Interaction
from bot.ui.message import Message
from bot.ui.parts import parts_of
from bot.ui.sending import Answer
from bot.ui.views import UNDELIVERED

log = logging.getLogger(__name__)
TakeBack = Callable[[], Awaitable[bool]]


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
