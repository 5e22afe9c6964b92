"""How a turned or frightened creature keeps its distance on a map."""

from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.grid.distances import distances
from bot.grid.footing import Spot
from bot.grid.lines import offsets
from bot.model.battlemap import Square
from bot.model.creature import PARTY, Creature

KEEP_AWAY = 30
_FAR = KEEP_AWAY + 1


class Dread:
    """Where it would be too near to what turned it: certain creatures, or else the whole party."""

    def __init__(self, scene: Scene, mover: Creature) -> None:
        self._board = board = board_of(scene)
        self._mover = mover
        conditions = (*mover.conditions, *scene.fight.steed(mover).conditions)
        turned = {c.source for c in conditions if c.name == "turned"}
        frightened = {c.source for c in mover.conditions if c.name == "frightened"}
        known = (
            [c for c in scene.fight if c.at and not (c.down or c.hidden or c.is_absent)] if turned or frightened else []
        )
        feared = [c for c in known if c.id in turned or (0 in turned and c.side == PARTY != mover.side)]
        self._frights = [c for c in known if c.id in frightened]
        self.gaps = distances(board, feared, board.space(mover)[1], KEEP_AWAY)

    def _gap(self, at: Spot) -> int:
        return self.gaps.get(at, _FAR)

    def allows(self, at: Spot, step: Spot) -> bool:
        """One step may keep the distance, as it must to get round a corner."""
        return self._gap(step) >= self._gap(at)

    def is_escape(self, start: Spot, end: Spot) -> bool:
        return end not in self.gaps or self._gap(end) > self._gap(start)

    def fright_at(self, end: Square) -> Creature | None:
        """A source of its fear that it would be nearer to there."""
        board, mover = self._board, self._mover
        width = board.space(mover)[1]
        nearer = (c for c in self._frights if board.feet(*offsets(end, width, *board.space(c))) < board.gap(mover, c))
        return next(nearer, None)


def forbid_approach(scene: Scene, mover: Creature) -> None:
    scene.forbid(f"{mover} is turned: it must keep over {KEEP_AWAY} ft from what it fears, or move away from it.")


def require_no_closer(scene: Scene, mover: Creature, dread: Dread, end: Square) -> None:
    if source := dread.fright_at(end):
        scene.forbid(f"{mover} is frightened of {source}, and cannot move closer to it.")
