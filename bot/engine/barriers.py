"""Areas that stand in the way: of sight, of a blow or of a step.

A barrier is an aura with a modifier to one of the selectors below. Its `when` is judged for whoever tries to get past.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bot.engine.features import is_watched, own_features, watchers
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Facts, Situation, holds
from bot.grid.areas import squares_in
from bot.grid.lines import cells, line
from bot.model.battlemap import Square, square
from bot.model.creature import Condition, Creature
from bot.model.terms import Aim, Modifier

SEEING = "seeing through"  # into it, out of it or across it
ATTACKING = "attacking through"  # the attack misses, or has the modifier's amount added
REACHING = "reaching through"  # no attack, spell or other action passes
ENTERING, LEAVING = "entering", "leaving"


class Barrier(NamedTuple):
    name: str
    modifier: Modifier
    holder: Creature
    aim: Aim
    zone: Condition | None

    def squares(self, scene: Scene) -> frozenset[Square]:
        at = square(self.zone.at) if self.zone and self.zone.at else None
        return squares_in(board_of(scene), self.aim, self.holder, at)

    def holds_off_map(self, creature: Creature) -> bool:
        is_named = bool(self.zone and creature.id in self.zone.within)
        return is_named or (creature.id == self.holder.id and self.aim.shape == "around")


def _barriers(scene: Scene, selector: str, user: Creature, other: Creature, facts: Facts) -> Iterator[Barrier]:
    for holder in map(scene.__getitem__, watchers(scene, f"aura {selector}")):
        for feature, zone, *_ in own_features(scene, holder):
            if feature.aura is None or (holder.hidden and not (user.hidden or (zone and zone.at))):
                continue
            situation = Situation(scene, user, other, facts, holder.id)
            for modifier in feature.aura.feature.modifiers:
                if selector in modifier.to and holds(modifier.when, situation):
                    yield Barrier(feature.name, modifier, holder, feature.aura.aim, zone)


def _is_between(scene: Scene, barrier: Barrier, one: Creature, other: Creature, *, is_hollow: bool) -> bool:
    """On a map, one clear line is enough to get past. Two who are both inside a hollow barrier are not parted by it."""
    if not (one.at and other.at):
        inside = [barrier.holds_off_map(one), barrier.holds_off_map(other)]
        return any(inside) and not (is_hollow and all(inside))
    board, area = board_of(scene), barrier.squares(scene)
    ends = [*product(cells(*board.space(one)), cells(*board.space(other)))]
    if is_hollow and any(start in area and end in area for start, end in ends):
        return False
    return all(
        start in area or not (area.isdisjoint(line(start, end)) or area.isdisjoint([end, *line(end, start)]))
        for start, end in ends
    )


def barriers_between(
    scene: Scene, selector: str, user: Creature, other: Creature, facts: Facts = NO_FACTS
) -> list[Barrier]:
    if user.id == other.id or not watchers(scene, f"aura {selector}"):
        return []
    found = _barriers(scene, selector, user, other, facts)
    return [each for each in found if _is_between(scene, each, user, other, is_hollow=selector != SEEING)]


def stopped_by(scene: Scene, selector: str, user: Creature, other: Creature, facts: Facts = NO_FACTS) -> str:
    """The name of what is in the way, or an empty string."""
    if not is_watched(scene):
        return ""
    found = barriers_between(scene, selector, user, other, facts)
    return next((each.name for each in found if each.modifier.fails), "")


def closed_squares(scene: Scene, mover: Creature) -> dict[Square, str]:
    """Where barriers keep it from going, with their names. One that it is partly inside does not keep it out."""
    closed: dict[Square, str] = {}
    for barrier in _barriers(scene, ENTERING, mover, mover, NO_FACTS):
        if (area := barrier.squares(scene)).isdisjoint(cells(*board_of(scene).space(mover))):
            closed |= dict.fromkeys(area, barrier.name)
    for barrier in _barriers(scene, LEAVING, mover, mover, NO_FACTS):
        if (area := barrier.squares(scene)).issuperset(cells(*board_of(scene).space(mover))):
            rim = (cell for x, y in area for cell in cells(Square(x - 1, y - 1), 3))
            closed |= {cell: barrier.name for cell in rim if cell not in area and scene.fight.map.holds(cell)}
    return closed
