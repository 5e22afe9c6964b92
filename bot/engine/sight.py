"""Who can see whom, in every ruleset."""

from bot.engine.barriers import SEEING, stopped_by
from bot.engine.features import has_trait
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.model.creature import Creature


def has_sense(scene: Scene, watcher: Creature, sense: str, other: Creature) -> bool:
    """Off a map, and for a sense with no stated range, the range is taken to be enough."""
    feet = watcher.senses.get(sense)
    if sense == "blindsight" and watcher.has("deafened") and has_trait(scene, watcher, "echolocation"):
        return False
    if feet is None:
        return bool(has_trait(scene, watcher, sense))
    return not (watcher.at and other.at) or board_of(scene).gap(watcher, other) <= feet


def can_see(scene: Scene, watcher: Creature, other: Creature) -> bool:
    """Walls aside. Blindsight needs no eyes, and both it and truesight show the invisible."""
    if stopped_by(scene, SEEING, watcher, other):
        return has_sense(scene, watcher, "blindsight", other)
    if not (watcher.conditions or other.conditions or other.features):
        return True
    if has_trait(scene, other, "hiding"):
        return False
    is_blind, is_unseen = has_trait(scene, watcher, "blind"), has_trait(scene, other, "unseen")
    if not (is_blind or is_unseen) or has_sense(scene, watcher, "blindsight", other):
        return True
    if is_blind:
        return False
    is_shown = has_trait(scene, other, "seen") or has_trait(scene, watcher, "sees invisible")
    return bool(is_shown) or has_sense(scene, watcher, "truesight", other)
