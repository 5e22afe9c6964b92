"""Where a creature could go with the speed that it has left. Nothing here changes the fight or refuses."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from bot.engine.features import incapacity
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.grid.distances import distances
from bot.grid.footing import Footing
from bot.grid.geometry import span_of
from bot.grid.pathfinding import Reached, Ways
from bot.grid.threats import foes_of
from bot.model.battlemap import FEET, MAX_SIDE, Area, Square
from bot.model.creature import Creature
from bot.rules.common.moving import budget
from bot.rules.common.moving.dread import Dread
from bot.rules.common.moving.zones import board_for, form_of


class Approach(NamedTuple):
    to: Square  # for /move; its own square if it need not or cannot move
    arrives: bool  # whether that is near enough, or only as far along the way as its speed allows


class Planner:
    """For a creature on the map, as the fight now is. With `dash`, it counts a dash that is yet to be taken."""

    def __init__(self, scene: Scene, mover: Creature, *, dash: bool = False) -> None:
        self._scene, self._mover, self._dash = scene, scene[mover.id], dash
        self._steed = scene.fight.steed(self._mover)
        self.board = board_for(scene, self._mover)
        self.footing = Footing(self.board, scene.rules, self._mover, form=form_of(scene, self._mover))
        self.dread = Dread(scene, self._mover)
        self.foes = foes_of(self.board, self._mover)

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.footing, self.foes, self.dread.allows if self.dread.gaps else None)

    @cached_property
    def most(self) -> int:
        """The feet that it can cover."""
        scene, steed = self._scene, self._steed
        return budget.feet_left(scene, steed, int(self._dash)) // budget.pace_of(scene, steed)

    @cached_property
    def _most_halves(self) -> int:
        is_carried = self._mover.carrier and not self._mover.mount
        is_unable = any(incapacity(self._scene, one) for one in (self._mover, self._steed))
        if is_carried or is_unable or not self._rules_allow():
            return 0
        whole = self.most // FEET * 2
        return whole + 1 if budget.in_feet(self._scene, self._steed, whole + 1) <= self.most else whole

    def _rules_allow(self) -> bool:
        try:
            self._scene.rules.before_moving(self._scene, self._mover)
        except Refusal:
            return False
        return True

    def _stops(self, toward: Area | None = None) -> Iterator[Reached]:
        start, dread = self.footing.start, self.dread
        for each in self.ways.outward(toward):
            if not each.halves or (dread.is_escape(start, each.at) and not dread.fright_at(each.at)):
                yield each

    def reachable(self) -> dict[Square, Reached]:
        """Each square on which /move could end, and its own."""
        return {each.at: each for each in takewhile(lambda each: each.halves <= self._most_halves, self._stops())}

    def approach(self, target: Creature, feet: int) -> Approach | None:
        """The nearest square from which the target is within so many feet, or None if walls or foes close them off."""
        board, footing = self.board, self.footing
        around = board.box(*board.space(target), span_of(feet) + footing.width - 1)

        def is_near_enough(at: Square) -> bool:
            return at.x in around.columns and at.y in around.rows and board.within(feet, at, footing.width, target)

        # For a target that is surrounded, the search would cover the whole map to find nothing.
        if not any(map(is_near_enough, chain([footing.start], filter(footing.may_stop, around.spaces(footing.width))))):
            return None
        costs: dict[Square, int] = {}
        for at, halves, _ in self._stops(around):
            costs[at] = halves
            if is_near_enough(at):
                affordable = [step for step in self.ways.traced(at) if costs.get(step, halves) <= self._most_halves]
                return Approach(affordable[-1], affordable[-1] == at)
        return None

    def retreat(self) -> Square:
        """The reachable square that is farthest from the nearest foe; of equals, the one that provokes least."""
        farthest = 2 * MAX_SIDE * FEET
        gaps = distances(self.board, self.foes, self.footing.width, farthest)
        return max(self.reachable().values(), key=lambda each: (gaps.get(each.at, farthest), -each.provoked)).at
