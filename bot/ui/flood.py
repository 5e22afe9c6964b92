"""Each user's share of the process, counted in the time that their commands take."""

import asyncio
import time
import types
from collections.abc import Awaitable, Generator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.errors import Refusal
from bot.service import pace

BURST_SECONDS = 20.0
SHARE = 0.5  # seconds of work that a user regains each second
LEAST_COST = 0.01  # of any command, for the disk and the requests that it takes
LONG_STEP = 0.002
LONGEST_STEP = 1.0  # anything longer is a stall of the host, and no fault of the user
LONGEST_RUN = 0.02  # of one user's long steps, before other users get the event loop
PAUSE = 0.02

T = TypeVar("T")


@dataclass(slots=True)
class Account:
    rested_at: float = 0
    under_way: int = 0
    run: float = 0
    line: asyncio.Lock = field(default_factory=asyncio.Lock)
    download: asyncio.Lock = field(default_factory=asyncio.Lock)
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)

    def admit(self) -> None:
        if (over := self.rested_at - time.monotonic() + LEAST_COST / SHARE - BURST_SECONDS / SHARE) > 0:
            raise Refusal(
                "Slow down: your commands have had more than their share of Fracas, so this one was not run. "
                f"Retry in {int(over) + 1} s."
            )
        self.charge(LEAST_COST)

    def charge(self, seconds: float) -> None:
        self.rested_at = max(self.rested_at, time.monotonic()) + seconds / SHARE

    async def spend(self, work: Awaitable[T]) -> T:
        """Runs the work at this user's cost. Their costly commands, sent together, leave gaps for other users."""
        self.under_way += 1
        pace.charge.set(self.charge)
        try:
            if self.run > LONGEST_RUN or self.line.locked():
                await self._wait_in_line()
            return await self._metered(work)
        finally:
            self.under_way -= 1
            if not self.under_way:
                self.run = 0

    async def _wait_in_line(self) -> None:
        async with self.line:
            if self.run > LONGEST_RUN:
                await asyncio.sleep(PAUSE)
                self.run = 0

    @types.coroutine
    def _metered(self, work: Awaitable[T]) -> Generator[Any, None, T]:
        """Awaits the work, and times each step between its waits, when nobody else's work can run."""
        steps, spent = work.__await__(), 0.0
        error: BaseException | None = None
        try:
            while True:
                began = time.perf_counter()
                try:
                    awaited = steps.throw(error) if error else steps.send(None)
                except StopIteration as done:
                    return done.value  # type: ignore[no-any-return]
                finally:
                    spent += (step := min(time.perf_counter() - began, LONGEST_STEP))
                    if step > LONG_STEP:
                        self.run += step
                try:
                    error = yield awaited
                except BaseException as thrown:  # a cancellation, which is the work's to handle
                    error = thrown
        finally:
            self.charge(max(0, spent - LEAST_COST))


class FloodGuard:
    def __init__(self) -> None:
        self._accounts: LRUCache[int, Account] = LRUCache(4096)

    def account(self, user: int) -> Account:
        if (account := self._accounts.get(user)) is None:
            account = self._accounts[user] = Account()
        return account

    def admit(self, user: int) -> Account:
        (account := self.account(user)).admit()
        return account
