"""The geometry of a map with creatures on it. Nothing here knows a rule beyond how diagonals count."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from bot.model.battlemap import DIFFICULT, FEET, NEIGHBOURS, WALL, Area, Square, square, width_of
from bot.model.creature import Creature
from bot.model.encounter import Encounter


@lru_cache(maxsize=8192)
def _strides(delta: int, length: int, steps: int) -> tuple[int, ...]:
    """How far along one axis a line is after each step. Halves go toward the start, so a mirror changes nothing."""
    sign = 1 if delta > 0 else -1
    return tuple(sign * ((2 * abs(delta) * step + length - 1) // (2 * length)) for step in range(1, steps + 1))


def _ray(start: Square, end: Square, steps: int = 0) -> Iterator[tuple[int, int]]:
    dx, dy = end.x - start.x, end.y - start.y
    length = max(abs(dx), abs(dy))
    steps = length and (steps or length)
    return zip(_strides(dx, length, steps), _strides(dy, length, steps), strict=True)


def line(start: Square, end: Square, steps: int = 0) -> list[Square]:
    """The squares after `start` on the way to `end`, and beyond it if `steps` is more."""
    return [Square(start.x + dx, start.y + dy) for dx, dy in _ray(start, end, steps)]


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

    def space(self, creature: Creature) -> tuple[Square, int]:
        """Its top left square and its width. A rider or climber shares the space of what carries it."""
        body = self.fight.body(creature)
        return square(body.at or ""), width_of(body.size)

    @cached_property
    def _living(self) -> dict[Square, list[Creature]]:
        found: dict[Square, list[Creature]] = {}
        for creature in self.fight.creatures.values():
            if creature.at and not (creature.carrier or creature.has("dead")):
                for cell in cells(square(creature.at), width_of(creature.size)):
                    found.setdefault(cell, []).append(creature)
        return found

    def occupants(self, at: Square, width: int, mover: Creature) -> list[tuple[Square, Creature]]:
        """Who else stands in a space. The dead take up no room."""
        living = self._living
        return [(cell, other) for cell in cells(at, width) for other in living.get(cell, ()) if other.id != mover.id]

    def _find(self, terrain: str, at: Square, width: int) -> Square | None:
        for y in range(at.y, at.y + width):
            for x in range(at.x, at.x + width):
                if self.map.terrain(x, y) == terrain:
                    return Square(x, y)
        return None

    def wall_in(self, at: Square, width: int) -> Square | None:
        return self._find(WALL, at, width)

    def slows(self, at: Square, mover: Creature) -> bool:
        return not mover.ignores_ground and self._find(DIFFICULT, at, width_of(mover.size)) is not None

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
        """Never on the far side of a wall."""
        outward, seen = [around], {around}
        for at in outward:
            if self.is_free(at, mover):
                return at
            for step in (Square(at.x + dx, at.y + dy) for dx, dy in NEIGHBOURS):
                if step not in seen and not self.wall_on_step(at, step, 1):
                    seen.add(step)
                    outward.append(step)
        return None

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

    def around(self, other: Creature, feet: int, width: int) -> list[Square]:
        """Where on the map a space of that width is within a reach of so many feet of it, walls aside."""
        (there, their_width), span = self.space(other), max(1, feet // FEET)
        columns, rows = (
            range(max(0, near - span - width + 1), min(edge, near + their_width + span + width - 1))
            for near, edge in ((there.x, self.map.width), (there.y, self.map.height))
        )
        box = Area(columns, rows).spaces(width)
        if span <= 2 or not self.diagonals_alternate:
            return box
        return [at for at in box if self.spans(feet, *offsets(at, width, there, their_width))]

    def within(self, reach: int, at: Square, width: int, other: Creature) -> bool:
        there = self.space(other)
        return self.spans(reach, *offsets(at, width, *there)) and not self.wall_between(at, width, *there)

    def wall_between(self, at: Square, width: int, other: Square, other_width: int) -> Square | None:
        """A wall that cuts every line from one space to the other, if there is one."""
        found, far_cells = None, cells(other, other_width)
        for mine in cells(at, width):
            for theirs in far_cells:
                if not ((wall := self._wall_along(mine, theirs)) and self._wall_along(theirs, mine)):
                    return None
                found = found or wall
        return found

    def _wall_along(self, start: Square, end: Square) -> Square | None:
        """Sight passes one wall's corner, but not between two that touch."""
        rows = self.map.rows
        left, top = last_x, last_y = start
        for dx, dy in _ray(start, end):
            x, y = left + dx, top + dy
            if rows[y][x] == WALL:
                return Square(x, y)
            if rows[y][last_x] == WALL == rows[last_y][x]:
                return Square(last_x, y)
            last_x, last_y = x, y
        return None
