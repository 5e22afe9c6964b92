"""Telling the GM, privately, what a creature has ready as its turn comes."""

from bot.engine import pools
from bot.engine.features import actions_of
from bot.engine.scene import Scene
from bot.engine.situation import Situation, holds
from bot.model.creature import Creature
from bot.model.narration import listing

MOST_CREATURES = 5


def remind_of_what_is_ready(scene: Scene) -> None:
    able = (c for c in scene.fight.acting() if not (c.player or c.down) and (c.actions or c.features or c.casting))
    for creature in [*able][:MOST_CREATURES]:
        if ready := _ready(scene, creature):
            scene.whisper(f"{creature} has ready: {listing(ready)}.")


def _ready(scene: Scene, creature: Creature) -> list[str]:
    """Only what is limited or easily forgotten: its plain attacks are not news."""
    names = []
    for action, held in actions_of(scene, creature):
        pool = action.cost.pool
        if action.cost.takes in ("legendary action", "reaction") or action.name.lower().startswith("multiattack"):
            continue
        if held and held.feature is scene.rules.words.conditions.get(held.feature.name):
            continue  # anyone in that condition can do it
        is_open = holds(action.when, Situation(scene, creature, creature, source=held.source if held else 0))
        if (pool or action.cost.takes == "action") and is_open and not pools.lack(scene, creature, action.cost):
            names.append(
                f"{action.name} ({pools.left(scene, creature, pool)} left)" if pool and pool.size > 1 else action.name
            )
    return [*names, "spells"] if creature.casting else names
