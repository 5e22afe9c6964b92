"""The one way in for commands, presses and forms, and the one place where their errors end."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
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


async def funnel(interaction: Interaction, work: Callable[..., Awaitable[object]], *values: object) -> None:
    app, task = interaction.client, asyncio.current_task()
    assert task is not None
    answer = interaction.extras["answer"] = Answer(interaction)
    app.working.add(task)
    try:
        app.flood.admit(interaction.user.id)
        await work(interaction, *values)
    except Exception as error:
        explanation = _explain(error)
        with contextlib.suppress(*UNDELIVERED):
            await answer.send([whisper(SAVED if answer.is_committed else explanation)])
    finally:
        answer.stand_down()
        app.working.discard(task)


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
        return "Discord did not respond properly. Check with /encounter show, then try again."
    log.error("A command failed", exc_info=error)
    return "Sorry, something went wrong inside Fracas. Nothing changed, and the error is logged."


async def unknown(_interaction: Interaction, *_values: object) -> None:
    raise Refusal("This version of Fracas does not know that. Reload Discord, and use /encounter show.")


async def press(interaction: Interaction) -> None:
    data: Any = interaction.data
    kind, *values = (interaction.custom_id or "").split(":")
    await funnel(interaction, HANDLERS.get(kind, unknown), *values, *data.get("values", ()))
