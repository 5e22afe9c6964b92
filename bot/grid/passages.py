"""The way through a foe's space, or round it, and out on the far side."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from bot.grid.footing import Footing
from bot.grid.geometry import Board
from bot.grid.ground import MovementRules
from bot.grid.lines import line, offsets
from bot.grid.pathfinding import Ways
from bot.grid.threats import foes_of
from bot.model.battlemap import FEET, NEIGHBOURS, Square
from bot.model.creature import Creature


class Passage(NamedTuple):
    way: Sequence[Square] = ()
    entries: Mapping[int, int] = MappingProxyType({})  # by foe crossed, the last step before its space
    obstacle: str = ""  # as a sentence


def through(board: Board, rules: MovementRules, mover: Creature, foe: Creature, *, may_go_on: bool = False) -> Passage:
    """Straight at the foe's nearest square. With `may_go_on`, it crosses further foes where there is no way out."""
    foe = board.fight.body(foe)
    footing = Footing(board, rules, mover, {foe.id})
    if not (straight := _line_at(footing, foe)):
        return Passage(obstacle=_shared(mover))
    entries: dict[int, int] = {}
    while True:
        inside = [step for step, at in enumerate(straight) if _overlaps(footing, at, foe)]
        entries[foe.id], way = inside[0] - 1, straight[: inside[-1] + 2]
        if obstacle := _obstacle(footing, way[: inside[0] + 1]):
            return Passage(_on_map(footing, way), entries, obstacle)
        if footing.tread(way[-1]).is_free and not _obstacle(footing, way):
            return Passage(way, entries)
        if aside := _way_out(footing, foe, way[: inside[0] + 1], _exits(footing, foe, way)):
            return Passage(aside, entries)
        further = next((other for at in way for _, other in footing.occupants(at, barring=True)), None)
        if not (may_go_on and further):
            return Passage(_on_map(footing, way), entries, _no_room(footing, foe, way))
        foe, footing = further, Footing(board, rules, mover, {*entries, further.id}, board.along(straight, mover))


def past(board: Board, rules: MovementRules, mover: Creature, foe: Creature) -> Passage:
    """The shortest way to where going through would have come out."""
    footing = Footing(board, rules, mover)
    if not (straight := _line_at(footing, foe)):
        return Passage(obstacle=_shared(mover))
    way = straight[: max(step for step, at in enumerate(straight) if _overlaps(footing, at, foe)) + 2]
    if not (exits := [way[-1]] if footing.tread(way[-1]).is_free else _exits(footing, foe, way)):
        return Passage(obstacle=_no_room(footing, foe, way))
    ways, reached = Ways(footing, foes_of(board, mover)), set[Square]()
    for each in ways.outward():
        reached.add(each.at)
        if each.at == exits[0]:
            break
    end = next((at for at in (*exits, *_exits(footing, foe, way)) if at in reached), None)
    return Passage(ways.traced(end)) if end else Passage(obstacle=f"There is no way round {foe}. Go through instead.")


def _shared(mover: Creature) -> str:
    return f"{mover} already shares that space, so there is no line to follow. Move first."


def _line_at(footing: Footing, foe: Creature) -> list[Square]:
    """From the mover, through the foe, and on beyond the edge of the map. Empty if they share a space."""
    start, width, battlemap = footing.start, footing.width, footing.board.map
    there, their_width = footing.board.space(foe)
    entry = Square(*(min(max(a, b - width + 1), b + their_width - 1) for a, b in zip(start, there, strict=True)))
    return [] if entry == start else [start, *line(start, entry, max(battlemap.width, battlemap.height) + 1)]


def _overlaps(footing: Footing, at: Square, foe: Creature) -> bool:
    return not any(offsets(at, footing.width, *footing.board.space(foe)))


def _on_map(footing: Footing, way: Sequence[Square]) -> list[Square]:
    return [at for at in way if footing.board.map.holds(at)]


def _obstacle(footing: Footing, way: Sequence[Square]) -> str:
    for a, b in pairwise(way):
        if wall := footing.wall_on_step(a, b):
            return f"A wall blocks the way at {footing.board.map.name(wall)}."
        for cell, other in footing.occupants(b, barring=True):
            return f"{other} blocks the way at {cell}."
    return ""


def _no_room(footing: Footing, foe: Creature, way: Sequence[Square]) -> str:
    def hindrance(a: Square, b: Square) -> str:
        is_end = b == way[-1]
        if wall := footing.wall_on_step(a, b) or (is_end and footing.board.walls.within(b, footing.width)):
            return footing.board.map.name(wall)
        return next((f"{other} at {cell}" for cell, other in footing.occupants(b, barring=not is_end)), "")

    beyond = [(a, b) for a, b in pairwise(way) if _overlaps(footing, a, foe)]
    found = next(filter(None, (hindrance(a, b) for a, b in reversed(beyond))), "")
    return f"There is no room beyond {foe}: {found} is in the way."


def _exits(footing: Footing, foe: Creature, way: Sequence[Square]) -> list[Square]:
    """Free squares touching the foe that are not on the near side: nearest the line first, then farthest along."""
    (there, their_width), (start, *_, end) = footing.board.space(foe), way
    middle = (their_width - footing.width) / 2
    dx, dy = end.x - start.x, end.y - start.y

    def along(at: Square) -> float:
        return (at.x - there.x - middle) * dx + (at.y - there.y - middle) * dy

    touching = (at for at in footing.board.around(foe, FEET, footing.width) if footing.tread(at).is_free)
    exits = [at for at in touching if along(at) >= 0 and at != start and not _overlaps(footing, at, foe)]
    return sorted(exits, key=lambda at: (abs((at.x - start.x) * dy - (at.y - start.y) * dx), -along(at)))


def _way_out(footing: Footing, foe: Creature, way_in: Sequence[Square], exits: Sequence[Square]) -> list[Square]:
    """To the first of `exits` that can be reached from inside the foe's space; empty if none can."""
    ways, inside = {way_in[-1]: [*way_in]}, [way_in[-1]]
    for at in inside:
        for step in (Square(at.x + dx, at.y + dy) for dx, dy in NEIGHBOURS):
            if step not in ways and step not in way_in and not _obstacle(footing, (at, step)):
                ways[step] = [*ways[at], step]
                if _overlaps(footing, step, foe):
                    inside.append(step)
    return next((ways[at] for at in exits if at in ways), [])
