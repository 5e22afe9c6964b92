"""A message, before it is sent."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, Embed
from msgspec import Struct

from bot.model.encounter import Encounter
from bot.ui.text import clip, markdown


class Button(NamedTuple):
    label: str
    kind: str  # which handler gets the press
    values: tuple[object, ...]
    style: ButtonStyle = ButtonStyle.secondary
    row: int | None = None  # from 0 to 4; by default the first with room


class Entry(NamedTuple):
    label: str
    value: str
    description: str = ""


class Menu(NamedTuple):
    """Its handler gets `values`, and then the value of each entry picked."""

    placeholder: str
    kind: str
    values: tuple[object, ...]
    entries: Sequence[Entry]  # from 1 to 25
    most: int = 1  # how many may be picked
    row: int | None = None


class Message(Struct):
    content: str | None = None
    embed: Embed | None = None
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()  # of a message's five rows, a menu takes one, and so do five buttons
    private: bool = False
    only_for: int = 0  # a user who is told this privately, as soon as Discord allows, whoever caused it
    pings: Sequence[int] = ()
    file: tuple[str, bytes] | None = None
    map_of: Encounter | None = None  # drawn when it is sent
    replaces: bool = False  # takes the place of the message whose button was pressed
    origin: int = 0  # the command that it tells of, so that it can be marked if that is undone
    panel_of: tuple[int, int] | None = None  # the fight and the tick, if it is a panel; it closes with that turn


def whisper(text: str) -> Message:
    return Message(clip(markdown(text), 1900), private=True)
