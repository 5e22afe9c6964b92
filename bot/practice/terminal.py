"""Discord messages as text for a terminal."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import takewhile
from operator import eq

import discord

from bot.practice.table import labels

_MARKUP = re.compile(r"\\(.)|\*\*|~~|`|\u200b|\ufe0f")


class Screen:
    def __init__(self, names: Mapping[int, str], width: int) -> None:
        """`names` are those of the people who may be mentioned."""
        self._names, self._width = names, width
        self._shown: dict[int, list[str]] = {}

    def show(self, message: discord.Message) -> str:
        """Discord edits a growing card in place. A terminal cannot, so it gets only what is new."""
        card = [line for embed in message.embeds for line in self._card(embed)]
        before, self._shown[message.id] = self._shown.get(message.id, []), card
        seen = sum(takewhile(bool, map(eq, before, card)))
        new = ["| ...", *card[seen:]] if seen else card
        lines = [*textwrap.wrap(self._plain(message.content), self._width), *new]
        buttons = "  ".join(f"[{label}]" for label in labels(message))
        return "\n".join(filter(None, [*lines, buttons]))

    def _card(self, embed: discord.Embed) -> Iterator[str]:
        for indent, text in _parts(embed):
            for line in self._plain(text).splitlines():
                yield from textwrap.wrap(line, self._width, initial_indent=indent, subsequent_indent=f"{indent}  ")

    def _plain(self, text: str) -> str:
        named = re.sub(r"<@(\d+)>", lambda match: f"@{self._names[int(match[1])]}", text)
        return _MARKUP.sub(lambda match: match[1] or "", named)


def _parts(embed: discord.Embed) -> Iterator[tuple[str, str]]:
    yield "| ", embed.title or ""
    yield "|   ", embed.description or ""
    for field in embed.fields:
        yield "| ", field.name or ""
        yield "|   ", field.value or ""
    yield "| ", embed.footer.text or ""
