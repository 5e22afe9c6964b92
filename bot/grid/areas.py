"""Which squares a sphere, cone, line or cube covers, and who stands in them. A square is inside if its centre is."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from bot.grid.geometry import Board
from bot.grid.lines import cells, offsets
from bot.grid.walls import Walls
from bot.model.battlemap import FEET, NEIGHBOURS, Square
from bot.model.creature import Creature
from bot.model.terms import Aim

_ROUNDING = 1e-9


class _Shape(NamedTuple):
    """An area as it would be with no walls."""

    covers: Callable[[Square], bool]
    origin: Square  # with `width`, the space that walls are judged from
    width: int = 1


def squares_in(board: Board, aim: Aim, user: Creature, at: Square | None = None) -> frozenset[Square]:
    """`user` is whom it starts from or surrounds. It is empty if there is nowhere on the map for it to start."""
    space = _start(board, aim, user, at)
    return _squares(board.bare, aim, *space, at) if space else frozenset()


def is_inside(board: Board, aim: Aim, user: Creature, at: Square | None, creature: Creature) -> bool:
    """Whether any of the creature's squares is. An area that starts from its user does not hold that user."""
    space = _start(board, aim, user, at)
    if not (space and creature.at) or (creature.id == user.id and aim.shape != "sphere" and not _is_placed(aim, at)):
        return False
    there = board.space(creature)
    if max(offsets(*space, *there)) > _span(aim):
        return False
    if aim.spreads:
        return not _squares(board.bare, aim, *space, at).isdisjoint(cells(*there))
    shape = _shape(board, aim, *space, at)
    return any(shape.covers(cell) and _is_exposed(board.walls, shape, cell) for cell in cells(*there))


def caught(board: Board, aim: Aim, user: Creature, at: Square | None = None) -> list[Creature]:
    """In tracker order, with friends and the hidden but not the dead. `aim.affects` is left to the caller."""
    area = squares_in(board, aim, user, at)
    spared = 0 if aim.shape == "sphere" or _is_placed(aim, at) else user.id
    placed = (c for c in board.fight if c.at and c.id != spared and not c.has("dead"))
    return [creature for creature in placed if not area.isdisjoint(cells(*board.space(creature)))]


def _is_placed(aim: Aim, at: Square | None) -> bool:
    """Whether it is centred on the square aimed at, instead of starting from its user."""
    return at is not None and (aim.shape == "sphere" or (aim.shape != "cone" and aim.range > 0))


def _start(board: Board, aim: Aim, user: Creature, at: Square | None) -> tuple[Square, int] | None:
    if at and _is_placed(aim, at):
        return (at, 1) if board.map.holds(at) else None
    return board.space(user) if user.at and aim.is_area else None


def _span(aim: Aim) -> int:
    """More squares than it can stretch from where it starts."""
    return int(hypot(aim.size, aim.width / 2 if aim.shape == "line" else aim.size / 2) / FEET) + 1


@lru_cache(maxsize=128)
def _squares(board: Board, aim: Aim, start: Square, width: int, at: Square | None) -> frozenset[Square]:
    shape, walls = _shape(board, aim, start, width, at), board.walls
    inside = {cell for cell in board.box(start, width, _span(aim)).spaces(1) if shape.covers(cell)}
    reached = [cell for cell in inside if _is_exposed(walls, shape, cell)]
    sheltered = inside.difference(reached)
    for cell in reached if aim.spreads and sheltered else ():  # the list grows as the area spreads
        for dx, dy in NEIGHBOURS[:4]:
            if (step := Square(cell.x + dx, cell.y + dy)) in sheltered and not walls.within(step, 1):
                sheltered.remove(step)
                reached.append(step)
    return frozenset(reached)


def _is_exposed(walls: Walls, shape: _Shape, cell: Square) -> bool:
    return not walls.hides(_nearest(shape.origin, shape.width, cell), 1, cell, 1) and not walls.within(cell, 1)


def _nearest(start: Square, width: int, to: Square) -> Square:
    """The square of a space that is closest to another square."""
    return Square(min(max(to.x, start.x), start.x + width - 1), min(max(to.y, start.y), start.y + width - 1))


def _shape(board: Board, aim: Aim, start: Square, width: int, at: Square | None) -> _Shape:
    size = aim.size / FEET
    x, y = start.x + (width - 1) / 2, start.y + (width - 1) / 2
    if aim.shape == "around":
        return _Shape(lambda cell: board.spans(aim.size, *offsets(start, width, cell, 1)), start, width)
    if aim.shape == "sphere":
        return _Shape(lambda cell: hypot(cell.x - x, cell.y - y) <= size, start, width)
    if aim.shape == "line" and _is_placed(aim, at):  # a wall, which runs east to west unless its width is the larger
        thickness = aim.width / FEET
        return _Shape(lambda cell: _is_across(cell.x - x, size) and _is_across(cell.y - y, thickness), start)
    if aim.shape == "cube" and (at is None or _is_placed(aim, at)):
        return _Shape(lambda cell: _is_across(cell.x - x, size) and _is_across(cell.y - y, size), start, width)
    return _pointed(aim, _nearest(start, width, at or start), at or start, start, width)


def _pointed(aim: Aim, mouth: Square, at: Square, start: Square, width: int) -> _Shape:
    """A cone, line or cube that leaves the user's space from the square `mouth`, toward `at`."""
    if mouth == at:
        return _Shape(lambda _: False, mouth)
    distance, length = hypot(at.x - mouth.x, at.y - mouth.y), aim.size / FEET
    dx, dy = (at.x - mouth.x) / distance, (at.y - mouth.y) / distance
    edge = 0.5 / max(abs(dx), abs(dy))

    def covers(cell: Square) -> bool:
        x, y = cell.x - mouth.x, cell.y - mouth.y
        along, across = x * dx + y * dy - edge, y * dx - x * dy
        if not 0 < along <= length + _ROUNDING or offsets(start, width, cell, 1) == (0, 0):
            return False
        if aim.shape == "cone":
            return abs(across) <= along / 2 + _ROUNDING
        return _is_across(across, length if aim.shape == "cube" else aim.width / FEET)

    return _Shape(covers, mouth)


def _is_across(offset: float, breadth: float) -> bool:
    """Centres that lie exactly on the edges count on one side only, so that 10 ft is two squares and not three."""
    return -breadth / 2 < offset - _ROUNDING <= breadth / 2
