"""Rates of fire. Tables bend the limits of a turn so often that a breach is only noted."""

import re

from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import plural

_SHOTS_A_ROUND = {r"crossbow": 1, r"bows?\b|arrow|dagger|knife": 2, r"dart": 3}
_SLOW = re.compile(r"heavy crossbow|crossbow,? \(?heavy")


def rate_of_fire(weapon: Attack) -> int:
    return next((rate for sign, rate in _SHOTS_A_ROUND.items() if re.search(sign, weapon.name.lower())), 1)


def ready_to_shoot(scene: Scene, shooter: Creature, weapon: Attack) -> None:
    """Lets the turn's action cover as many shots as the weapon's rate."""
    scene.forget(shooter, "rate of fire")
    scene.record(shooter, "rate of fire", rate_of_fire(weapon))


def count_shot(scene: Scene, shooter: Creature, weapon: Attack) -> None:
    name, now = weapon.name, scene.fight.clock.round
    last = scene[shooter.id].usage.get(f"shot {name}")
    rate = max(rate_of_fire(weapon), sum(entry.attack == name for entry in shooter.routine))
    if last and _SLOW.search(name.lower()) and last.round >= now - 1:
        scene.note(f"{shooter} has not had time to reload: {name} shoots every other round.")
    elif scene.since_its_turn(shooter, f"shot {name}") >= rate:
        scene.note(f"{shooter} is over the rate of fire of {name}, which is {plural(rate, 'shot')} a round.")
    scene.record(shooter, f"shot {name}")
