"""The shortest legal way from one square to another."""

import heapq
from collections.abc import Callable, Sequence
from functools import cache

from bot.grid.geometry import Board
from bot.grid.ground import MovementRules
from bot.model.battlemap import NEIGHBOURS, Square
from bot.model.creature import Creature

WALLED, BARRED = -1, 0  # in place of a toll
Spot = tuple[int, int]  # equal to its Square, and much cheaper to make


def shortest_way(
    board: Board,
    rules: MovementRules,
    body: Creature,
    goal: Square,
    foes: Sequence[Creature],
    may_step: Callable[[Spot, Spot], bool] | None = None,
) -> tuple[list[Square], int] | None:
    """The way and its cost in half squares. Of equally short ways: the least provoking, then the straightest."""
    start, width = board.space(body)
    diagonal = 3 if board.diagonals_alternate else 2
    threats, nobody = _threats(board, foes, width), frozenset[int]()

    @cache
    def toll(x: int, y: int) -> int:
        return _toll(board, rules, body, Square(x, y), width)

    def least_left(x: int, y: int) -> int:
        dx, dy = abs(goal.x - x), abs(goal.y - y)
        return 2 * abs(dx - dy) + diagonal * min(dx, dy)

    came_from: dict[Spot, Spot] = {}
    best: dict[Spot, tuple[int, int, int]] = {}
    frontier: list[tuple[int, int, int, int, Spot]] = [(least_left(*start), 0, 0, 0, start)]
    done: set[Spot] = set()
    while frontier:
        _, provoked, bends, cost, at = heapq.heappop(frontier)
        if at == goal:
            return _traced(came_from, goal), cost
        if at in done:
            continue
        done.add(at)
        (x, y), threatened = at, threats.get(at, nobody)
        for dx, dy in NEIGHBOURS:
            step, slant = (x + dx, y + dy), bool(dx and dy)
            if step in done or (times := toll(*step)) <= BARRED:
                continue
            if (slant and WALLED in (toll(x + dx, y), toll(x, y + dy))) or (may_step and not may_step(at, step)):
                continue
            left = threatened if rules.provokes_within_reach else threatened - threats.get(step, nobody)
            score = (cost + times * (diagonal if slant else 2), provoked + len(left), bends + slant)
            if step not in best or score < best[step]:
                best[step], came_from[step] = score, at
                heapq.heappush(frontier, (score[0] + least_left(*step), score[1], score[2], score[0], step))
    return None


def _threats(board: Board, foes: Sequence[Creature], width: int) -> dict[Spot, frozenset[int]]:
    found: dict[Spot, set[int]] = {}
    for foe in foes:
        for near in board.around(foe, foe.reach, width):
            found.setdefault(near, set()).add(foe.id)
    return {at: frozenset(ids) for at, ids in found.items()}


def _toll(board: Board, rules: MovementRules, body: Creature, at: Square, width: int) -> int:
    """How many times over it costs to enter."""
    if board.walls.within(at, width):
        return WALLED
    others = [other for _, other in board.occupants(at, width, body) if not other.hidden]
    if others and not all(rules.lets_through(body, other) for other in others):
        return BARRED
    return (
        2
        if (others and rules.creatures_are_difficult) or (not body.ignores_ground and board.is_difficult(at, width))
        else 1
    )


def _traced(came_from: dict[Spot, Spot], goal: Spot) -> list[Square]:
    way = [goal]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return [Square(*at) for at in reversed(way)]
