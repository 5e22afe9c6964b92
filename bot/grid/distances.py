"""How far each square is from the nearest of many creatures."""

from collections.abc import Iterable

from bot.grid.footing import Spot
from bot.grid.geometry import Board
from bot.model.battlemap import FEET, NEIGHBOURS
from bot.model.creature import Creature


def distances(board: Board, creatures: Iterable[Creature], width: int, most: int) -> dict[Spot, int]:
    """Feet from a space of that width to the nearest of them, walls aside, where that is `most` or less."""
    diagonal, columns, rows = 3 if board.diagonals_alternate else 2, board.map.width, board.map.height
    rings: dict[int, set[Spot]] = {0: set()}  # by distance in half squares
    for (left, top), their_width in {*map(board.space, creatures)}:
        across = range(max(0, left - width + 1), left + their_width)
        rings[0].update((x, y) for x in across for y in range(max(0, top - width + 1), top + their_width))
    found: dict[Spot, int] = {}
    while rings and (feet := (halves := min(rings)) // 2 * FEET) <= most:
        ring = [(x, y) for x, y in rings.pop(halves).difference(found) if 0 <= x < columns and 0 <= y < rows]
        found.update(dict.fromkeys(ring, feet))
        for dx, dy in NEIGHBOURS if ring else ():
            rings.setdefault(halves + (diagonal if dx and dy else 2), set()).update((x + dx, y + dy) for x, y in ring)
    return found
