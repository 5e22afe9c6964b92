"""What a grapple leaves a creature able to attack with. Each answer is a sentence."""

from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.third.figures import UNARMED
from bot.rules.third.grapple.holds import TOOK_HOLD, grip_on, locked_with, pinned_by


def is_limb(weapon: Attack) -> bool:
    """A rake is made on top of the one natural weapon that a grapple allows."""
    return "natural" in weapon.properties and weapon.name not in (UNARMED, "rake")


def why_out_of_grasp(scene: Scene, attacker: Creature, target: Creature) -> str:
    if (foes := locked_with(scene, attacker)) and not grip_on(attacker, target):
        return f"{attacker} is grappling {foes[0]}, and can attack nobody else."
    return ""


def why_not_in_a_grapple(scene: Scene, attacker: Creature, weapon: Attack) -> str:
    if not attacker.has("grappling"):
        return ""
    if not (weapon.melee and {"light", "natural"}.intersection(weapon.properties)):
        return f"In a grapple only a light or natural weapon will do, not {weapon.name}. /grapple has other moves."
    if "natural" not in weapon.properties and (pinned := pinned_by(scene, attacker)):
        return f"{attacker} is busy pinning {pinned[0]}, and cannot use a weapon. /grapple has other moves."
    has_attacked = scene.fight.is_acting(attacker) and scene.since_its_turn(attacker, "attacks")
    if is_limb(weapon) and has_attacked and not scene.this_turn(attacker, TOOK_HOLD):
        return f"In a grapple {attacker} can attack with only one natural weapon a turn."
    return ""
