"""What the table may see of a fight. The picture and its alt text are made from this alone, so keep secrets out."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.grid.areas import squares_in
from bot.grid.geometry import Board
from bot.model.battlemap import DIFFICULT, STAIRS, WALL, BattleMap, Square, square, width_of
from bot.model.creature import DOWN, FOES, PARTY, Creature
from bot.model.encounter import Encounter
from bot.rules import RULESETS
from bot.ui.picture.initials import Initials, initials_of

_MOST_ZONES = 8
TERRAIN_NAMES = {WALL: "wall", DIFFICULT: "difficult ground"}
TERRAIN_NAMES |= {mark: f"stairs rising {way}" for way, mark in STAIRS.items()}


class Figure(NamedTuple):
    name: str
    initials: Initials
    side: str
    team: int  # 0 for the party, 1 for foes, then other sides as they joined
    at: Square
    width: int
    health: str
    conditions: tuple[str, ...]
    acting: bool
    host: str  # the name of the figure it is drawn on, if it rides or climbs


class Movement(NamedTuple):
    mover: Figure
    squares: tuple[Square, ...]


class Zone(NamedTuple):
    name: str
    squares: frozenset[Square]
    lasts: bool  # or else it is the area that was last aimed


class View(NamedTuple):
    map: BattleMap
    figures: tuple[Figure, ...]
    round: int
    turn: str  # a creature's name or a side's; empty if it is nobody's that can be seen
    movement: Movement | None
    zones: tuple[Zone, ...]


def _host(fight: Encounter, creature: Creature) -> str:
    """The lowest of those under it that is not hidden."""
    seen = [under.name for under in fight.carriers(creature) if under.at and not under.hidden]
    return seen[-1] if seen else ""


def _conditions(creature: Creature) -> tuple[str, ...]:
    """Health already says who is down, and clinging would give away a hidden carrier."""
    return tuple(dict.fromkeys(c.name for c in creature.conditions if c.name not in (*DOWN, "clinging")))


def _turn(fight: Encounter, seen: list[Creature]) -> str:
    acting = [creature for creature in seen if fight.is_acting(creature)]
    return " and ".join(dict.fromkeys(c.side if fight.clock.sides else c.name for c in acting))


def _zones(fight: Encounter, seen: list[Creature]) -> Iterator[Zone]:
    if fight.trail.area:
        yield Zone("last area", frozenset(filter(fight.map.holds, map(square, fight.trail.area))), lasts=False)
    board = Board(fight, diagonals_alternate=RULESETS[fight.setup.rules].diagonals_alternate)
    for holder in seen:
        for condition in holder.conditions:
            if aura := condition.effect and condition.effect.aura:
                at = square(condition.at) if condition.at else None
                yield Zone(condition.name, squares_in(board, aura.aim, holder, at), lasts=True)


def view_of(fight: Encounter) -> View:
    # In the order they joined, so that rolling initiative changes nobody's initials or colour.
    seen = [creature for _, creature in sorted(fight.creatures.items()) if not creature.hidden]
    teams = {side: team for team, side in enumerate(dict.fromkeys([PARTY, FOES, *(c.side for c in seen)]))}
    figures = {
        creature.id: Figure(
            name=creature.name,
            initials=initials,
            side=creature.side,
            team=teams[creature.side],
            at=square(creature.at),
            width=width_of(creature.size),
            health=creature.health,
            conditions=_conditions(creature),
            acting=fight.is_acting(creature),
            host=_host(fight, creature),
        )
        for creature, initials in zip(seen, initials_of(tuple(c.name for c in seen)), strict=True)
        if creature.at
    }
    mover, way = figures.get(fight.trail.creature), tuple(map(square, fight.trail.squares))
    # A mover that has since been put elsewhere would leave an arrow pointing at nobody.
    movement = Movement(mover, way) if mover and len(set(way)) > 1 and way[-1] == mover.at else None
    zones = tuple(islice((zone for zone in _zones(fight, seen) if zone.squares), _MOST_ZONES))
    return View(fight.map, tuple(figures.values()), fight.clock.round, _turn(fight, seen), movement, zones)
