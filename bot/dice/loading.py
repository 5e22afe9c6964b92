"""d20 takes 80 ms and 5 MB to load, and most rolls are plain sums. So it is loaded when it is first needed."""

from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Protocol

from bot.dice.results import Roll

if TYPE_CHECKING:
    from bot.dice.rolling import Dice

# Set by work on the event loop that would rather start again than load d20 there.
can_restart: ContextVar[bool] = ContextVar("can_restart", default=False)


class NotLoaded(BaseException):
    """Like a cancellation, it is no error, and must pass any code that catches errors."""


class Elaborate(Protocol):
    def is_dice(self, plain: str) -> bool: ...
    def terms(self, plain: str) -> list[tuple[int, str]]: ...
    def roll(self, dice: "Dice", plain: str, typed: str) -> Roll: ...


@cache
def elaborate() -> Elaborate:
    if can_restart.get():
        raise NotLoaded
    from bot.dice import elaborate

    return elaborate
