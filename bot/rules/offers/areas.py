"""Where on the map an area would catch the most of those that it is meant for, and the fewest others."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from bot.engine.nearness import is_affected
from bot.grid.areas import squares_in
from bot.grid.geometry import Board
from bot.grid.lines import offsets
from bot.model.battlemap import FEET, NEIGHBOURS, Square
from bot.model.creature import Creature
from bot.model.terms import Aim

MOST_MARKS = 6  # creatures to aim near
MOST_SQUARES = 4000  # looked at in all, which bounds the time that a vast area takes
MOST_TRIED = 40


class Aiming(NamedTuple):
    at: str | None  # None for an area that surrounds its user
    wanted: tuple[Creature, ...]
    unwanted: tuple[Creature, ...]

    @property
    def worth(self) -> int:
        return len(self.wanted) - 2 * len(self.unwanted)


def best_aims(board: Board, aim: Aim, user: Creature, marks: Sequence[Creature]) -> list[Aiming]:
    """Best first, and each catching a different set. `marks` are those that it is meant for, nearest first."""
    meant, found = {mark.id for mark in marks}, dict[frozenset[int], Aiming]()
    is_fixed = aim.shape in ("around", "sphere") and not aim.range
    looked_at = min((2 * aim.size // FEET + 1) ** 2, board.map.width * board.map.height)
    squares = islice(_squares_to_try(board, aim, user, marks), min(MOST_TRIED, MOST_SQUARES // looked_at + 2))
    for at in [None] if is_fixed else squares:
        if aiming := aimed_at(board, aim, user, at, meant):
            found.setdefault(frozenset(c.id for c in (*aiming.wanted, *aiming.unwanted)), aiming)
    return sorted(found.values(), key=lambda aiming: -aiming.worth)


def aimed_at(board: Board, aim: Aim, user: Creature, at: Square | None, meant: Collection[int]) -> Aiming | None:
    """None if it would catch nobody that it is meant for."""
    inside = {c.id: c for cell in sorted(squares_in(board, aim, user, at)) for c in board.standing.get(cell, ())}
    if aim.shape != "sphere" and not (at and aim.range):
        inside.pop(user.id, None)
    caught = [creature for creature in inside.values() if is_affected(aim, user, creature)]
    if not (wanted := tuple(creature for creature in caught if creature.id in meant)):
        return None
    return Aiming(at and str(at), wanted, tuple(c for c in caught if c.id not in meant and c.side != wanted[0].side))


def _squares_to_try(board: Board, aim: Aim, user: Creature, marks: Sequence[Creature]) -> Iterator[Square]:
    """On each mark, between each two, and to each side of one so that it is at the area's edge."""
    spots = [board.space(mark)[0] for mark in marks[:MOST_MARKS] if mark.at]
    between = (Square((a.x + b.x) // 2, (a.y + b.y) // 2) for a, b in combinations(spots[:4], 2))
    radius = aim.size // FEET if aim.range else 1
    steps = [(dx * radius, dy * radius) for dx, dy in NEIGHBOURS[:4]]
    steps += [(dx * max(1, radius * 7 // 10), dy * max(1, radius * 7 // 10)) for dx, dy in NEIGHBOURS[4:]]
    aside = (Square(spot.x + dx, spot.y + dy) for spot in spots for dx, dy in steps)
    for at in dict.fromkeys((*spots, *between, *aside)):
        is_in_range = not aim.range or board.feet(*offsets(*board.space(user), at, 1)) <= aim.range
        is_open = board.map.holds(at) and is_in_range and not board.walls.within(at, 1)
        if is_open and not (aim.range and board.walls.between(*board.space(user), at, 1)):
            yield at
