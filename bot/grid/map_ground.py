"""The ground as the map shows it."""

from collections.abc import Callable, Sequence

from bot.grid.charges import charge_route
from bot.grid.geometry import Board
from bot.grid.ground import Hindrance, MovementRules, Route
from bot.grid.lines import cells, offsets
from bot.model.battlemap import NEIGHBOURS, Square, square
from bot.model.creature import Creature


class MapGround:
    def __init__(self, board: Board, rules: MovementRules) -> None:
        self._board = board
        self._rules = rules

    def gap(self, one: Creature, other: Creature) -> int | None:
        return self._board.gap(one, other)

    def out_of_reach(self, actor: Creature, target: Creature, reach: int) -> bool:
        return not self._board.within(reach, *self._board.space(actor), target)

    def wall_between(self, one: Creature, other: Creature) -> str:
        return str(self._board.walls.between(*self._board.space(one), *self._board.space(other)) or "")

    def route(self, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]) -> Route:
        return charge_route(self._board, self._rules, actor, target, reach, allows)

    def sidestep(self, actor: Creature, target: Creature, reach: int, to: str | None) -> tuple[str, ...] | None:
        width, away = self._board.space(target)[1], self._away(actor, target)
        chosen = square(to) if to else None
        steps = [at for at in self._steps(target) if at != away and self._board.within(reach, at, width, actor)]
        return self._way(target, [at for at in steps if chosen in (None, at)])

    def backstep(self, actor: Creature, target: Creature) -> tuple[str, ...] | None:
        return self._way(target, [at for at in self._steps(target) if at == self._away(actor, target)])

    def way_out(self, creature: Creature, mover: Creature, squares: Sequence[str]) -> tuple[str, ...] | None:
        (here, width), mover_width = self._board.space(creature), self._board.space(mover)[1]
        first, last = square(squares[0]), square(squares[-1])
        trodden = {cell for at in squares for cell in cells(square(at), mover_width)}

        def is_aside(at: Square) -> bool:
            is_along = (at.x - here.x) * (last.y - first.y) == (at.y - here.y) * (last.x - first.x)
            return not (is_along or trodden.issuperset(cells(at, width))) and any(offsets(at, width, last, mover_width))

        steps = filter(is_aside, self._steps(creature))
        return self._way(creature, sorted(steps, key=lambda at: len(trodden.intersection(cells(at, width)))))

    def _away(self, actor: Creature, target: Creature) -> Square:
        (mine, my_width), (theirs, their_width) = self._board.space(actor), self._board.space(target)
        dx, dy = offsets(mine, my_width, theirs, their_width)
        step_x = (1 if theirs.x > mine.x else -1) if 2 * dx > dy else 0
        step_y = (1 if theirs.y > mine.y else -1) if 2 * dy > dx else 0
        return Square(theirs.x + step_x, theirs.y + step_y)

    def _steps(self, creature: Creature) -> list[Square]:
        """Free squares 5 ft from it, straight before diagonal. Pushing a climber does not move what it clings to."""
        if creature.carrier and not creature.mount:
            return []
        board, body = self._board, self._board.fight.body(creature)
        start, width = board.space(body)
        steps = (Square(start.x + dx, start.y + dy) for dx, dy in NEIGHBOURS)
        return [at for at in steps if board.is_free(at, body) and not board.walls.on_step(start, at, width)]

    def _way(self, creature: Creature, steps: Sequence[Square]) -> tuple[str, ...] | None:
        return (str(self._board.space(creature)[0]), str(steps[0])) if steps else None
