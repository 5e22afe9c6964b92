"""A charge's straight route across a map."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

from bot.grid.geometry import Board
from bot.grid.ground import Hindrance, MovementRules, Path, Route
from bot.grid.lines import cells, line, offsets
from bot.grid.walls import walls_of
from bot.model.battlemap import DIFFICULT, FEET, NEIGHBOURS, RISES, Square
from bot.model.creature import Creature


def charge_route(
    board: Board,
    rules: MovementRules,
    actor: Creature,
    target: Creature,
    reach: int,
    allows: Callable[[Hindrance], bool],
) -> Route:
    body = board.fight.body(actor)
    (start, width), there = board.space(actor), board.space(target)

    def at_end(end: Square) -> list[Hindrance]:
        taken = [cell for cell, _ in board.occupants(end, width, body) if end != start]
        wall = board.walls.within(end, width) or board.walls.between(end, width, *there)
        return [Hindrance("blocked", str(cell)) for cell in (*taken, wall) if cell]

    def along(squares: list[Square], *known: Hindrance) -> Route:
        found = [*(h for a, b in pairwise(squares) for h in _hindrances(board, rules, body, a, b)), *known]
        gap = FEET * max(offsets(squares[-1], width, *there))
        return Route(board.length(squares), board.gap(actor, target), gap, found, tuple(map(str, squares)))

    def is_open(a: Square, b: Square) -> bool:
        return all(map(allows, _hindrances(board, rules, body, a, b)))

    closest, unseen = _closest_ends(board, actor, target, reach), _out_of_sight(board, actor, target)
    ends = [end for end in closest if not at_end(end)]
    if not ends:
        return along([start, *line(start, closest[0])], *at_end(closest[0]))
    straightest = [end for end in ends if _square_distance(start, end) == _square_distance(start, ends[0])]
    lines = [[start, *line(start, end)] for end in straightest]
    routes = [along(squares, *unseen) for squares in lines]
    if clear := next((route for route in routes if all(map(allows, route.hindrances))), None):
        return clear
    # A charge may swerve round what lies on the ground, but not round a creature.
    barred = ([h for h in route.hindrances if not allows(h) and h.path != "unseen"] for route in routes)
    may_swerve = allows(Hindrance("bent")) and any(each and not any(h.creature for h in each) for each in barred)
    swerve = may_swerve and _swerve(lines, ends, width, is_open)
    return along(swerve, Hindrance("bent")) if swerve else routes[0]


def _closest_ends(board: Board, actor: Creature, target: Creature, reach: int) -> list[Square]:
    """The nearest squares from which the target is in reach, straightest line first."""
    start, width = board.space(actor)
    feet = {end: board.feet(end.x - start.x, end.y - start.y) for end in board.around(target, reach, width)}
    least = min(feet.values())
    return sorted((end for end in feet if feet[end] == least), key=lambda end: _square_distance(start, end))


def _square_distance(a: Square, b: Square) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def _out_of_sight(board: Board, actor: Creature, target: Creature) -> list[Hindrance]:
    """A lone pillar hides nobody from a charger."""
    spaces = (*board.space(actor), *board.space(target))
    if not board.walls.hides(*spaces):
        return []
    wall = walls_of(board.map.without_pillars()).between(*spaces)
    return [Hindrance("unseen", str(wall))] if wall else []


def _swerve(
    lines: Sequence[list[Square]], ends: Sequence[Square], leeway: int, is_open: Callable[[Square, Square], bool]
) -> list[Square] | None:
    """The shortest way to one of `ends` that never turns back, nor strays over `leeway` squares from the lines."""
    start = lines[0][0]
    aims = [(way[-1].x - start.x, way[-1].y - start.y) for way in lines]
    onward = [(dx, dy) for dx, dy in NEIGHBOURS if any(dx * x + dy * y >= 0 for x, y in aims)]
    strays: dict[Square, int] = {}
    for on_line in chain(*lines):
        for at in cells(Square(on_line.x - leeway, on_line.y - leeway), 2 * leeway + 1):
            off = _square_distance(at, on_line)
            strays[at] = min(off, strays.get(at, off))
    frontier, seen = [(0, 0, [start])], set[Square]()
    while frontier:
        steps, strayed, way = heapq.heappop(frontier)
        if (at := way[-1]) in ends:
            return way
        if at not in seen:
            seen.add(at)
            for step in (Square(at.x + dx, at.y + dy) for dx, dy in onward):
                if step in strays and step not in seen and is_open(at, step):
                    heapq.heappush(frontier, (steps + 1, strayed + strays[step], [*way, step]))
    return None


def _hindrances(board: Board, rules: MovementRules, body: Creature, a: Square, b: Square) -> Iterator[Hindrance]:
    width = board.space(body)[1]
    if wall := board.walls.on_step(a, b, width):
        yield Hindrance("blocked", board.map.name(wall))
        return
    for cell in sorted(set(cells(b, width)).difference(cells(a, width))):
        terrain = board.map.terrain(*cell)
        if terrain == DIFFICULT:
            yield Hindrance("difficult", str(cell))
        elif terrain in RISES:
            climb = RISES[terrain][0] * (b.x - a.x) + RISES[terrain][1] * (b.y - a.y)
            yield Hindrance("upstairs" if climb > 0 else "downstairs" if climb else "difficult", str(cell))
    for cell, other in board.occupants(b, width, body):
        standing: Path = "through-ally" if other.side == body.side else "blocked"
        yield Hindrance("through-helpless" if rules.helplessness(other) else standing, str(cell), other)
