"""What the walls of a map stop: standing, stepping and sight."""

from functools import lru_cache
from itertools import accumulate, product

from bot.grid.lines import cells, ray
from bot.model.battlemap import WALL, BattleMap, Square


class Walls:
    def __init__(self, battlemap: BattleMap) -> None:
        self._map = battlemap
        self._width, self._height = battlemap.width, battlemap.height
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

    def within(self, at: Square, width: int) -> Square | None:
        """The first wall in a space. Beyond the edge is wall."""
        if self.is_open(at.x, at.y, at.x + width, at.y + width):
            return None
        return next(cell for cell in cells(at, width) if self._map.terrain(*cell) == WALL)

    def on_step(self, start: Square, end: Square, width: int) -> Square | None:
        """A wall in the space entered, or whose corner a diagonal step would cut."""
        found = self.within(end, width)
        if not found and start.x != end.x and start.y != end.y:
            return self.within(Square(start.x, end.y), width) or self.within(Square(end.x, start.y), width)
        return found

    def between(self, at: Square, width: int, other: Square, other_width: int) -> Square | None:
        """A wall that cuts every line from one space to the other, if there is one."""
        right, bottom = max(at.x + width, other.x + other_width), max(at.y + width, other.y + other_width)
        if self.is_open(min(at.x, other.x), min(at.y, other.y), right, bottom):
            return None
        found = None
        for mine, theirs in product(_rim(at, width), _rim(other, other_width)):
            if not ((wall := self._along(mine, theirs)) and self._along(theirs, mine)):
                return None
            found = found or wall
        return found

    def _along(self, start: Square, end: Square) -> Square | None:
        """Sight passes one wall's corner, but not between two that touch."""
        rows = self._map.rows
        left, top = last_x, last_y = start
        for dx, dy in ray(start, end):
            x, y = left + dx, top + dy
            if rows[y][x] == WALL:
                return Square(x, y)
            if rows[y][last_x] == WALL == rows[last_y][x]:
                return Square(last_x, y)
            last_x, last_y = x, y
        return None


@lru_cache(maxsize=4096)
def _rim(at: Square, width: int) -> list[Square]:
    """A space's outer squares, through which any line from its inner ones passes."""
    return [cell for cell in cells(at, width) if {cell.x - at.x, cell.y - at.y} & {0, width - 1}]


@lru_cache(maxsize=64)
def walls_of(battlemap: BattleMap) -> Walls:
    return Walls(battlemap)
