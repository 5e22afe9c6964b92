"""Playing one step of a benchmark on a watched bot, and timing it.

A step is a command; or `[kind]` or `[kind: label]`, to press the newest button or menu entry of that kind; or `<form>`,
to paste a stat block into the form that the step before opened. A command that ends in `…` asks for suggestions.
"""

import asyncio
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import accepted
from tests.wire.limits import Json
from tests.wire.messages import Exchange, Message
from tests.wire.table import Table, until

WATCHED_BOT = [sys.executable, str(Path(__file__).with_name("watched_bot.py")), "run"]
STAT_BLOCK = Path(__file__).with_name("brute.txt")
PATIENCE_S = 300  # Play all may have 499 turns to play
FORM, SUGGEST = "<form>", "…"
# The right answers that are plain private text, as a refusal is.
PLAIN_ANSWERS = ("Kept", "Removed", "Saved", "goes on", "Replaced", "is deleted", "share", "default rules")


class Timing(NamedTuple):
    wait: float  # from the gateway event to the first message of the answer
    hold: float  # the longest that the event loop was kept from other tables
    busy: float  # the same in the loop's own processor time, which is steady on a busy machine


class Seat:
    """A GM, with a server and a channel of their own."""

    def __init__(self, table: Table, channel: str) -> None:
        self.table, self.channel, self.user = table, channel, f"gm{channel}"
        self._last = Exchange(channel)
        table.discord.guild_of[channel] = channel

    async def play(self, steps: Sequence[str]) -> None:
        for step in steps:
            await self._take(step)

    async def timed(self, step: str) -> Timing:
        """The hold takes in the work that follows the answer."""
        await self.ready_for(step)
        await self.table.settle()
        began = time.perf_counter()
        await self._take(step)
        await self.table.settle()
        notes = self.table.folder / "holds.txt"
        holds = [[*map(float, line.split())] for line in notes.read_text().splitlines()]
        notes.write_text("")
        during = [(held, busy) for ended, held, busy in holds if ended > began] or [(0, 0)]
        return Timing(self._last.seconds, *map(max, zip(*during, strict=True)))

    async def ready_for(self, step: str) -> None:
        if step.startswith("["):
            await until(lambda: self._button(step), what=f"the button {step}")

    async def _take(self, step: str) -> None:
        exchange = await self._send(step)
        if rest := re.search(r"Slow down.* in (\d+) s", exchange.text):  # Play all can use up a user's share
            await asyncio.sleep(int(rest[1]))
            exchange = await self._send(step)
        is_plain = any(words in exchange.text for words in PLAIN_ANSWERS)
        self._last = exchange if is_plain else accepted(exchange, step)

    async def _send(self, step: str) -> Exchange:
        await self.ready_for(step)
        if step == FORM:
            return await self.table.submit(self.user, self._last, await asyncio.to_thread(STAT_BLOCK.read_text))
        if step.startswith("[") and (found := self._button(step)):
            exchange = await self.table.press(self.user, *found, waits=False)
        else:
            line = step.removesuffix(SUGGEST)
            exchange = await self.table.type(self.user, line, self.channel, complete=line != step, waits=False)
        await asyncio.wait_for(exchange.answered.wait(), PATIENCE_S)
        return exchange

    def _button(self, step: str) -> tuple[Message, Json] | None:
        kind, _, label = step.strip("[]").partition(": ")
        messages = (each for each in reversed(self.table.discord.messages.values()) if each.channel_id == self.channel)
        buttons = ((message, button) for message in messages for button in message.buttons)
        of_kind = ((message, button) for message, button in buttons if button["custom_id"].split(":")[0] == kind)
        return next(((message, button) for message, button in of_kind if button["label"].startswith(label)), None)
