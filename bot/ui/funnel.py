"""The one way in for commands, presses and forms, and the one place where their errors end."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.errors import Refusal
from bot.store.database import StorageError
from bot.ui.app import Interaction
from bot.ui.message import whisper
from bot.ui.sending import Answer
from bot.ui.views import HANDLERS, PREFIX

log = logging.getLogger(__name__)
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
SAVED = "That was done and saved, but its card could not be shown. /encounter show and /encounter log have it."


async def funnel(interaction: Interaction, work: Callable[..., Awaitable[object]], *values: object) -> None:
    app, task = interaction.client, asyncio.current_task()
    assert task is not None
    answer = interaction.extras["answer"] = Answer(interaction)
    app.working.add(task)
    try:
        try:
            app.flood.admit(interaction.user.id)
            await work(interaction, *values)
        except Exception as error:
            if text := _explain(error, is_committed=answer.is_committed):
                with contextlib.suppress(*UNDELIVERED):
                    await answer.send([whisper(text)])
    finally:
        answer.stand_down()
        app.working.discard(task)


def _explain(error: Exception, *, is_committed: bool) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, StorageError):
        log.error("The database failed: %s", error)
        cause = f"Fracas could not use its database ({error}), so nothing changed."
        return SAVED if is_committed else f"{cause} Try again shortly; if it goes on, tell whoever hosts the bot."
    if isinstance(error, UNDELIVERED):
        log.warning(
            "Discord did not take an answer: %s",
            error if isinstance(error, discord.HTTPException) else type(error).__name__,
        )
        return (
            SAVED if is_committed else "Discord did not respond properly. Check with /encounter show, then try again."
        )
    log.error("A command failed", exc_info=error)
    return (
        SAVED
        if is_committed
        else "Sorry, something went wrong inside Fracas. Nothing changed, and the error is logged."
    )


async def unknown(_interaction: Interaction, *_values: object) -> None:
    raise Refusal("This version of Fracas does not know that. Reload Discord, and use /encounter show.")


class Press(discord.ui.DynamicItem[discord.ui.Button[Any]], template=rf"(?s){PREFIX}:(?P<kind>\w+):(?P<values>.*)"):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self._match = match

    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction[Any], _item: object, match: re.Match[str]
    ) -> "Press":
        return cls(match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await funnel(interaction, HANDLERS.get(self._match["kind"], unknown), *self._match["values"].split(":"))
