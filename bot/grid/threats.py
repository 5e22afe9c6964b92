"""Who can strike at a creature as it goes along a way."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from bot.grid.crowd import Crowd
from bot.grid.geometry import Board, span_of
from bot.grid.lines import offsets
from bot.model.battlemap import Square
from bot.model.creature import Creature

NEAR_A_MELEE = 10  # feet
CLOSE = 30  # feet


def foes_of(board: Board, mover: Creature) -> list[Creature]:
    """Those who might strike at it, in tracker order. Its own mount and passengers go along with it."""
    body = board.fight.body
    own = body(mover).id
    return [foe for foe in _fighters(board) if foe.side != mover.side and body(foe).id != own]


def _fighters(board: Board) -> list[Creature]:
    """The hidden stay out of it: a move that waited on one would give it away."""
    return [creature for creature in board.fight if creature.at and not (creature.hidden or creature.down)]


def provoked(
    board: Board,
    mover: Creature,
    way: Sequence[Square],
    threatens: Callable[[Creature, Square], bool],
    *,
    within_reach: bool,
) -> Iterator[tuple[int, int]]:
    """Each foe's id, with the first step on which the way leaves its reach or, `within_reach`, any square in it.

    A square counts only if the foe `threatens` it. Tracing walls at every step for hundreds of distant foes is slow.
    So one that is farther off than CLOSE is looked at only once: where the way first comes within its reach or, unless
    `within_reach`, where it leaves it.
    """
    foes, width = foes_of(board, mover), board.space(mover)[1]
    reaching, standing, found, looked_at = Crowd.reaching(board, foes), Crowd.standing(board, foes), 0, 0
    stances = {foe.id: (foe.reach, *board.space(foe)) for foe in foes}
    for step, (at, onward) in enumerate(pairwise(way)):
        threats = reaching.meeting(board.box(at, width, 0)) & ~found
        due = threats & ~looked_at if within_reach else threats & ~reaching.meeting(board.box(onward, width, 0))
        close = threats & standing.meeting(board.box(at, width, span_of(CLOSE)))
        for bit, foe in reaching.members(due | close):
            reach, there, their_width = stances[foe.id]
            if board.spans(reach, *offsets(at, width, there, their_width)):
                looked_at |= bit
                stays = not within_reach and board.within(reach, onward, width, foe)
                if not (stays or board.walls.hides(at, width, there, their_width)) and threatens(foe, at):
                    found |= bit
                    yield foe.id, step


class Melees:
    """Who is fighting whom: two creatures of different sides are in a melee if either reaches the other."""

    def __init__(self, board: Board, mover: Creature) -> None:
        self._board, self._mover = board, mover
        body = board.fight.body
        self._fighters = [c for c in _fighters(board) if body(c).id != body(mover).id]
        self._sides: dict[str, int] = {}
        for place, fighter in enumerate(self._fighters):
            self._sides[fighter.side] = self._sides.get(fighter.side, 0) | 1 << place

    @cached_property
    def _standing(self) -> Crowd:
        return Crowd.standing(self._board, self._fighters)

    @cached_property
    def _reaching(self) -> Crowd:
        return Crowd.reaching(self._board, self._fighters)

    def rivals(self, creature: Creature, among: int = -1) -> Iterator[tuple[int, Creature]]:
        board, space, reach = self._board, self._board.space(creature), creature.reach
        near = self._standing.meeting(board.box(*space, span_of(reach))) | self._reaching.meeting(board.box(*space, 0))
        for bit, other in self._standing.members(near & among & ~self._sides.get(creature.side, 0)):
            is_apart = board.fight.body(other).id != board.fight.body(creature).id
            if is_apart and board.within(max(reach, other.reach), *space, other):
                yield bit, other

    def passed(self, target: Creature, way: Sequence[Square]) -> Iterator[tuple[int, int]]:
        """Foes in a melee within 10 ft of a way, other than the one it joins, each with the step that passes it."""
        board, crowd, width = self._board, self._standing, self._board.space(self._mover)[1]
        facing = (c.id == target.id or board.within(c.reach, way[-1], width, c) for c in self._fighters)
        left = ~self._sides.get(self._mover.side, 0) & ~crowd.those(facing)
        for _, rival in self.rivals(target):
            left &= ~sum(bit for bit, _ in self.rivals(rival, among=left))
        met = 0
        for step, at in enumerate(way):
            for bit, fighter in crowd.members(crowd.meeting(board.box(at, width, span_of(NEAR_A_MELEE))) & ~met):
                if board.within(NEAR_A_MELEE, at, width, fighter):
                    met |= bit
                    foes = sum(each for each, _ in self.rivals(fighter, among=left))
                    foes |= bit & left if foes or any(self.rivals(fighter)) else 0
                    left &= ~foes
                    yield from ((foe.id, step) for _, foe in crowd.members(foes))
