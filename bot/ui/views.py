"""Buttons and menus on the wire. All that a press needs is in its id, so buttons outlive any restart."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import aiohttp
import discord

from bot.ui.message import Button, Menu, Message
from bot.ui.text import clip

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
MAX_ID = 100
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}
MOST_SPARE = 8  # of each size
_spare_rows: dict[int, list["ReusedRow"]] = {size: [] for size in range(1, 6)}


class ReusedRow(discord.ui.View):
    """One to five buttons, as nearly every card has. Making one takes longer than most rules, so they are reused."""

    def __init__(self, size: int) -> None:
        super().__init__(timeout=None)
        self._buttons = [discord.ui.Button[ReusedRow]() for _ in range(size)]
        for button in self._buttons:
            self.add_item(button)
        self.stop()

    def showing(self, buttons: Sequence[Button]) -> "ReusedRow":
        for item, button in zip(self._buttons, buttons, strict=True):
            _fill_in(item, button)
        return self

    def give_back(self) -> None:
        """Once it has been sent. Until then no other message can be given it."""
        if len(spare := _spare_rows[len(self._buttons)]) < MOST_SPARE:
            spare.append(self)


def borrow_row(message: Message) -> ReusedRow | None:
    """None unless the message has one row of buttons and no menu."""
    buttons = message.buttons
    spare = _spare_rows.get(len(buttons))
    if spare is None or message.menus or any(button.row for button in buttons):
        return None
    return (spare.pop() if spare else ReusedRow(len(buttons))).showing(buttons)


def on_press(kind: str) -> Callable[[Handler], Handler]:
    """The handler gets the interaction, the id's values as strings, and then what a menu or a form was given."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


def view_of(message: Message) -> discord.ui.View:
    """The menus, then the buttons. Nothing waits on them: a press finds its handler by the id alone."""
    view = discord.ui.View(timeout=None)
    items = [*map(_select, message.menus), *map(_button, message.buttons)]
    for item in sorted(items, key=lambda item: item.row is None):  # those that ask for a row get it first
        view.add_item(item)
    view.stop()
    return view


def custom_id(kind: str, values: Sequence[object]) -> str:
    return ":".join(map(str, (kind, *values)))


def _button(button: Button) -> discord.ui.Item[Any]:
    item = discord.ui.Button[Any](row=button.row)
    _fill_in(item, button)
    return item


def _fill_in(item: discord.ui.Button[Any], button: Button) -> None:
    item.label, item.custom_id, item.style = clip(button.label, 80), custom_id(button.kind, button.values), button.style


def _select(menu: Menu) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=value, description=clip(description, 100) or None)
        for label, value, description in menu.entries
    ]
    return discord.ui.Select(
        placeholder=clip(menu.placeholder, 150),
        options=options,
        max_values=min(menu.most, len(options)),
        custom_id=custom_id(menu.kind, menu.values),
        row=menu.row,
    )


def buttons_on(message: discord.Message) -> list[Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    found = (child for row in rows for child in row.children if isinstance(child, discord.Button))
    parts = ((button, (button.custom_id or "").split(":")) for button in found)
    return [Button(button.label or "", kind, tuple(values), button.style) for button, (kind, *values) in parts]


async def take_off_pressed(interaction: discord.Interaction[Any]) -> None:
    """Removes a spent button, after the answer. Where that fails it stays, and is refused if pressed."""
    if message := interaction.message:
        others = discord.ui.View.from_message(message)
        for button in others.children:
            if getattr(button, "custom_id", None) == interaction.custom_id:
                others.remove_item(button)
        others.stop()
        with contextlib.suppress(*UNDELIVERED):
            await message.edit(view=others)
