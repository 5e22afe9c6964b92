"""The geometry of a map with creatures on it. Nothing here knows a rule beyond how diagonals count."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.engine.battlemap import FEET, WALL, Square, square, width_of
from bot.engine.creature import Creature
from bot.engine.encounter import Encounter

NEIGHBOURS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def line(start: Square, end: Square, steps: int | None = None) -> list[Square]:
    """The squares after `start` on the way to `end`, and beyond it if `steps` is more. The same in a mirror."""
    dx, dy = end.x - start.x, end.y - start.y
    length = max(abs(dx), abs(dy))

    def along(delta: int, step: int) -> int:
        whole = (2 * abs(delta) * step + length - 1) // (2 * length)  # halves go toward the start
        return whole if delta > 0 else -whole

    count = length if steps is None or not length else steps
    return [Square(start.x + along(dx, step), start.y + along(dy, step)) for step in range(1, count + 1)]


def cells(at: Square, width: int) -> list[Square]:
    return [at] if width == 1 else [Square(at.x + dx, at.y + dy) for dy in range(width) for dx in range(width)]


def offsets(at: Square, width: int, other: Square, other_width: int) -> tuple[int, int]:
    """Columns and rows between two spaces: 1 if they touch, 0 if they overlap."""
    dx = max(0, other.x - at.x - width + 1, at.x - other.x - other_width + 1)
    dy = max(0, other.y - at.y - width + 1, at.y - other.y - other_width + 1)
    return dx, dy


class Board:
    def __init__(self, fight: Encounter, *, diagonals_alternate: bool) -> None:
        self.fight = fight
        self.map = fight.map
        self.diagonals_alternate = diagonals_alternate
        self._occupants: dict[Square, list[Creature]] | None = None

    def space(self, creature: Creature) -> tuple[Square, int]:
        """Its top left square and its width. A rider or climber shares the space of what carries it."""
        body = self.fight.body(creature)
        return square(body.at or ""), width_of(body.size)

    def occupants(self, at: Square, width: int, mover: Creature) -> list[tuple[Square, Creature]]:
        """Who else stands in a space. The dead take up no room."""
        if self._occupants is None:
            self._occupants = {}
            for creature in self.fight.creatures.values():
                if creature.at and not (creature.carrier or creature.has("dead")):
                    for cell in cells(square(creature.at), width_of(creature.size)):
                        self._occupants.setdefault(cell, []).append(creature)
        found = self._occupants
        return [(cell, other) for cell in cells(at, width) for other in found.get(cell, ()) if other.id != mover.id]

    def wall_in(self, at: Square, width: int) -> Square | None:
        return next((cell for cell in cells(at, width) if self.map.terrain(*cell) == WALL), None)

    def wall_on_step(self, start: Square, end: Square, width: int) -> Square | None:
        """A wall in the space entered, or whose corner a diagonal step would cut."""
        found = self.wall_in(end, width)
        if not found and start.x != end.x and start.y != end.y:
            return self.wall_in(Square(start.x, end.y), width) or self.wall_in(Square(end.x, start.y), width)
        return found

    def is_free(self, at: Square, mover: Creature) -> bool:
        width = width_of(mover.size)
        return not self.wall_in(at, width) and not self.occupants(at, width, mover)

    def nearest_free(self, around: Square, mover: Creature) -> Square | None:
        def outward() -> Iterator[Square]:
            for ring in range(max(self.map.width, self.map.height)):
                span = range(-ring, ring + 1)
                rim = [(dx, dy) for dy in span for dx in (span if abs(dy) == ring else (-ring, ring))]
                for dx, dy in sorted(rim, key=lambda d: abs(d[0]) + abs(d[1])):
                    yield Square(around.x + dx, around.y + dy)

        return next((at for at in outward() if self.is_free(at, mover)), None)

    def feet(self, dx: int, dy: int) -> int:
        dx, dy = abs(dx), abs(dy)
        return FEET * (max(dx, dy) + (min(dx, dy) // 2 if self.diagonals_alternate else 0))

    def length(self, squares: Sequence[Square]) -> int:
        diagonals = sum(a.x != b.x and a.y != b.y for a, b in pairwise(squares))
        return self.feet(len(squares) - 1, diagonals)

    def gap(self, one: Creature, other: Creature) -> int:
        return self.feet(*offsets(*self.space(one), *self.space(other)))

    def spans(self, reach: int, dx: int, dy: int) -> bool:
        """For reach, two squares on the diagonal count as 10 ft in every ruleset."""
        return (FEET * max(dx, dy) if max(dx, dy) <= 2 else self.feet(dx, dy)) <= max(reach, FEET)

    def within(self, reach: int, at: Square, width: int, other: Creature) -> bool:
        there = self.space(other)
        return self.spans(reach, *offsets(at, width, *there)) and not self.wall_between(at, width, *there)

    def wall_between(self, at: Square, width: int, other: Square, other_width: int) -> Square | None:
        """A wall that cuts every line from one space to the other, if there is one."""
        found = None
        for mine in cells(at, width):
            for theirs in cells(other, other_width):
                for start, end in ((mine, theirs), (theirs, mine)):
                    if not (wall := self._wall_along([start, *line(start, end)])):
                        return None
                    found = found or wall
        return found

    def _wall_along(self, squares: list[Square]) -> Square | None:
        terrain = self.map.terrain
        for a, b in pairwise(squares):
            if terrain(*b) == WALL:
                return b
            if terrain(a.x, b.y) == WALL == terrain(b.x, a.y):
                return Square(a.x, b.y)
        return None
