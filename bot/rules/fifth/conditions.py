"""What conditions do in 5e, other than to rolls."""

from bot.engine.conditions import inflict, lift
from bot.engine.modifiers import speed_of
from bot.engine.scene import Scene
from bot.model.creature import Creature


def most_hit_points(creature: Creature) -> int:
    return max(1, creature.max_hp // 2) if creature.level_of("exhaustion") >= 4 else creature.max_hp


def require_nerve(scene: Scene, mover: Creature, foe: Creature) -> None:
    if mover.has_from("frightened", foe):
        scene.forbid(f"{mover} is frightened of {foe}, and cannot move closer to it.")


def follow_from(scene: Scene, creature: Creature, name: str) -> None:
    """Applies what gaining the condition brings with it, and has the card end by saying so."""
    if creature.has("dodging") and not speed_of(scene, creature):
        lift(scene, creature, "dodging")
        scene.aside(creature, f"{creature} is no longer dodging.")
    if name == "unconscious" and not creature.has("prone"):
        scene.aside(creature, inflict(scene, creature, "prone"))
    elif name == "stable":
        scene.update(creature, death_saves=(0, 0))
    elif name == "exhaustion":
        scene.update(creature, hp=min(creature.hp, most_hit_points(creature)))
        if creature.level_of("exhaustion") >= 6:
            scene.aside(creature, inflict(scene, creature, "dead"))
