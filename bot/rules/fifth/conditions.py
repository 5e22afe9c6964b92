"""What conditions do in 5e, other than to rolls."""

from bot.engine.conditions import inflict
from bot.engine.endings import as_state, end_conditions, lift
from bot.engine.modifiers import speed_of
from bot.engine.scene import Scene
from bot.model.creature import Creature


def is_revised(scene: Scene) -> bool:
    return scene.rules.words.key != "5e"


def most_hit_points(scene: Scene, creature: Creature) -> int:
    if not creature.has("exhaustion", "drained"):
        return creature.max_hp
    is_halved = creature.level_of("exhaustion") >= 4 and not is_revised(scene)
    most = creature.max_hp - creature.level_of("drained")
    return max(1, most // 2 if is_halved else most)


def require_nerve(scene: Scene, mover: Creature, foe: Creature) -> None:
    if mover.has_from("frightened", foe):
        scene.forbid(f"{mover} is frightened of {foe}, and cannot move closer to it.")


def follow_from(scene: Scene, creature: Creature, name: str) -> None:
    """Applies what gaining the condition brings with it, and has the card end by saying so."""
    if creature.has("dodging") and not speed_of(scene, creature):
        lift(scene, creature, "dodging")
        scene.aside(creature, f"{creature} is no longer dodging.")
    if name in ("unconscious", "dead"):
        lost = [c for c in creature.conditions if scene.rules.gives_trait(c, "ends if unconscious")]
        end_conditions(scene, creature, lost)
        for condition in lost if name == "unconscious" else ():
            scene.aside(creature, f"{creature} is no longer {as_state(condition)}.")
    if name == "unconscious" and not creature.has("prone"):
        scene.aside(creature, inflict(scene, creature, "prone"))
    elif name == "stable":
        scene.update(creature, death_saves=(0, 0))
    elif name == "exhaustion":
        scene.update(creature, hp=min(creature.hp, most_hit_points(scene, creature)))
        if creature.level_of("exhaustion") >= 6:
            scene.aside(creature, inflict(scene, creature, "dead"))
