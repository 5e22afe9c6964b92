"""Falling, bleeding and dying."""

from bot.engine.conditions import inflict, lift
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.terms import MAX_NUMBER

DEAD_AT = -10


def set_to(scene: Scene, creature: Creature, hp: int, *, is_stable: bool) -> None:
    scene.update(creature, hp=max(hp, -MAX_NUMBER if creature.player else 0))
    if hp > 0 and creature.hp > 0:
        return
    lift(scene, creature, "unconscious", "stable", "dead")
    if hp <= (DEAD_AT if creature.player else 0):
        inflict(scene, creature, "dead")
    elif hp <= 0:
        for state in ("unconscious", "stable")[: 1 + is_stable]:
            inflict(scene, creature, state, unavoidable=True)


def bleed(scene: Scene) -> None:
    for creature in [c for c in scene.fight if c.hp <= 0 and not c.has("dead", "stable")]:
        set_to(scene, creature, creature.hp - 1, is_stable=False)
        scene.tell(creature, f"{creature} loses 1 hit point: {scene.fight.health_of(scene[creature.id])}.")
