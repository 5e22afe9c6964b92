"""The map as one mover finds it: where it fits, who bars it, and what each step costs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.grid.crowd import Crowd
from bot.grid.geometry import Board
from bot.grid.ground import MovementRules
from bot.grid.lines import cells, offsets
from bot.model.battlemap import Square
from bot.model.creature import Creature

Spot = tuple[int, int]  # equal to its Square, and much cheaper to make

# A squeezing creature needs a square one narrower than its space, in a corner of that space. Each corner is a bit.
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
ROOMY = 0b11111  # all four, and no need to squeeze
_SPLIT = (0b1001, 0b0110)  # opposite corners, with walls between them

AMORPHOUS = "amorphous"  # squeezes at no cost
SHARES_SPACE = "shares space"  # passes through creatures, and can stop among them
INCORPOREAL = "incorporeal"  # passes through creatures and walls as difficult ground
FORMS = (AMORPHOUS, SHARES_SPACE, INCORPOREAL)


class Tread(NamedTuple):
    """What a mover finds in one space."""

    corners: int = 0  # where it fits between the walls; 0 if nowhere
    toll: int = 1  # how many times over it costs to enter
    is_barred: bool = False  # by a creature
    is_empty: bool = False  # of creatures

    @property
    def is_free(self) -> bool:
        return self.is_empty and self.corners == ROOMY


class Footing:
    """`crosses` are foes that it has won the right to pass. `others` narrows who is looked at, for a short way.

    `form` holds those of FORMS that the mover has.
    """

    def __init__(
        self,
        board: Board,
        rules: MovementRules,
        mover: Creature,
        crosses: Collection[int] = (),
        others: Iterable[Creature] | None = None,
        form: Collection[str] = (),
    ) -> None:
        self.board, self.rules, self.body = board, rules, board.fight.body(mover)
        self.start, self.width = board.space(mover)
        self.diagonal = 3 if board.diagonals_alternate else 2  # in half squares
        self.form = form
        others = () if SHARES_SPACE in form else others
        present = filter(board.takes_room, board.fight.creatures.values() if others is None else others)
        self._crowd = crowd = Crowd.standing(board, (other for other in present if other.id != self.body.id))
        self._barring = crowd.those(
            c.id not in crosses and not rules.lets_through(self.body, c) for c in crowd.creatures
        )
        self._slowing = crowd.those(rules.creatures_are_difficult and c.id not in crosses for c in crowd.creatures)
        self._minds_ground = not self.body.ignores_ground
        self._least_toll = 2 if self.body.has("prone") and rules.crawl is None else 1
        self._treads: dict[Spot, Tread] = {}

    def tread(self, at: Spot) -> Tread:
        if (found := self._treads.get(at)) is None:
            found = self._treads[at] = self._survey(*at)
        return found

    def _survey(self, x: int, y: int) -> Tread:
        corners, battlemap = self._corners(x, y), self.board.map
        is_on_map = 0 <= x <= battlemap.width - self.width and 0 <= y <= battlemap.height - self.width
        if INCORPOREAL in self.form and is_on_map and (corners != ROOMY or self._crowd.at(x, y, self.width)):
            return Tread(ROOMY, self._least_toll + 1)
        if not (corners and is_on_map):
            return Tread()
        others = self._crowd.at(x, y, self.width)
        is_slow = bool(others & self._slowing) or (self._minds_ground and self.board.is_difficult(x, y, self.width))
        toll = self._least_toll + int(is_slow) + int(corners != ROOMY and AMORPHOUS not in self.form)
        return Tread(corners, toll, bool(others & self._barring), not others)

    def may_stop(self, at: Spot) -> bool:
        tread = self.tread(at)
        return tread.is_free or (tread.is_empty and self.board.walls.is_gap(Square(*at), self.width))

    def _corners(self, x: int, y: int) -> int:
        is_open, width = self.board.walls.is_open, self.width
        if is_open(x, y, x + width, y + width):
            return ROOMY
        if width == 1:
            return 0
        fits = (is_open(x + dx, y + dy, x + dx + width - 1, y + dy + width - 1) for dx, dy in _CORNERS)
        corners = sum(1 << place for place, is_room in enumerate(fits) if is_room)
        return 0 if corners in _SPLIT else corners

    def clears_walls(self, a: Spot, b: Spot) -> bool:
        """Nobody cuts a wall's corner, or squeezes on a diagonal."""
        tread = self.tread
        if a[0] == b[0] or a[1] == b[1]:
            return bool(tread(a).corners & tread(b).corners)
        return (
            tread(a).corners == tread(b).corners == tread((a[0], b[1])).corners == tread((b[0], a[1])).corners == ROOMY
        )

    def wall_on_step(self, a: Square, b: Square) -> Square | None:
        walls = self.board.walls
        return None if self.clears_walls(a, b) else walls.on_step(a, b, self.width) or walls.within(a, self.width)

    def occupants(self, at: Square, *, barring: bool = False) -> list[tuple[Square, Creature]]:
        """Who is in a space, each with the first square that they would share."""
        group = self._crowd.at(*at, self.width) if self.tread(at).corners else 0
        return [
            (next(cell for cell in cells(at, self.width) if not any(offsets(cell, 1, *self.board.space(other)))), other)
            for _, other in self._crowd.members(group & self._barring if barring else group)
        ]

    def halves(self, way: Sequence[Square]) -> int:
        """What a way costs, in half squares."""
        return sum(self.tread(b).toll * (self.diagonal if a.x != b.x and a.y != b.y else 2) for a, b in pairwise(way))
