"""Creatures that move as one and keep their places, as those in a 3.5 grapple do."""

from collections.abc import Collection

from bot.grid.footing import Footing, Tread
from bot.grid.geometry import Board
from bot.grid.ground import MovementRules
from bot.model.battlemap import Square, square
from bot.model.creature import Creature
from bot.model.encounter import Encounter


def places(fight: Encounter, body: Creature, along: Collection[int], at: Square) -> dict[int, Square]:
    """Where each would stand, by its id, with that body on that square."""
    group = (fight.creatures.get(key) for key in (body.id, *along))
    now = {each.id: square(each.at) for each in group if each and each.at}
    return {key: Square(own.x + at.x - now[body.id].x, own.y + at.y - now[body.id].y) for key, own in now.items()}


class Formation(Footing):
    """The mover's footing, where a step must suit all who go `along` too."""

    def __init__(self, board: Board, rules: MovementRules, mover: Creature, along: Collection[int]) -> None:
        everyone = board.fight.creatures
        offsets = places(board.fight, board.fight.body(mover), along, Square(0, 0))
        others = [creature for creature in everyone.values() if creature.id not in offsets]
        super().__init__(board, rules, mover, others=others)
        self._members = [(Footing(board, rules, everyone[key], others=others), by) for key, by in offsets.items()]

    def _survey(self, x: int, y: int) -> Tread:
        treads = [footing.tread((x + by.x, y + by.y)) for footing, by in self._members]
        return Tread(
            corners=treads[0].corners if all(tread.corners for tread in treads) else 0,
            toll=max(tread.toll for tread in treads),
            is_barred=any(tread.is_barred for tread in treads),
            is_empty=all(tread.is_empty for tread in treads),
        )

    def occupants(self, at: Square, *, barring: bool = False) -> list[tuple[Square, Creature]]:
        spaces = ((footing, Square(at.x + by.x, at.y + by.y)) for footing, by in self._members)
        return [found for footing, space in spaces for found in footing.occupants(space, barring=barring)]
