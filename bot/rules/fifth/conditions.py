"""What conditions do in 5e, other than to rolls."""

from bot.engine.conditions import inflict, lift, unseat
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.rules.common.harm import aside


def exhaustion(creature: Creature, level: int) -> list[str]:
    """The cause to list on a roll, if it is at least that exhausted."""
    condition = creature.condition("exhaustion")
    return ["exhaustion"] if condition and condition.level >= level else []


def most_hit_points(creature: Creature) -> int:
    return max(1, creature.max_hp // 2) if exhaustion(creature, 4) else creature.max_hp


def require_nerve(scene: Scene, mover: Creature, foe: Creature) -> None:
    if mover.has_from("frightened", foe):
        scene.forbid(f"{mover} is frightened of {foe}, and cannot move closer to it.")


def follow_from(scene: Scene, creature: Creature, name: str) -> None:
    """Applies what gaining the condition brings with it, and has the card end by saying so."""
    is_incapable = bool(scene.rules.incapacity(creature))
    ended = creature.all_of("concentrating", "clinging") if is_incapable else []
    if creature.has("dodging") and (is_incapable or not scene.rules.speed(creature)):
        ended.append("dodging")
    if "clinging" in ended:
        unseat(scene, creature)
    lift(scene, creature, *ended)
    for lost in ended:
        aside(scene, creature, f"{creature} is no longer {lost}.")
    if name == "unconscious" and not creature.has("prone"):
        aside(scene, creature, inflict(scene, creature, "prone"))
    elif name == "stable":
        scene.update(creature, death_saves=(0, 0))
    elif name == "exhaustion":
        scene.update(creature, hp=min(creature.hp, most_hit_points(creature)))
        if exhaustion(creature, 6):
            aside(scene, creature, inflict(scene, creature, "dead"))
