"""All the ways in which foes strike at a charger before it can attack."""

from functools import partial

from msgspec.structs import replace

from bot.engine.endings import lift
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.moving.chances import Reaction
from bot.rules.common.ready import readied
from bot.rules.common.strike import Blow, strike
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import routine_of


def melee_routine(creature: Creature, weapon: Attack) -> list[Attack]:
    """The stated routine if the weapon is part of it; else all its natural weapons if it is one; else the weapon."""
    routine = [attack for attack in routine_of(creature) if attack.melee]
    if any(attack.name == weapon.name for attack in routine):
        return routine
    # An unknown weapon counts as natural too, so one given a length of its own is taken to be held.
    natural = [a for a in creature.attacks if a.melee and "natural" in a.properties and a.length is None]
    return natural if weapon in natural and not creature.routine else [weapon]


def _free_attack(scene: Scene, foe: Creature, mover: Creature, weapon: Attack, *, at_charger: bool) -> None:
    blow = Blow(actor=foe.id, target=mover.id, attack=weapon, at_charger=at_charger)
    strike(scene, replace(blow, modifiers=((4, "as on one who flees"),)))


def _shoot(scene: Scene, foe: Creature, charger: Creature, weapon: Attack) -> None:
    lift(scene, foe, "missile ready")
    scene.record(foe, "shot")
    strike(scene, Blow(actor=foe.id, target=charger.id, attack=weapon, at_charger=True, thrown=True))


def _strike_first(scene: Scene, foe: Creature, charger: Creature, weapon: Attack) -> None:
    is_set = weapon == readied(foe, "set")
    lift(scene, foe, "set")
    scene.record(foe, "struck first")
    blow = Blow(actor=foe.id, target=charger.id, attack=weapon, at_charger=True)
    if is_set:
        strike(scene, replace(blow, multiplier=2, multiplied_by="a set weapon (the dice only)"))
    else:
        strike_all(scene, [replace(blow, attack=attack) for attack in melee_routine(foe, weapon)])


def _in_hand(scene: Scene, foe: Creature, _mover: Creature) -> Attack | None:
    return None if scene.this_round(foe, "charged") else readied(foe, "set") or foe.weapon


def has_spent_its_attack(scene: Scene, creature: Creature) -> bool:
    return scene.this_round(creature, "struck first") and "multi-attack" not in creature.traits


def _unspent(scene: Scene, foe: Creature, mover: Creature) -> Attack | None:
    has_attacked = scene.this_round(foe, "attacks") and "multi-attack" not in foe.traits
    return None if has_attacked or has_spent_its_attack(scene, foe) else _in_hand(scene, foe, mover)


def _unless_casting(scene: Scene, foe: Creature, mover: Creature) -> Attack | None:
    return None if foe.has("casting") else _unspent(scene, foe, mover)


def _missile(scene: Scene, foe: Creature, charger: Creature) -> Attack | None:
    is_unable = not can_see(scene, foe, charger) or scene.this_round(foe, "charged")
    return None if is_unable else readied(foe, "missile ready")


_FREE = "Free attack"
FLEEING = Reaction(
    "1e.fleeing",
    _FREE,
    "{mover} turns its back on {foe}, who may strike at +4.",
    _in_hand,
    partial(_free_attack, at_charger=False),
)
PASSED = Reaction(
    "1e.passed",
    _FREE,
    "{mover} runs by {foe}, who may strike at +4.",
    _in_hand,
    partial(_free_attack, at_charger=True),
    needs_reach=False,
)
MISSILE = Reaction(
    "1e.missile",
    "Missile fire",
    "{foe} declared a missile, and may loose it before {mover} arrives.",
    _missile,
    _shoot,
    needs_reach=False,
)
LONGER = Reaction(
    "1e.longer",
    "The longer weapon",
    "{foe} has a longer weapon, or a set one, and may strike {mover} first, as its attack for the round.",
    _unspent,
    _strike_first,
)
ENGAGING = Reaction(
    "1e.engaging",
    "Closing in",
    "{mover} ends close enough for {foe} to engage it.",
    _unless_casting,
    _strike_first,
    needs_reach=False,
)
