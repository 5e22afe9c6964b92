"""Buttons on the wire. All that a press needs is in its id, so buttons outlive any restart."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord

from bot.ui.message import Button

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}


def on_press(kind: str) -> Callable[[Handler], Handler]:
    """The handler gets the interaction and the button's values, as strings."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


class Row(discord.ui.View):
    """One row of buttons that nothing waits on: a press finds its handler by the id alone."""

    timeout = None

    def __init__(self, buttons: Sequence[Button]) -> None:
        self._buttons = buttons  # a View's own set-up is all for waiting, and every card would pay for it

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False

    def to_components(self) -> list[dict[str, Any]]:
        buttons = [
            {
                "type": 2,
                "style": b.style.value,
                "label": b.label,
                "custom_id": ":".join(map(str, (b.kind, *b.values))),
            }
            for b in self._buttons
        ]
        return [{"type": 1, "components": buttons}] if buttons else []


async def take_off_pressed(interaction: discord.Interaction[Any]) -> None:
    """Removes a spent button, after the answer. Where that is not permitted it stays, and is refused if pressed."""
    if message := interaction.message:
        others = discord.ui.View.from_message(message)
        for button in others.children:
            if getattr(button, "custom_id", None) == interaction.custom_id:
                others.remove_item(button)
        others.stop()
        with contextlib.suppress(discord.HTTPException):
            await message.edit(view=others)
