"""A map with creatures on it. Nothing here knows a rule beyond how diagonals count."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from bot.grid.lines import cells, offsets
from bot.grid.walls import Walls, walls_of
from bot.model.battlemap import DIFFICULT, FEET, MAX_SIDE, NEIGHBOURS, WIDTHS, Area, BattleMap, Square, square, width_of
from bot.model.creature import Creature
from bot.model.encounter import Encounter

_WIDEST = max(WIDTHS.values())


class Board:
    """Free to make. With `shows_hidden` off, hidden creatures take up no room, as the players see it."""

    def __init__(self, fight: Encounter, *, diagonals_alternate: bool, shows_hidden: bool = True) -> None:
        self.fight = fight
        self.map = fight.map
        self.diagonals_alternate = diagonals_alternate
        self.shows_hidden = shows_hidden

    @cached_property
    def walls(self) -> Walls:
        return walls_of(self.map)

    @property
    def bare(self) -> "Board":
        """The same map with nobody on it. Equal maps give the same object, so it can be a key of a cache."""
        return _bare(self.map, diagonals_alternate=self.diagonals_alternate)

    def space(self, creature: Creature) -> tuple[Square, int]:
        """Its top left square and its width. A rider or climber shares the space of what carries it."""
        body = self.fight.body(creature)
        return square(body.at or ""), width_of(body.size)

    def takes_room(self, creature: Creature) -> bool:
        """The dead, the absent and the carried take none."""
        is_seen = self.shows_hidden or not creature.hidden
        return bool(creature.at) and is_seen and not (creature.carrier or creature.has("dead") or creature.is_absent)

    @cached_property
    def standing(self) -> dict[Square, list[Creature]]:
        """Who takes up each square."""
        found: dict[Square, list[Creature]] = {}
        for creature in filter(self.takes_room, self.fight.creatures.values()):
            for cell in cells(*self.space(creature)):
                found.setdefault(cell, []).append(creature)
        return found

    def occupants(self, at: Square, width: int, mover: Creature) -> list[tuple[Square, Creature]]:
        """Who else stands in a space."""
        standing = self.standing
        return [(cell, other) for cell in cells(at, width) for other in standing.get(cell, ()) if other.id != mover.id]

    def near(self, creature: Creature, feet: int = FEET) -> list[Creature]:
        """The others within a reach of so many feet of it, with no wall between: the dead and the hidden too."""
        space = self.space(creature)
        close = self._around_about(self.box(*space, span_of(feet)))
        return [other for other in close if other.id != creature.id and self.within(feet, *space, other)]

    def along(self, way: Sequence[Square], mover: Creature) -> list[Creature]:
        """All who could be in the mover's way, and some who are not."""
        (columns, rows), width = zip(*way, strict=True), self.space(mover)[1]
        return self._around_about(Area(range(min(columns), max(columns) + width), range(min(rows), max(rows) + width)))

    def _around_about(self, area: Area) -> list[Creature]:
        names = self.names_about(area)
        return [creature for creature in self.fight.creatures.values() if creature.at in names]

    @staticmethod
    def names_about(area: Area) -> set[str]:
        """The squares from which a creature of the largest size would overlap the area. Comparing names is quick."""
        columns, rows = (slice(max(0, span.start - _WIDEST + 1), span.stop) for span in area)
        return {name for row in _names()[rows] for name in row[columns]}

    def is_difficult(self, x: int, y: int, width: int) -> bool:
        return DIFFICULT in "".join([row[x : x + width] for row in self.map.rows[y : y + width]])

    def is_free(self, at: Square, mover: Creature) -> bool:
        width = width_of(mover.size)
        return not self.walls.within(at, width) and not self.occupants(at, width, mover)

    def nearest_free(self, around: Square, mover: Creature) -> Square | None:
        """Never on the far side of a wall."""
        outward, seen = [around], {around}
        for at in outward:
            if self.is_free(at, mover):
                return at
            for step in (Square(at.x + dx, at.y + dy) for dx, dy in NEIGHBOURS):
                if step not in seen and not self.walls.on_step(at, step, 1):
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

    def box(self, at: Square, width: int, margin: int) -> Area:
        """A space and so many squares on each side of it, as far as the map goes."""
        columns = range(max(0, at.x - margin), min(self.map.width, at.x + width + margin))
        return Area(columns, range(max(0, at.y - margin), min(self.map.height, at.y + width + margin)))

    def around(self, other: Creature, feet: int, width: int) -> list[Square]:
        """Where on the map a space of that width is within a reach of so many feet of it, walls aside."""
        there = self.space(other)
        box = self.box(*there, span_of(feet) + width - 1).spaces(width)
        return [at for at in box if self.spans(feet, *offsets(at, width, *there))]

    def within(self, reach: int, at: Square, width: int, other: Creature) -> bool:
        there = self.space(other)
        return self.spans(reach, *offsets(at, width, *there)) and not self.walls.hides(at, width, *there)


def span_of(reach: int) -> int:
    """In squares. Everyone reaches the squares that touch its own."""
    return min(max(1, reach // FEET), MAX_SIDE)


@lru_cache(maxsize=64)
def _bare(battlemap: BattleMap, *, diagonals_alternate: bool) -> Board:
    return Board(Encounter(map=battlemap), diagonals_alternate=diagonals_alternate)


@cache
def _names() -> list[list[str]]:
    return [[str(Square(x, y)) for x in range(MAX_SIDE)] for y in range(MAX_SIDE)]
