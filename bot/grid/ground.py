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


class Passed(NamedTuple):
    foe: int
    at: str | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """A charge's way to its target."""

    distance: int | None  # None if nobody said
    apart: int | None  # from the target, at the start
    gap: int  # from the target, at the end
    hindrances: Sequence[Hindrance] = ()
    squares: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Passage:
    """The straight way into a foe's space and out the far side."""

    distance: int = 0  # into the foe's space
    beyond: int = 0  # from there to where it stops
    obstacle: str = ""  # as a sentence
    approach: tuple[str, ...] = ()  # from where it stands to the last square before the foe
    onward: tuple[str, ...] = ()  # from the foe's space to the first free square


class MovementRules(Protocol):
    """The part of a ruleset that geometry depends on."""

    creatures_are_difficult: bool
    provokes_within_reach: bool

    def helplessness(self, creature: Creature) -> str: ...

    def lets_through(self, mover: Creature, other: Creature) -> bool: ...


class Ground(Protocol):
    def gap(self, one: Creature, other: Creature) -> int | None: ...

    def out_of_reach(self, actor: Creature, target: Creature, reach: int) -> bool: ...

    def wall_between(self, one: Creature, other: Creature) -> str:
        """The square that blocks sight, if any."""

    def route(self, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]) -> Route:
        """The straightest way to the closest space that reaches, or round an obstacle if `allows` lets it bend."""

    def passage(self, mover: Creature, foe: Creature) -> Passage: ...

    def passed(self, mover: Creature, squares: Sequence[str]) -> list[Passed]:
        """Foes that moving this way provokes."""

    def melees_passed(self, mover: Creature, target: Creature, squares: Sequence[str]) -> list[Passed]:
        """Foes in a melee within 10 ft of the way, other than the one being joined."""

    def facing(self, mover: Creature, squares: Sequence[str], within: int = 0) -> list[int]:
        """Foes in melee range of where the way ends, or `within` so many feet."""

    def sees(self, watcher: Creature, mover: Creature, squares: Sequence[str]) -> bool: ...

    def is_engaged(self, creature: Creature) -> bool: ...

    def is_taken(self, mover: Creature, squares: Sequence[str]) -> bool:
        """Whether someone else stands where the way ends."""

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

    def passage(self, mover: Creature, foe: Creature) -> Passage:
        return Passage()

    def passed(self, mover: Creature, squares: Sequence[str]) -> list[Passed]:
        return []

    def melees_passed(self, mover: Creature, target: Creature, squares: Sequence[str]) -> list[Passed]:
        return []

    def facing(self, mover: Creature, squares: Sequence[str], within: int = 0) -> list[int]:
        return []

    def sees(self, watcher: Creature, mover: Creature, squares: Sequence[str]) -> bool:
        return True

    def is_engaged(self, creature: Creature) -> bool:
        return False

    def is_taken(self, mover: Creature, squares: Sequence[str]) -> bool:
        return False

    def sidestep(self, actor: Creature, target: Creature, reach: int, to: str | None) -> tuple[str, ...] | None:
        return ()

    def backstep(self, actor: Creature, target: Creature) -> tuple[str, ...] | None:
        return ()

    def way_out(self, creature: Creature, mover: Creature, squares: Sequence[str]) -> tuple[str, ...] | None:
        return ()
