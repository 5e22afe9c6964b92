"""Straight ways across a map: a charge's route, and a passage through a foe's space."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from bot.engine.battlemap import DIFFICULT, FEET, RISES, Square
from bot.engine.board import NEIGHBOURS, Board, cells, line, offsets
from bot.engine.creature import Creature
from bot.engine.ground import Hindrance, Passage, Route
from bot.engine.ruleset import Ruleset


def charge_route(
    board: Board, rules: Ruleset, actor: Creature, target: Creature, reach: int, allows: Callable[[Hindrance], bool]
) -> Route:
    body = board.fight.body(actor)
    start, width = board.space(actor)

    def along(squares: list[Square], *known: Hindrance) -> Route:
        found = [*known, *(h for a, b in pairwise(squares) for h in _hindrances(board, rules, body, a, b))]
        taken = board.occupants(squares[-1], width, body) if len(squares) > 1 else []
        found += [Hindrance("blocked", str(cell)) for cell, _ in taken]
        if wall := board.wall_between(squares[-1], width, *board.space(target)):
            found.append(Hindrance("blocked", str(wall)))
        gap = FEET * max(offsets(squares[-1], width, *board.space(target)))
        return Route(board.length(squares), board.gap(actor, target), gap, found, tuple(map(str, squares)))

    def is_open(a: Square, b: Square) -> bool:
        return all(map(allows, _hindrances(board, rules, body, a, b)))

    def routes() -> Iterator[Route]:
        ends = _closest_ends(board, actor, target, reach)
        yield from (along([start, *line(start, end)]) for end in ends)
        if allows(Hindrance("bent")):
            bends = (_bend(start, end, is_open) for end in ends)
            yield from (along(squares, Hindrance("bent")) for squares in bends if squares)

    return next((route for route in routes() if all(map(allows, route.hindrances))), None) or next(routes())


def _closest_ends(board: Board, actor: Creature, target: Creature, reach: int) -> list[Square]:
    """The nearest squares from which the target is in reach, straightest line first."""
    start, width = board.space(actor)
    there, their_width = board.space(target)
    span = min(max(1, reach // FEET), max(board.map.width, board.map.height))
    ends = [
        Square(x, y)
        for x in range(
            max(0, there.x - width - span + 1), min(board.map.width - width, there.x + their_width + span - 1) + 1
        )
        for y in range(
            max(0, there.y - width - span + 1), min(board.map.height - width, there.y + their_width + span - 1) + 1
        )
        if board.spans(reach, *offsets(Square(x, y), width, there, their_width))
    ]
    least = min(board.feet(end.x - start.x, end.y - start.y) for end in ends)
    closest = [end for end in ends if board.feet(end.x - start.x, end.y - start.y) == least]
    return sorted(closest, key=lambda end: (_square_distance(start, end), sum(offsets(end, width, there, their_width))))


def _square_distance(a: Square, b: Square) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def _bend(start: Square, end: Square, is_open: Callable[[Square, Square], bool]) -> list[Square] | None:
    """A way of as many steps as the straight one, never more than a square off it."""
    ways = {start: (0, [start])}
    for straight in line(start, end):
        reached: dict[Square, tuple[int, list[Square]]] = {}
        for at, (strayed, way) in ways.items():
            for dx, dy in NEIGHBOURS:
                step = Square(at.x + dx, at.y + dy)
                cost = strayed + (off := _square_distance(step, straight))
                if off <= 2 and (step not in reached or cost < reached[step][0]) and is_open(at, step):
                    reached[step] = (cost, [*way, step])
        ways = reached
    return ways[end][1] if end in ways else None


def _hindrances(board: Board, rules: Ruleset, body: Creature, a: Square, b: Square) -> Iterator[Hindrance]:
    width = board.space(body)[1]
    if wall := board.wall_on_step(a, b, width):
        yield Hindrance("blocked", board.map.name(wall))
        return
    for cell in set(cells(b, width)).difference(cells(a, width)):
        terrain = board.map.terrain(*cell)
        if terrain == DIFFICULT:
            yield Hindrance("difficult", str(cell))
        elif terrain in RISES:
            climb = RISES[terrain][0] * (b.x - a.x) + RISES[terrain][1] * (b.y - a.y)
            yield Hindrance("upstairs" if climb > 0 else "downstairs" if climb else "difficult", str(cell))
    # Nobody is stopped by a hidden creature in passing, which would give it away.
    for cell, other in board.occupants(b, width, body):
        if not other.hidden:
            ally = "through-ally" if other.side == body.side else "blocked"
            yield Hindrance("through-helpless" if rules.helplessness(other) else ally, str(cell), other)  # type: ignore[arg-type]


def straight_passage(board: Board, rules: Ruleset, mover: Creature, foe: Creature) -> Passage:
    body, foe = board.fight.body(mover), board.fight.body(foe)
    start, width = board.space(body)
    there, their_width = board.space(foe)
    entry = Square(
        min(max(start.x, there.x - width + 1), there.x + their_width - 1),
        min(max(start.y, there.y - width + 1), there.y + their_width - 1),
    )
    if entry == start:
        return Passage(obstacle=f"{mover} already shares that space, so there is no line to follow. Move first.")
    way = [start, *line(start, entry, max(board.map.width, board.map.height))]
    inside = [i for i, at in enumerate(way) if offsets(at, width, there, their_width) == (0, 0)]
    last = next(
        i for i in range(inside[-1] + 1, len(way)) if board.is_free(way[i], body) or board.wall_in(way[i], width)
    )
    difficult = sum(any(board.map.terrain(*c) == DIFFICULT for c in cells(at, width)) for at in way[1 : inside[0] + 1])
    return Passage(
        distance=board.length(way[: inside[0] + 1]) + (0 if body.ignores_ground else FEET * difficult),
        obstacle=_obstacle(board, rules, body, foe, way[: last + 1]),
        approach=tuple(map(str, way[: inside[0]])),
        onward=tuple(str(at) for at in way[inside[0] : last + 1] if board.map.holds(at)),
    )


def _obstacle(board: Board, rules: Ruleset, body: Creature, foe: Creature, way: Sequence[Square]) -> str:
    width = board.space(body)[1]
    entered = False
    for a, b in pairwise(way):
        if wall := board.wall_on_step(a, b, width):
            place = board.map.name(wall)
            return (
                f"There is no room beyond {foe}: {place} is in the way."
                if entered
                else f"A wall blocks the way at {place}."
            )
        others = board.occupants(b, width, body)
        entered = entered or any(other.id == foe.id for _, other in others)
        for cell, other in others:
            if not (entered or other.hidden or rules.lets_through(body, other)):
                return f"{other} blocks the way at {cell}."
    return ""
