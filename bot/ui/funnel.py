"""The one way in for commands, presses and forms, and the one place where their errors end."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import discord

from bot.errors import Refusal
from bot.store.database import StorageError
from bot.ui.app import Interaction
from bot.ui.message import whisper
from bot.ui.sending import Answer
from bot.ui.views import HANDLERS, UNDELIVERED

log = logging.getLogger(__name__)
SAVED = "That was done and saved, but its card could not be shown. /encounter show and /encounter log have it."
SAVED_EARLIER = "An earlier command of yours was carried out, though Discord showed no answer. /encounter log has it."
NOT_DONE = "Discord did not take the answer to that, so the fight is as it was. Try again."
NOT_DONE_EARLIER = "Discord did not take the answer to an earlier command of yours, so it did not change the fight."


async def funnel(interaction: Interaction, work: Callable[..., Awaitable[object]], *values: object) -> None:
    app, task = interaction.client, asyncio.current_task()
    assert task is not None
    answer = interaction.extras["answer"] = Answer(interaction)
    app.working.add(task)
    try:
        try:
            await answer.make_sure_of_discord()
            await app.flood.admit(interaction.user.id).spend(work(interaction, *values))
        except Exception as error:
            await _own_up(interaction, answer, error)
        await answer.finish()
        if interaction.guild_id:  # an app added without its bot user has no other sign of being in a server
            with contextlib.suppress(StorageError):
                await app.service.servers.seen(interaction.guild_id)
    finally:
        answer.stand_down()
        app.working.discard(task)


async def _own_up(interaction: Interaction, answer: Answer, error: Exception) -> None:
    explanation = _explain(error)
    message = whisper(SAVED if answer.is_committed else explanation)
    try:
        await answer.send([message])
    except UNDELIVERED:
        if answer.is_committed or isinstance(error, UNDELIVERED):
            outcome = SAVED_EARLIER if answer.is_committed else NOT_DONE_EARLIER
            interaction.client.notices.hold(answer.seat, whisper(outcome))


def _explain(error: Exception) -> str:
    """Logs what the host should know, and returns what the user should."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, StorageError):
        log.error("The database failed: %s", error)
        cause = f"Fracas could not use its database ({error}), so nothing changed."
        return f"{cause} Try again shortly; if it goes on, tell whoever hosts the bot."
    if isinstance(error, UNDELIVERED):
        cause = str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Discord did not take an answer: %s", cause)
        return NOT_DONE
    log.error("A command failed", exc_info=error)
    return "Sorry, something went wrong inside Fracas. Nothing changed, and the error is logged."


async def unknown(_interaction: Interaction, *_values: object) -> None:
    raise Refusal("This version of Fracas does not know that. Reload Discord, and use /encounter show.")


async def press(interaction: Interaction) -> None:
    """A button, a menu or a form."""
    kind, *values = (interaction.custom_id or "").split(":")
    with interaction.client.upkeep.pressing(interaction):
        await funnel(interaction, HANDLERS.get(kind, unknown), *values, *_entered(interaction.data))


def _entered(data: Any) -> Iterator[str]:  # noqa: ANN401
    """What was picked in a menu, or typed in each field of a form."""
    yield from [data["value"]] if "value" in data else data.get("values", ())
    for part in [data["component"]] if "component" in data else data.get("components", ()):
        yield from _entered(part)
