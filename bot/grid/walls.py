"""What the walls of a map stop: standing, stepping and sight."""

from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain, pairwise, product

from bot.grid.lines import cells, line
from bot.model.battlemap import MAX_SIDE, WALL, BattleMap, Square

# Sight is judged on ints with a bit for each square, row by row, since a huge creature among hundreds has thousands of
# lines to trace. Two further layers mark the corners that are closed to a line that falls to the right, or rises.
_ROW = MAX_SIDE + 1
_FALLING, _RISING = _ROW * _ROW, 2 * _ROW * _ROW
_FEW_LINES = 2  # by width: tracing so few is quicker than looking for a wall that cuts them all


class Walls:
    def __init__(self, battlemap: BattleMap) -> None:
        self._map = battlemap
        self._width, self._height = battlemap.width, battlemap.height
        self._columns = [*map("".join, zip(*battlemap.rows, strict=True))]
        self._narrow: dict[tuple[Square, int], bool] = {}
        # How many walls lie above and left of each corner, so that any rectangle is counted at once.
        self._sums = [[0] * (self._width + 1)]
        for row in battlemap.rows:
            in_row = accumulate((mark == WALL for mark in row), initial=0)
            self._sums.append([above + here for above, here in zip(self._sums[-1], in_row, strict=True)])

    def is_open(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether a rectangle, which stops before `right` and `bottom`, is on the map and holds no wall."""
        if left < 0 or top < 0 or right > self._width or bottom > self._height:
            return False
        upper, lower = self._sums[top], self._sums[bottom]
        return lower[right] - lower[left] == upper[right] - upper[left]

    def _is_sealed(self, at: Square, width: int, other: Square, other_width: int) -> bool:
        """Whether one straight wall runs right across the ground between two spaces."""
        columns = slice(min(at.x, other.x), max(at.x + width, other.x + other_width))
        rows = slice(min(at.y, other.y), max(at.y + width, other.y + other_width))
        across = self._map.rows[min(at.y + width, other.y + other_width) : max(at.y, other.y)]
        down = self._columns[min(at.x + width, other.x + other_width) : max(at.x, other.x)]
        strips = chain((row[columns] for row in across), (column[rows] for column in down))
        return any(not strip.strip(WALL) for strip in strips)

    def within(self, at: Square, width: int) -> Square | None:
        """The first wall in a space. Beyond the edge is wall."""
        if self.is_open(at.x, at.y, at.x + width, at.y + width):
            return None
        return next(cell for cell in cells(at, width) if self._map.terrain(*cell) == WALL)

    def is_gap(self, at: Square, width: int) -> bool:
        """Whether a creature that is too wide for a space could stay squeezed into it.

        A body one square narrower must fit at the top left, and the space must hold a square that no whole body could
        stand on. So a door or a corridor is a gap, and the side of a wall or a pillar is not.
        """
        x, y = at
        if width == 1 or not self._map.holds(Square(x + width - 1, y + width - 1)):
            return False
        fits = self.is_open(x, y, x + width - 1, y + width - 1)
        return fits and any(self._is_narrow(cell, width) for cell in cells(at, width))

    def _is_narrow(self, cell: Square, width: int) -> bool:
        if (known := self._narrow.get((cell, width))) is None:
            spaces = product(range(cell.x - width + 1, cell.x + 1), range(cell.y - width + 1, cell.y + 1))
            is_floor = self._map.terrain(*cell) != WALL
            known = is_floor and not any(self.is_open(x, y, x + width, y + width) for x, y in spaces)
            self._narrow[cell, width] = known
        return known

    def on_step(self, start: Square, end: Square, width: int) -> Square | None:
        """A wall in the space entered, or whose corner a diagonal step would cut."""
        found = self.within(end, width)
        if not found and start.x != end.x and start.y != end.y:
            return self.within(Square(start.x, end.y), width) or self.within(Square(end.x, start.y), width)
        return found

    def hides(self, at: Square, width: int, other: Square, other_width: int) -> bool:
        """Whether walls cut every line from one space to the other."""
        right, bottom = max(at.x + width, other.x + other_width), max(at.y + width, other.y + other_width)
        if self.is_open(min(at.x, other.x), min(at.y, other.y), right, bottom):
            return False
        if width * other_width > _FEW_LINES and self._is_sealed(at, width, other, other_width):
            return True
        screens = self._screens
        for (x, y), (to_x, to_y) in product(self._outline(at, width), self._outline(other, other_width)):
            near = screens >> (min(to_y, y)) * _ROW + (min(to_x, x))
            if not (near & _sight_line(to_x - x, to_y - y) and near & _sight_line(x - to_x, y - to_y)):
                return False
        return True

    def between(self, at: Square, width: int, other: Square, other_width: int) -> Square | None:
        """One of the walls that hide one space from the other, if any do."""
        if not self.hides(at, width, other, other_width):
            return None
        start = self._outline(at, width)[0]
        way = line(start, self._outline(other, other_width)[0])
        met = (self.within(step, 1) for step in way)
        return next(filter(None, chain(met, (self.on_step(a, b, 1) for a, b in pairwise([start, *way])))))

    @cached_property
    def _screens(self) -> int:
        """What stops sight, which passes one wall's corner but not between two that touch."""
        marks = "".join(row.ljust(_ROW) for row in self._map.rows)
        walls = int("".join("1" if mark == WALL else "0" for mark in reversed(marks)), 2)
        return walls | (walls >> 1 & walls >> _ROW) << _FALLING | (walls & walls >> _ROW + 1) << _RISING

    def _outline(self, at: Square, width: int) -> list[Square]:
        """A squeezing creature is not in the walls that its space takes in."""
        if width == 1 or self.is_open(at.x, at.y, at.x + width, at.y + width):
            return _rim(at, width)
        return [cell for cell in _rim(at, width) if self._map.terrain(*cell) != WALL] or _rim(at, width)


@cache
def _sight_line(dx: int, dy: int) -> int:
    """The bits that would stop a line, counted from the top left of the rectangle that it crosses."""
    start = Square(max(0, -dx), max(0, -dy))
    bits = 0
    for a, b in pairwise([start, *line(start, Square(start.x + dx, start.y + dy))]):
        bits |= 1 << b.y * _ROW + b.x
        if a.x != b.x and a.y != b.y:
            bits |= 1 << min(a.y, b.y) * _ROW + min(a.x, b.x) + (_FALLING if dx * dy > 0 else _RISING)
    return bits


@lru_cache(maxsize=4096)
def _rim(at: Square, width: int) -> list[Square]:
    """A space's outer squares, through which any line from its inner ones passes."""
    return [cell for cell in cells(at, width) if {cell.x - at.x, cell.y - at.y} & {0, width - 1}]


@lru_cache(maxsize=64)
def walls_of(battlemap: BattleMap) -> Walls:
    return Walls(battlemap)
