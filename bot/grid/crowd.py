"""Finding which of hundreds of creatures are at a place, without looking at each."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import or_

from bot.grid.geometry import Board, span_of
from bot.model.battlemap import Area
from bot.model.creature import Creature


def _so_far(groups: list[int]) -> list[int]:
    return [*accumulate(groups, or_)]


class Crowd:
    """Creatures, each with a rectangle. A set of them is an int with a bit for each, in the order given."""

    def __init__(self, board: Board, boxes: Iterable[tuple[Creature, Area]]) -> None:
        self.creatures: list[Creature] = []
        lefts, rights, tops, bottoms = (
            [0] * side for side in (board.map.width, board.map.width, board.map.height, board.map.height)
        )
        for place, (creature, (columns, rows)) in enumerate(boxes):
            self.creatures.append(creature)
            bit = 1 << place
            lefts[columns[0]] |= bit
            rights[columns[-1]] |= bit
            tops[rows[0]] |= bit
            bottoms[rows[-1]] |= bit
        # For each column: those that begin at it or before it, and those that end at it or after it. Rows likewise.
        self._lefts, self._tops = _so_far(lefts), _so_far(tops)
        self._rights, self._bottoms = _so_far(rights[::-1])[::-1], _so_far(bottoms[::-1])[::-1]

    @classmethod
    def standing(cls, board: Board, creatures: Iterable[Creature]) -> "Crowd":
        return cls(board, ((c, board.box(*board.space(c), 0)) for c in creatures))

    @classmethod
    def reaching(cls, board: Board, creatures: Iterable[Creature]) -> "Crowd":
        """The rectangle is the most that each could reach, so check with `Board.within`."""
        return cls(board, ((c, board.box(*board.space(c), span_of(c.reach))) for c in creatures))

    def at(self, x: int, y: int, width: int) -> int:
        """Those whose rectangle overlaps a space, which must be on the map."""
        return self._lefts[x + width - 1] & self._rights[x] & self._tops[y + width - 1] & self._bottoms[y]

    def meeting(self, area: Area) -> int:
        columns, rows = area
        return self._lefts[columns[-1]] & self._rights[columns[0]] & self._tops[rows[-1]] & self._bottoms[rows[0]]

    def those(self, chosen: Iterable[bool]) -> int:
        return sum(1 << place for place, is_chosen in enumerate(chosen) if is_chosen)

    def members(self, group: int) -> Iterator[tuple[int, Creature]]:
        """Each with its own bit."""
        while group:
            bit = group & -group
            group ^= bit
            yield bit, self.creatures[bit.bit_length() - 1]
