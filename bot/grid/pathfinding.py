"""The shortest legal ways from where a creature stands."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.grid.crowd import Crowd
from bot.grid.footing import ROOMY, Footing, Spot
from bot.model.battlemap import NEIGHBOURS, Area, Square
from bot.model.creature import Creature


class Reached(NamedTuple):
    at: Square
    halves: int  # the cost, in half squares
    provoked: int  # how many chances to strike the way gives, walls aside


class Ways:
    """Of equally short ways it takes the least provoking, then the straightest."""

    def __init__(
        self, footing: Footing, foes: Sequence[Creature], may_step: Callable[[Spot, Spot], bool] | None = None
    ) -> None:
        self.footing = footing
        self._threats = Crowd.reaching(footing.board, foes)
        self._may_step = may_step
        self._came_from: dict[Spot, Spot] = {}

    def to(self, goal: Square) -> list[Square] | None:
        least_left = self._least_to(Area(range(goal.x, goal.x + 1), range(goal.y, goal.y + 1)))
        return self.traced(goal) if any(at == goal for at, _, _ in self._search(least_left)) else None

    def _least_to(self, goal: Area) -> Callable[[int, int], int]:
        left, right, top, bottom = goal.columns[0], goal.columns[-1], goal.rows[0], goal.rows[-1]
        diagonal = self.footing.diagonal

        def least_left(x: int, y: int) -> int:
            dx, dy = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
            return 2 * abs(dx - dy) + diagonal * min(dx, dy)

        return least_left

    def outward(self, toward: Area | None = None) -> Iterator[Reached]:
        """Each square on which it could stop, beginning with its own. The cheapest first, or cheapest on the way."""
        for at, halves, provoked in self._search(self._least_to(toward) if toward else lambda _x, _y: 0):
            if self.footing.may_stop(at) or not halves:
                yield Reached(Square(*at), halves, provoked)

    def traced(self, goal: Spot) -> list[Square]:
        """The way to a square that the last search reached."""
        way = [goal]
        while way[-1] in self._came_from:
            way.append(self._came_from[way[-1]])
        return [Square(*at) for at in reversed(way)]

    def _search(self, least_left: Callable[[int, int], int]) -> Iterator[tuple[Spot, int, int]]:
        footing, may_step, threats = self.footing, self._may_step, self._threats
        tread, width, every_square_provokes = footing.tread, footing.width, footing.rules.provokes_within_reach
        came_from = self._came_from = {}
        best: dict[Spot, tuple[int, int, int]] = {}
        frontier: list[tuple[int, int, int, int, Spot]] = [(0, 0, 0, 0, footing.start)]
        done: set[Spot] = set()
        while frontier:
            _, provoked, bends, cost, at = heapq.heappop(frontier)
            if at in done:
                continue
            done.add(at)
            yield at, cost, provoked
            x, y = at
            threatened = threats.at(x, y, width)
            for dx, dy in NEIGHBOURS:
                if (step := (x + dx, y + dy)) in done:
                    continue
                corners, toll, is_barred, _ = tread(step)
                is_slant = bool(dx and dy)
                total = cost + toll * (footing.diagonal if is_slant else 2)
                known = best.get(step)
                if is_barred or not corners or (known and known[0] < total) or (is_slant and corners != ROOMY):
                    continue
                left = (
                    threatened & ~threats.at(*step, width) if threatened and not every_square_provokes else threatened
                )
                score = (total, provoked + left.bit_count(), bends + is_slant)
                if (known and known <= score) or not footing.clears_walls(at, step):
                    continue
                if may_step is None or may_step(at, step):
                    best[step], came_from[step] = score, at
                    heapq.heappush(frontier, (total + least_left(*step), score[1], score[2], total, step))
