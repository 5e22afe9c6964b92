"""How long an interaction took to arrive, even on a host whose clock is wrong."""

import math
import time

from discord.utils import DISCORD_EPOCH

DRIFT = 0.0002  # seconds a second; more than a working clock gains or loses
MOST_SECONDS = 15 * 60  # an interaction is dead by then, so a greater age says nothing but that a clock is wrong


class Lag:
    def __init__(self) -> None:
        self._least_age = math.inf
        self._at = time.monotonic()

    def of(self, interaction_id: int) -> float:
        """Its age, less that of the quickest interaction so far. That one's age is the clock's error."""
        made = ((interaction_id >> 22) + DISCORD_EPOCH) / 1000
        age, now = time.time() - made, time.monotonic()
        self._least_age, self._at = min(age, self._least_age + DRIFT * (now - self._at)), now
        return min(age - self._least_age, max(0, age)) if age < MOST_SECONDS else 0
