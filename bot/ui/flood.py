"""Slows a user who sends commands far faster than anyone plays."""

import time

from cachetools import LRUCache

from bot.errors import Refusal

BURST = 2000
PER_SECOND = 50


class FloodGuard:
    def __init__(self) -> None:
        self._rested_at: LRUCache[int, float] = LRUCache(4096)

    def admit(self, user: int) -> None:
        now = time.monotonic()
        rested_at = max(now, self._rested_at.get(user, now)) + 1 / PER_SECOND
        if rested_at - now > BURST / PER_SECOND:
            raise Refusal(
                f"Slow down: that is over {PER_SECOND} commands a second, so this one was not run. Wait, and retry."
            )
        self._rested_at[user] = rested_at
