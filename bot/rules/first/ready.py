"""A missile declared, or a weapon set, against a charge."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.model.creature import Ending
from bot.rules.common.ready import Ready, ready_weapon


@manoeuvre("ready", "1e")
def ready(scene: Scene, attempt: Ready) -> None:
    """Until the round ends, a declared missile may be loosed at any charger in sight, and a set spear, javelin,
    trident, pole arm or lance strikes a charger first, whatever its length, and doubles its dice. Either serves once.
    """
    scene.rules.before_attack(scene, scene[attempt.actor])
    ready_weapon(scene, attempt, Ending("round"), "the round ends")
