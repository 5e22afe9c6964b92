"""A message, before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discord import ButtonStyle, Embed

from bot.model.encounter import Encounter
from bot.ui.text import clip, markdown


class Button(NamedTuple):
    label: str
    kind: str  # which handler gets the press
    values: tuple[object, ...]
    style: ButtonStyle = ButtonStyle.secondary


@dataclass(slots=True)
class Message:
    content: str | None = None
    embed: Embed | None = None
    buttons: Sequence[Button] = ()
    private: bool = False
    pings: Sequence[int] = ()
    file: tuple[str, bytes] | None = None
    map_of: Encounter | None = None  # drawn when it is sent
    replaces: bool = False  # takes the place of the message whose button was pressed


def whisper(text: str) -> Message:
    return Message(clip(markdown(text), 1900), private=True)
