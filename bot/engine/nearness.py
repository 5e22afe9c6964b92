"""Who is near whom: by the map, or else by who has been fighting whom."""

from typing import TYPE_CHECKING

from bot.grid.areas import is_inside
from bot.grid.geometry import Board, span_of
from bot.model.battlemap import FEET, square
from bot.model.creature import Condition, Creature
from bot.model.terms import Aim

if TYPE_CHECKING:
    from bot.engine.scene import Scene

_CLOSE_BY = 10  # feet


def _board(scene: "Scene") -> Board:
    return Board(scene.fight, diagonals_alternate=scene.rules.diagonals_alternate)


def note_melee(scene: "Scene", attacker: Creature, target: Creature) -> None:
    """Off a map, a melee attack is all that shows two creatures to be side by side."""
    now = scene.fight.clock.round
    for one, other in () if attacker.at and target.at else ((attacker, target), (target, attacker)):
        melees = scene[one.id].melees
        if melees.get(other.id) != now:
            scene.update(one, melees={key: then for key, then in melees.items() if then >= now - 1} | {other.id: now})


def near(scene: "Scene", creature: Creature, feet: int = FEET) -> list[Creature]:
    """Others within so many feet. Off a map: those that it fought in melee this round or the last."""
    fight = scene.fight
    if creature.at:
        return [other for other in _board(scene).near(creature, feet) if not (other.has("dead") or other.is_absent)]
    recent = (key for key, then in creature.melees.items() if then >= fight.clock.round - 1)
    return [other for other in map(fight.creatures.get, recent) if other and not other.is_absent]


def squares_about(scene: "Scene", creature: Creature, feet: int) -> set[str]:
    """By name: every square at which another could stand and be within so many feet of it, and a few more."""
    board = _board(scene)
    return board.names_about(board.box(*board.space(creature), span_of(feet)))


def is_near(scene: "Scene", one: Creature, other: Creature, feet: int) -> bool:
    if one.at and other.at:
        return is_inside(_board(scene), Aim("around", size=feet), one, None, other)
    return one.melees.get(other.id, -2) >= scene.fight.clock.round - 1


def is_shut_off(one: Creature, other: Creature) -> bool:
    """The absent reach nobody, and nobody reaches them. The swallowed have their swallower and those inside it."""
    if not (one.conditions or other.conditions):
        return False
    if one.is_absent or other.is_absent:
        return one.id != other.id
    return one.inside != other.inside and one.inside != other.id and other.inside != one.id


def is_affected(aim: Aim, user: Creature, creature: Creature) -> bool:
    return aim.affects == "all" or (creature.side == user.side) == (aim.affects == "allies")


def follows_holder(aim: Aim) -> bool:
    """Unlike the heat around a Flaming Sphere, which is somewhere in range."""
    return aim.shape == "around" and not aim.range


def _is_sheltered(holder: Creature, zone: Condition | None, creature: Creature) -> bool:
    """A zone that was laid on the ground stays there, whatever becomes of its holder."""
    if zone and zone.is_laid:
        return bool(creature.inside) or creature.is_absent
    return is_shut_off(holder, creature)


def is_in_aura(scene: "Scene", holder: Creature, zone: Condition | None, aim: Aim, creature: Creature) -> bool:
    if creature.has("dead") or _is_sheltered(holder, zone, creature):
        return False
    if zone and creature.id in zone.within:
        return True
    at = zone.at if zone else None
    if not is_affected(aim, holder, creature) or (at and not scene.fight.map.holds(square(at))):
        return False
    if creature.id == holder.id and follows_holder(aim):
        return aim.affects == "allies"
    if holder.at and creature.at:
        return is_inside(_board(scene), aim, holder, square(at) if at else None, creature)
    if not follows_holder(aim):
        return False
    # Off a map, range is taken to be enough for a gaze or a rallying cry. A harmful zone holds only those named.
    is_assumed = aim.size > _CLOSE_BY and not holder.hidden and (zone is None or aim.affects == "allies")
    return is_assumed or is_near(scene, holder, creature, aim.size)
