"""The shortest legal way from one square to another."""

import heapq
from collections.abc import Callable, Sequence
from functools import cache

from bot.engine.battlemap import DIFFICULT, FEET, Square
from bot.engine.board import NEIGHBOURS, Board, cells, offsets
from bot.engine.creature import Creature
from bot.engine.ruleset import Ruleset


def shortest_way(
    board: Board,
    rules: Ruleset,
    body: Creature,
    goal: Square,
    may_step: Callable[[Square, Square], bool],
    foes: Sequence[Creature],
) -> tuple[list[Square], int] | None:
    """The way and its cost in feet. Among equally short ways, the one that provokes least, then the straightest."""
    start, width = board.space(body)
    diagonal = 3 if board.diagonals_alternate else 2  # in half squares
    threats = [(*board.space(foe), max(1, foe.reach // FEET)) for foe in foes]

    @cache
    def toll(at: Square) -> int:
        """How many times over it costs to enter; 0 if it cannot be entered."""
        others = [other for _, other in board.occupants(at, width, body) if not other.hidden]
        if board.wall_in(at, width) or not all(rules.lets_through(body, other) for other in others):
            return 0
        rough = not body.ignores_ground and any(board.map.terrain(*cell) == DIFFICULT for cell in cells(at, width))
        return 2 if rough or (others and rules.creatures_are_difficult) else 1

    @cache
    def threatened(at: Square) -> frozenset[int]:
        return frozenset(i for i, (there, w, span) in enumerate(threats) if max(offsets(at, width, there, w)) <= span)

    def least_left(at: Square) -> int:
        dx, dy = abs(goal.x - at.x), abs(goal.y - at.y)
        return 2 * abs(dx - dy) + diagonal * min(dx, dy)

    came_from: dict[Square, Square] = {}
    frontier = [(least_left(start), 0, 0, 0, start, start)]
    while frontier:
        _, provoked, bends, cost, at, before = heapq.heappop(frontier)
        if at in came_from:
            continue
        came_from[at] = before
        if at == goal:
            way = [goal]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1], cost // 2 * FEET
        for dx, dy in NEIGHBOURS:
            step, slant = Square(at.x + dx, at.y + dy), bool(dx and dy)
            if step in came_from or not toll(step) or (slant and board.wall_on_step(at, step, width)):
                continue
            if may_step(at, step):
                spent = cost + toll(step) * (diagonal if slant else 2)
                left = threatened(at) if rules.provokes_within_reach else threatened(at) - threatened(step)
                heapq.heappush(
                    frontier, (spent + least_left(step), provoked + len(left), bends + slant, spent, step, at)
                )
    return None
