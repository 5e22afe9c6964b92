"""Ranges and rates of fire. Tables bend the limits of a turn so often that a shot too many is only noted."""

import csv
import math
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import plural


class Missile(NamedTuple):
    step: int = 0  # feet
    farthest: int = 0
    rate: float = 1  # shots a round


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


@cache
def _missiles() -> dict[str, Missile]:
    with files("data").joinpath("1e/weapons.csv").open(encoding="utf-8") as lines:
        return {
            _letters(name): Missile(int(found[1]), int(found[2] or 0), float(row["rate"]))
            for row in csv.DictReader(lines)
            if (found := re.search(r"range (\d+)/?(\d*)", row["words"]))
            for name in filter(None, (row["name"], *row["aliases"].split(";")))
        }


@lru_cache(maxsize=256)
def _listed(name: str) -> Missile:
    """By the longest listed name within this one."""
    within = (listed for listed in _missiles() if listed in _letters(name))
    return _missiles().get(max(within, key=len, default=""), Missile())


def with_range(weapon: Attack) -> Attack:
    """Format 1 stored no ranges."""
    listed = _listed(weapon.name)
    return weapon if weapon.range else replace(weapon, range=listed.step, long_range=listed.farthest)


def rate_of_fire(weapon: Attack) -> int:
    return math.ceil(_listed(weapon.name).rate)


def ready_to_shoot(scene: Scene, shooter: Creature, weapon: Attack) -> None:
    """Lets the turn's action cover as many shots as the weapon's rate."""
    scene.forget(shooter, "rate of fire")
    scene.record(shooter, "rate of fire", rate_of_fire(weapon))


def count_shot(scene: Scene, shooter: Creature, weapon: Attack) -> None:
    name, now = weapon.name, scene.fight.clock.round
    last = scene[shooter.id].usage.get(f"shot {name}")
    rate = max(rate_of_fire(weapon), sum(entry.attack == name for entry in shooter.routine))
    if last and _listed(name).rate < 1 and last.round >= now - 1:
        scene.note(f"{shooter} has not had time to reload: {name} shoots every other round.")
    elif scene.since_its_turn(shooter, f"shot {name}") >= rate:
        scene.note(f"{shooter} is over the rate of fire of {name}, which is {plural(rate, 'shot')} a round.")
    scene.record(shooter, f"shot {name}")
