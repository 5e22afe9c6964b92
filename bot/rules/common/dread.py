"""How a turned or frightened creature keeps its distance on a map."""

from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.grid.geometry import offsets
from bot.grid.pathfinding import Spot
from bot.model.battlemap import Square
from bot.model.creature import PARTY, Creature

KEEP_AWAY = 30
_FAR = KEEP_AWAY + 1


class Dread:
    """Where it would be too near to what turned it: one creature, or else the whole party."""

    def __init__(self, scene: Scene, mover: Creature) -> None:
        self.gaps: dict[Spot, int] = {}  # feet to the nearest of them
        turned = mover.condition("turned") or scene.fight.steed(mover).condition("turned")
        if turned is None or not mover.at:
            return
        board = board_of(scene)
        width = board.space(mover)[1]
        for other in scene.fight:
            is_feared = other.id == turned.source if turned.source else other.side == PARTY != mover.side
            if is_feared and other.at and not (other.down or other.hidden):
                there = board.space(other)
                for at in board.around(other, KEEP_AWAY, width):
                    if (gap := board.feet(*offsets(at, width, *there))) < self._gap(at):
                        self.gaps[at] = gap

    def _gap(self, at: Spot) -> int:
        return self.gaps.get(at, _FAR)

    def allows(self, at: Spot, step: Spot) -> bool:
        """One step may keep the distance, as it must to get round a corner."""
        return self._gap(step) >= self._gap(at)

    def is_escape(self, start: Spot, end: Spot) -> bool:
        return end not in self.gaps or self._gap(end) > self._gap(start)


def forbid_approach(scene: Scene, mover: Creature) -> None:
    scene.forbid(f"{mover} is turned: it must keep over {KEEP_AWAY} ft from what it fears, or move away from it.")


def require_no_closer(scene: Scene, mover: Creature, goal: Square) -> None:
    """The frightened may not end a move nearer to a known source of their fear."""
    fright = mover.condition("frightened")
    source = scene.fight.creatures.get(fright.source) if fright else None
    if source and source.at and not (source.down or source.hidden):
        board = board_of(scene)
        if board.feet(*offsets(goal, board.space(mover)[1], *board.space(source))) < board.gap(mover, source):
            scene.forbid(f"{mover} is frightened of {source}, and cannot move closer to it.")
