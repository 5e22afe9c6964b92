"""What a procedure takes as `choice`, so that the panel can list it."""

from collections.abc import Callable, Sequence

from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.model.abilities import Call

Lister = Callable[[Scene, Run, Call], Sequence[str]]
LISTERS: dict[str, Lister] = {}


def choices_for(procedure: str) -> Callable[[Lister], Lister]:
    """The function gives the names, the likeliest first. They may depend on `run.targets`."""

    def register(function: Lister) -> Lister:
        LISTERS[procedure] = function
        return function

    return register
