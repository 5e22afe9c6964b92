"""The ground as the map shows it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from bot.grid.geometry import Board
from bot.grid.ground import Hindrance, MovementRules, Passage, Passed, Route
from bot.grid.lines import cells, offsets
from bot.grid.straight_lines import charge_route, straight_passage
from bot.model.battlemap import NEIGHBOURS, Square, square
from bot.model.creature import Creature

NEAR_A_MELEE = 10  # feet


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

    def passage(self, mover: Creature, foe: Creature) -> Passage:
        return straight_passage(self._board, self._rules, mover, foe)

    def passed(self, mover: Creature, squares: Sequence[str]) -> list[Passed]:
        board, found = self._board, []
        width, steps = board.space(mover)[1], {square(at): step for step, at in enumerate(squares)}
        for foe in self.foes_of(mover) if steps and not mover.hidden else ():
            near = steps.keys() & board.around(foe, foe.reach, width)
            inside = {steps[at] for at in near if board.within(foe.reach, at, width, foe)}
            left = [i for i in inside - {len(squares) - 1} if self._rules.provokes_within_reach or i + 1 not in inside]
            if left:
                found.append(Passed(foe.id, squares[min(left)]))
        return found

    def melees_passed(self, mover: Creature, target: Creature, squares: Sequence[str]) -> list[Passed]:
        board, width = self._board, self._board.space(mover)[1]
        steps = {square(at): step for step, at in enumerate(squares)}
        joined = {target.id, *self.facing(mover, squares)}
        joined |= {foe.id for rival in self._rivals(target, but=mover) for foe in self._rivals(rival)}
        found: dict[int, int] = {}
        for fighter in self._on_their_feet:
            near = steps.keys() & board.around(fighter, NEAR_A_MELEE, width)
            close = [steps[at] for at in near if board.within(NEAR_A_MELEE, at, width, fighter)]
            if close and board.fight.body(fighter).id != board.fight.body(mover).id:
                rivals = self._rivals(fighter, but=mover)
                for foe in (fighter, *rivals) if rivals else ():
                    if foe.side != mover.side and foe.id not in joined:
                        found[foe.id] = min(*close, found.get(foe.id, close[0]))
        return [Passed(foe, squares[step]) for foe, step in found.items()]

    def facing(self, mover: Creature, squares: Sequence[str], within: int = 0) -> list[int]:
        end, width = square(squares[-1]), self._board.space(mover)[1]
        return [foe.id for foe in self.foes_of(mover) if self._board.within(within or foe.reach, end, width, foe)]

    def sees(self, watcher: Creature, mover: Creature, squares: Sequence[str]) -> bool:
        if not watcher.at:
            return True
        board, width, post = self._board, self._board.space(mover)[1], self._board.space(watcher)
        return any(not board.walls.between(*post, square(at), width) for at in squares)

    def is_engaged(self, creature: Creature) -> bool:
        return bool(self._rivals(creature))

    def is_taken(self, mover: Creature, squares: Sequence[str]) -> bool:
        body = self._board.fight.body(mover)
        return bool(squares) and squares[-1] != body.at and not self._board.is_free(square(squares[-1]), body)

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

    def foes_of(self, mover: Creature) -> list[Creature]:
        """Those who might strike at it, in tracker order. Its own mount and passengers go along with it."""
        body = self._board.fight.body
        return [foe for foe in self._on_their_feet if foe.side != mover.side and body(foe).id != body(mover).id]

    @cached_property
    def _on_their_feet(self) -> list[Creature]:
        """The hidden stay out of it: asking one to strike would give it away."""
        return [creature for creature in self._board.fight if creature.at and not (creature.hidden or creature.down)]

    @cached_property
    def _melees(self) -> tuple[dict[Square, list[Creature]], dict[Square, list[Creature]]]:
        """By square, who stands there and whose reach covers it, so that finding rivals does not scan the fight."""
        standing: dict[Square, list[Creature]] = {}
        reaching: dict[Square, list[Creature]] = {}
        for creature in self._on_their_feet:
            for at in cells(*self._board.space(creature)):
                standing.setdefault(at, []).append(creature)
            for at in self._board.around(creature, creature.reach, 1):
                reaching.setdefault(at, []).append(creature)
        return standing, reaching

    def _rivals(self, creature: Creature, but: Creature | None = None) -> list[Creature]:
        """Those of other sides that it reaches or that reach it."""
        board, (standing, reaching) = self._board, self._melees
        near = [other for at in board.around(creature, creature.reach, 1) for other in standing.get(at, ())]
        near += [other for at in cells(*board.space(creature)) for other in reaching.get(at, ())]
        apart = {board.fight.body(each).id for each in (creature, but) if each}
        rivals = {c.id: c for c in near if c.side != creature.side and board.fight.body(c).id not in apart}
        return [rival for rival in rivals.values() if not self.wall_between(creature, rival)]

    def _away(self, actor: Creature, target: Creature) -> Square:
        (mine, my_width), (theirs, their_width) = self._board.space(actor), self._board.space(target)
        dx, dy = offsets(mine, my_width, theirs, their_width)
        step_x, step_y = (
            (2 * dx > dy) * (1 if theirs.x > mine.x else -1),
            (2 * dy > dx) * (1 if theirs.y > mine.y else -1),
        )
        return Square(theirs.x + step_x, theirs.y + step_y)

    def _steps(self, creature: Creature) -> list[Square]:
        """Free squares 5 ft from it, straight before diagonal. Pushing a climber does not move what it clings to."""
        if creature.has("clinging"):
            return []
        board, body = self._board, self._board.fight.body(creature)
        start, width = board.space(body)
        steps = (Square(start.x + dx, start.y + dy) for dx, dy in NEIGHBOURS)
        return [at for at in steps if board.is_free(at, body) and not board.walls.on_step(start, at, width)]

    def _way(self, creature: Creature, steps: Sequence[Square]) -> tuple[str, ...] | None:
        return (str(self._board.space(creature)[0]), str(steps[0])) if steps else None
