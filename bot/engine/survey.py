"""The ground as the map shows it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.engine.battlemap import FEET, Square, square
from bot.engine.board import NEIGHBOURS, cells, offsets
from bot.engine.creature import Creature
from bot.engine.ground import Declared, Ground, Hindrance, Passage, Passed, Route
from bot.engine.placing import board_of
from bot.engine.routes import charge_route, straight_passage
from bot.engine.scene import Scene

NOTHING_DECLARED = Declared()
NEAR_A_MELEE = 2  # squares


def ground_under(scene: Scene, *creatures: Creature, declared: Declared = NOTHING_DECLARED) -> Ground:
    """The map if they are all on it, and otherwise what was typed."""
    return Survey(scene) if all(creature.at for creature in creatures) else declared


class Survey:
    def __init__(self, scene: Scene) -> None:
        self._rules = scene.rules
        self._board = board_of(scene)

    def gap(self, one: Creature, other: Creature) -> int | None:
        return self._board.gap(one, other)

    def out_of_reach(self, actor: Creature, target: Creature, reach: int) -> bool:
        return not self._board.within(reach, *self._board.space(actor), target)

    def wall_between(self, one: Creature, other: Creature) -> str:
        return str(self._board.wall_between(*self._board.space(one), *self._board.space(other)) or "")

    def route(self, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]) -> Route:
        return charge_route(self._board, self._rules, actor, target, reach, allows)

    def passage(self, mover: Creature, foe: Creature) -> Passage:
        return straight_passage(self._board, self._rules, mover, foe)

    def passed(self, mover: Creature, squares: Sequence[str]) -> list[Passed]:
        found = []
        width, way = self._board.space(mover)[1], [*map(square, squares)]
        for foe in () if mover.hidden else self.foes_near(mover, way):
            inside = [self._board.within(foe.reach, at, width, foe) for at in way]
            leaves = (now and (self._rules.provokes_within_reach or not then) for now, then in pairwise(inside))
            if at := next((at for at, left in zip(squares, leaves, strict=False) if left), None):
                found.append(Passed(foe.id, at))
        return found

    def melees_passed(self, mover: Creature, target: Creature, squares: Sequence[str]) -> list[Passed]:
        found = []
        width, way = self._board.space(mover)[1], [*map(square, squares)]
        joined = {target.id, *self.facing(mover, squares)}
        for foe in self.foes_near(mover, way, spare=2 * NEAR_A_MELEE + 2):
            rivals = [rival for rival in self._rivals(foe) if rival.id != mover.id]
            if rivals and foe.id not in joined and not any(self._in_melee(rival, target) for rival in rivals):
                spaces = [self._board.space(fighter) for fighter in (foe, *rivals)]
                near = (at for at in way if any(max(offsets(at, width, *space)) <= NEAR_A_MELEE for space in spaces))
                if at := next(near, None):
                    found.append(Passed(foe.id, str(at)))
        return found

    def facing(self, mover: Creature, squares: Sequence[str], within: int = 0) -> list[int]:
        end, width = square(squares[-1]), self._board.space(mover)[1]
        near = self.foes_near(mover, [end], spare=within // FEET)
        return [foe.id for foe in near if self._board.within(within or foe.reach, end, width, foe)]

    def sees(self, watcher: Creature, mover: Creature, squares: Sequence[str]) -> bool:
        board, width = self._board, self._board.space(mover)[1]
        return not watcher.at or any(not board.wall_between(*board.space(watcher), square(at), width) for at in squares)

    def is_engaged(self, creature: Creature) -> bool:
        return bool(self._rivals(creature))

    def is_taken(self, mover: Creature, squares: Sequence[str]) -> bool:
        body = self._board.fight.body(mover)
        return bool(squares) and squares[-1] != body.at and not self._board.is_free(square(squares[-1]), body)

    def sidestep(self, actor: Creature, target: Creature, reach: int, to: str | None) -> tuple[str, ...] | None:
        width, away = self._board.space(target)[1], self._away(actor, target)
        steps = [at for at in self._steps(target) if at != away and self._board.within(reach, at, width, actor)]
        return self._way(target, [at for at in steps if to is None or at == self._board.map.find(to)])

    def backstep(self, actor: Creature, target: Creature) -> tuple[str, ...] | None:
        return self._way(target, [at for at in self._steps(target) if at == self._away(actor, target)])

    def way_out(self, creature: Creature, mover: Creature, squares: Sequence[str]) -> tuple[str, ...] | None:
        width = self._board.space(creature)[1]
        trodden = {cell for at in squares for cell in cells(square(at), self._board.space(mover)[1])}
        end = set(cells(square(squares[-1]), self._board.space(mover)[1]))
        steps = [at for at in self._steps(creature) if end.isdisjoint(cells(at, width))]
        return self._way(creature, sorted(steps, key=lambda at: len(trodden.intersection(cells(at, width)))))

    def foes_near(self, mover: Creature, way: Sequence[Square], spare: int = 0) -> list[Creature]:
        """Standing foes whose reach could touch the way, in tracker order. The hidden stay out of it."""
        if not way:
            return []
        board = self._board
        body, width = board.fight.body(mover), board.space(mover)[1]
        corner = Square(min(at.x for at in way), min(at.y for at in way))
        side = max(max(at.x for at in way) - corner.x, max(at.y for at in way) - corner.y) + width
        return [
            foe
            for foe in board.fight
            if foe.at and foe.side != mover.side and not (foe.hidden or foe.down)
            if max(offsets(corner, side, *board.space(foe))) <= max(1, foe.reach // FEET) + spare
            and board.fight.body(foe).id != body.id
        ]

    def _rivals(self, creature: Creature) -> list[Creature]:
        near = self.foes_near(creature, [self._board.space(creature)[0]], spare=creature.reach // FEET)
        return [foe for foe in near if self._in_melee(foe, creature)]

    def _in_melee(self, one: Creature, other: Creature) -> bool:
        return one.side != other.side and not self.out_of_reach(one, other, max(one.reach, other.reach))

    def _away(self, actor: Creature, target: Creature) -> Square:
        (mine, my_width), (theirs, their_width) = self._board.space(actor), self._board.space(target)
        dx, dy = offsets(mine, my_width, theirs, their_width)
        step_x, step_y = (
            (2 * dx > dy) * (1 if theirs.x > mine.x else -1),
            (2 * dy > dx) * (1 if theirs.y > mine.y else -1),
        )
        return Square(theirs.x + step_x, theirs.y + step_y)

    def _steps(self, creature: Creature) -> list[Square]:
        """Free squares 5 ft from it, straight before diagonal."""
        board, body = self._board, self._board.fight.body(creature)
        start, width = board.space(body)
        steps = (Square(start.x + dx, start.y + dy) for dx, dy in sorted(NEIGHBOURS, key=all))
        return [at for at in steps if board.is_free(at, body) and not board.wall_on_step(start, at, width)]

    def _way(self, creature: Creature, steps: Sequence[Square]) -> tuple[str, ...] | None:
        return (str(self._board.space(creature)[0]), str(steps[0])) if steps else None
