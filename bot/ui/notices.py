"""Private messages for someone who did not ask. Discord takes these only as follow-ups to that person's commands."""

import time
from collections import deque
from typing import NamedTuple

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from bot.ui.message import Message
from bot.ui.parts import parts_of
from bot.ui.views import UNDELIVERED

TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
MOST_HELD = 5  # for one user in one channel
MOST_SEATS = 2048


class Seat(NamedTuple):
    channel: int
    user: int


class _Token(NamedTuple):
    followup: discord.Webhook
    good_until: float


class Notices:
    def __init__(self) -> None:
        self._tokens: LRUCache[Seat, _Token] = LRUCache(2 * MOST_SEATS)
        self._held: LRUCache[Seat, deque[Message]] = LRUCache(MOST_SEATS)

    def hold(self, seat: Seat, message: Message) -> None:
        held = self._held.setdefault(seat, deque(maxlen=MOST_HELD))
        if (private := replace(message, private=True, replaces=False)) not in held:
            held.append(private)

    async def tell(self, seat: Seat, message: Message) -> None:
        """Now if possible, and otherwise after the user's next answer in that channel."""
        self.hold(seat, message)
        await self._send_held(seat)

    async def answered(self, seat: Seat, followup: discord.Webhook, received: float) -> None:
        """Only for an interaction that has its answer. A follow-up to a public deferral would be public too."""
        self._tokens[seat] = _Token(followup, received + TOKEN_SECONDS)
        if seat in self._held:
            await self._send_held(seat)

    async def _send_held(self, seat: Seat) -> None:
        while (token := self._tokens.get(seat)) and time.monotonic() < token.good_until and seat in self._held:
            message = self._held[seat].popleft()
            if not self._held[seat]:
                del self._held[seat]
            try:
                await token.followup.send(**await parts_of(message), ephemeral=True)
            except UNDELIVERED as error:
                self._tokens.pop(seat, None)
                if not _is_rejected(error):
                    self._held[seat] = deque([message, *self._held.get(seat, ())], maxlen=MOST_HELD)


def _is_rejected(error: Exception) -> bool:
    """Discord would refuse the message itself again, and it would keep the others waiting."""
    return isinstance(error, discord.HTTPException) and error.code in (50035, 200000)
