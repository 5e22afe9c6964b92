"""Where a creature on the map can go, by square and by what it wants from the move."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot.engine.placing import place
from bot.engine.scene import Scene
from bot.grid.pathfinding import Reached
from bot.model.battlemap import Square, square
from bot.model.creature import Creature
from bot.rules.common.moving import budget
from bot.rules.common.moving.planning import Planner

MOST_APPROACHED = 3
MOST_WATCHING = 4  # foes to take cover from
MOST_HIDING_PLACES = 200  # the nearest squares


class Intent(NamedTuple):
    name: str
    to: Reached


class Moves:
    def __init__(self, scene: Scene, mover: Creature) -> None:
        self._scene, self._mover, self._planner = scene, mover, Planner(scene, mover)
        self._after: dict[str, Scene] = {}

    @cached_property
    def squares(self) -> dict[Square, Reached]:
        """Cheapest first, and without its own."""
        return {at: each for at, each in self._planner.reachable().items() if each.halves}

    def feet(self, to: Reached) -> int:
        return budget.in_feet(self._scene, self._scene.fight.steed(self._mover), to.halves)

    def provokes(self, to: str) -> bool:
        steed = self._scene.fight.steed(self._mover)
        return bool(self.squares[square(to)].provoked) and not budget.used(self._scene, steed, budget.DISENGAGE)

    def within_reach_of(self, target: Creature, feet: int) -> str | None:
        """The nearest square that brings it within so many feet, if it is not so already and can get there."""
        board, footing = self._planner.board, self._planner.footing
        if not target.at or board.gap(self._mover, target) > self._planner.most + feet:
            return None
        if board.within(feet, footing.start, footing.width, target):
            return None
        return next((str(at) for at in self.squares if board.within(feet, at, footing.width, target)), None)

    def after(self, to: str) -> Scene:
        """A scene to be thrown away, in which it has walked there unharmed."""
        if to not in self._after:
            scene = self._after[to] = Scene(self._scene.fight, self._scene.rules, user=self._scene.user)
            steed = scene.fight.steed(self._mover)
            budget.pay(scene, steed, self.squares[square(to)].halves, budget.pace_of(scene, steed), 0)
            place(scene, {steed.id: square(to)})
        return self._after[to]

    def intents(self, foes: Sequence[Creature]) -> Iterator[Intent]:
        """`foes` come nearest first."""
        foes = [foe for foe in foes if foe.at and not foe.down]
        if not (foes and self.squares):
            return
        for foe in foes[:MOST_APPROACHED]:
            if (found := self._planner.approach(foe, self._mover.reach)) and found.to in self.squares:
                yield Intent(f"{'Up to' if found.arrives else 'Toward'} {foe.name}", self.squares[found.to])
        if away := self.squares.get(self._planner.retreat()):
            yield Intent("Away", away)
        if cover := self._cover(foes[:MOST_WATCHING]):
            yield Intent("Behind cover", cover)

    def _cover(self, foes: Sequence[Creature]) -> Reached | None:
        """The cheapest square with a wall between it and more of them than there is now."""
        board, footing = self._planner.board, self._planner.footing

        def shut_out(at: Square) -> int:
            return sum(bool(board.walls.between(at, footing.width, *board.space(foe))) for foe in foes)

        best = max(islice(self.squares, MOST_HIDING_PLACES), key=shut_out)
        return self.squares[best] if shut_out(best) > shut_out(footing.start) else None
