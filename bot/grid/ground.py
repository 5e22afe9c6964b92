"""The facts about the ground that manoeuvres ask for. Typed options answer here; `map_ground` answers from a map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from bot.model.creature import Creature

Path = Literal[
    "clear", "bent", "difficult", "blocked", "upstairs", "downstairs", "through-ally", "through-helpless", "unseen"
]


class Hindrance(NamedTuple):
    path: Path
    at: str = ""
    creature: Creature | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """A charge's way to its target."""

    distance: int | None  # None if nobody said
    apart: int | None  # from the target, at the start
    gap: int  # from the target, at the end
    hindrances: Sequence[Hindrance] = ()
    squares: tuple[str, ...] = ()


class MovementRules(Protocol):
    """The part of a ruleset that geometry depends on."""

    creatures_are_difficult: bool
    provokes_within_reach: bool
    crawl: int | None

    def helplessness(self, creature: Creature) -> str: ...

    def lets_through(self, mover: Creature, other: Creature) -> bool: ...


class Ground(Protocol):
    def gap(self, one: Creature, other: Creature) -> int | None: ...

    def out_of_reach(self, actor: Creature, target: Creature, reach: int) -> bool: ...

    def wall_between(self, one: Creature, other: Creature) -> str:
        """The square that blocks sight, if any."""

    def route(self, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]) -> Route:
        """The straightest way to the closest space that reaches, or round an obstacle if `allows` lets it bend."""

    def sidestep(self, actor: Creature, target: Creature, reach: int, to: str | None) -> tuple[str, ...] | None:
        """A 5 ft step to the side that stays in reach; None if there is no room for one."""

    def backstep(self, actor: Creature, target: Creature) -> tuple[str, ...] | None:
        """A 5 ft step straight away; None if there is no room."""

    def way_out(self, creature: Creature, mover: Creature, squares: Sequence[str]) -> tuple[str, ...] | None:
        """A 5 ft step off another's way; None if there is no room."""


@dataclass(frozen=True, slots=True)
class Declared:
    """Off a map, the ground is what the player says, and otherwise no obstacle."""

    distance: int | None = None
    path: Path = "clear"

    def gap(self, one: Creature, other: Creature) -> int | None:
        return None

    def out_of_reach(self, actor: Creature, target: Creature, reach: int) -> bool:
        return False

    def wall_between(self, one: Creature, other: Creature) -> str:
        return ""

    def route(self, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]) -> Route:
        return Route(self.distance, self.distance, reach, () if self.path == "clear" else (Hindrance(self.path),))

    def sidestep(self, actor: Creature, target: Creature, reach: int, to: str | None) -> tuple[str, ...] | None:
        return ()

    def backstep(self, actor: Creature, target: Creature) -> tuple[str, ...] | None:
        return ()

    def way_out(self, creature: Creature, mover: Creature, squares: Sequence[str]) -> tuple[str, ...] | None:
        return ()
