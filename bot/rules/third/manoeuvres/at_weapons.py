"""What a disarm and a sunder share: the thing aimed at, and opposed attack rolls."""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.strike import Blow, aim
from bot.rules.common.weapons import attack_named, choose_attack
from bot.rules.third.figures import UNARMED, unarmed_strike
from bot.rules.third.limits import why_not_in_a_grapple
from bot.rules.third.manoeuvres.opening import Opened, face, require_body
from bot.spelling import clean_name, fold


class AtWeapon(Opened, frozen=True, kw_only=True):
    attack: str = ""
    item: str = ""
    two_hands: bool | None = None


def take_aim(scene: Scene, attempt: AtWeapon, verb: str) -> AtWeapon:
    """With the names of the actor's weapon and of the item filled in."""
    actor = scene[attempt.actor]
    weapon = choose_attack(scene, actor, attempt.attack, melee=True) if attempt.attack else actor.weapon
    if weapon is None or (not attempt.attack and why_not_in_a_grapple(scene, actor, weapon)):
        weapon = unarmed_strike(actor)
    _, target = face(scene, attempt, verb, weapon.reach)
    require_body(scene, actor)
    scene.rules.before_striking(scene, actor, target, weapon)
    return replace(attempt, attack=weapon.name, item=_item(scene, target, attempt.item))


def _item(scene: Scene, target: Creature, typed: str) -> str:
    held = [a for a in target.attacks if "natural" not in a.properties and "touch" not in a.properties]
    if not typed:
        if first := next((weapon for weapon in held if not target.dropped(weapon)), None):
            return first.name
        raise Refusal(f"{target} holds no weapon. Name what else it holds with item, such as item:heavy steel shield.")
    named = sorted((a for a in target.attacks if fold(a.name).startswith(fold(typed))), key=lambda a: len(a.name))
    if named and "natural" in named[0].properties:
        scene.forbid(f"The {named[0].name} of {target} is part of its body.")
    name = named[0].name if named else clean_name(typed, "An item")
    if any(c.name == "disarmed" and fold(c.item) == fold(name) for c in target.conditions):
        scene.forbid(f"{target} no longer holds its {name}.")
    return name


def weapon_of(creature: Creature, name: str) -> Attack:
    """The melee weapon that it fights for the thing with."""
    weapon = attack_named(creature, name) or (unarmed_strike(creature) if name == UNARMED else None)
    return weapon if weapon and weapon.melee else creature.weapon or unarmed_strike(creature)


def attack_roll(
    scene: Scene, creature: Creature, other: Creature, weapon: Attack, two_hands: bool | None = None
) -> Check:
    check = aim(scene, Blow(actor=creature.id, target=other.id, attack=weapon)).check
    if "two-handed" in weapon.properties if two_hands is None else two_hands:
        check.add(4, "two hands")
    elif "light" in weapon.properties or "natural" in weapon.properties:
        check.add(-4, "light weapon")
    check.add(4 * max(0, creature.sizes_above(other)), "size")
    return check
