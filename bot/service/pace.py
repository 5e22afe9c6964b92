"""Running rules without keeping the event loop from other tables."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

from bot.dice.loading import NotLoaded, can_restart, elaborate
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.model.narration import reveal

SLICE_SECONDS = 0.01
BREATH_SECONDS = 0.002  # long enough for a command that has arrived to get going
CROWD = 40
LARGE_MAP_SQUARES = 900
MANY_WATCHERS = 40

T = TypeVar("T")
# Told the processor time that the command in hand has spent away from the event loop.
charge: ContextVar[Callable[[float], None]] = ContextVar("charge", default=lambda _seconds: None)
# Only one, since threads share the interpreter, and each would take its part from the event loop.
_thread = ThreadPoolExecutor(1, "heavy")


class Pace:
    """Runs the steps of one command. A long one, such as a hundred played turns, is done in slices."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._deadline = time.monotonic() + SLICE_SECONDS

    async def run(self, step: Callable[[Scene], T]) -> T:
        if is_heavy(self._scene.fight):
            return await apart(lambda: self._slice(step))
        if time.monotonic() > self._deadline:
            await asyncio.sleep(BREATH_SECONDS)
            self._deadline = time.monotonic() + SLICE_SECONDS
        self._scene.deadline = self._deadline
        return for_caller(step, self._scene)

    def _slice(self, step: Callable[[Scene], T]) -> T:
        self._scene.deadline = time.monotonic() + SLICE_SECONDS
        return for_caller(step, self._scene)


def is_heavy(fight: Encounter) -> bool:
    """Whether a single stage may be long: a search for a way, or a look at everyone for each one's roll."""
    if fight.map.rows:
        return len(fight.order) > CROWD or fight.map.width * fight.map.height > LARGE_MAP_SQUARES
    if len(fight.order) <= CROWD:
        return False
    return fight.watchers is None or any(len(holders) > MANY_WATCHERS for holders in fight.watchers.values())


async def apart(work: Callable[[], T]) -> T:
    """In the thread for heavy work. Getting there and back takes longer than most rules do."""
    spent = 0.0

    def timed() -> T:
        nonlocal spent
        began = time.thread_time()
        try:
            return work()
        finally:
            spent = time.thread_time() - began

    try:
        return await asyncio.get_running_loop().run_in_executor(_thread, timed)
    finally:
        charge.get()(spent)


async def restartable(work: Callable[[], Awaitable[T]]) -> T:
    """For work that rolls or reads dice before it changes anything. If it needs d20, a thread loads that first."""
    token = can_restart.set(True)
    try:
        return await work()
    except NotLoaded:
        await apart(elaborate)
    finally:
        can_restart.reset(token)
    return await work()


def for_caller(run: Callable[[Scene], T], scene: Scene) -> T:
    """A refusal is private, so a GM gets its secrets."""
    try:
        return run(scene)
    except Refusal as refusal:
        raise Refusal(reveal(str(refusal), gm=scene.by_gm)) from None
