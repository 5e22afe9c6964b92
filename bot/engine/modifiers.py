"""What features add to a roll, a figure or a speed."""

import math
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from bot.engine.checks import Check
from bot.engine.endings import end_conditions
from bot.engine.features import features_on
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, NO_POWER, Facts, Held, Situation, holds, total
from bot.model.abilities import Feature
from bot.model.creature import Creature
from bot.model.terms import Modifier


class Counted(NamedTuple):
    modifier: Modifier
    amount: int
    cause: str
    held: Held


def modifiers_for(
    scene: Scene, creature: Creature, selectors: Collection[str], other: Creature | None = None, facts: Facts = NO_FACTS
) -> list[Counted]:
    """Those that apply. Two of one feature count once, and of a group only the largest counts."""
    features = features_on(scene, creature, selectors)
    return _counted(scene, creature, features, selectors, other, facts) if features else []


def counted_from(
    scene: Scene, creature: Creature, feature: Feature, other: Creature | None, facts: Facts
) -> list[Counted]:
    """Every modifier of one feature that applies, whatever it selects."""
    selectors = {selector for modifier in feature.modifiers for selector in modifier.to}
    return _counted(scene, creature, [Held(feature)], selectors, other, facts)


def _counted(
    scene: Scene,
    creature: Creature,
    features: list[Held],
    selectors: Collection[str],
    other: Creature | None,
    facts: Facts,
) -> list[Counted]:
    found: dict[object, Counted] = {}
    wanted = frozenset(selectors)
    for held in features:
        feature = held.feature
        for index, modifier in enumerate(feature.modifiers):
            if wanted.isdisjoint(modifier.to):
                continue
            situation = Situation(scene, creature, other or creature, facts, held.source, feature.power or NO_POWER)
            if not holds(modifier.when, situation):
                continue
            cause = modifier.label or feature.name
            cause += f": {situation.detail}" if situation.detail else ""
            counted = Counted(modifier, modifier.amount + total(modifier.plus, situation), cause, held)
            key = modifier.group or (feature.name, index)
            if key not in found or abs(counted.amount) > abs(found[key].amount):
                found[key] = counted
    return [*found.values()]


def add_to_check(scene: Scene, check: Check, holder: Creature, counted: Collection[Counted], prefix: str = "") -> None:
    for modifier, amount, cause, held in counted:
        cause = cause if modifier.label else f"{prefix}{cause}"
        if modifier.is_floor:
            check.least_face = max(check.least_face, amount)
        else:
            check.add(amount, cause)
        if modifier.dice:
            check.dice.append((modifier.dice, cause))
        if modifier.edge:
            check.lean(1 if modifier.edge == "advantage" else -1, cause, cause)
        if modifier.fails:
            check.doomed = check.doomed or cause
        if modifier.once and held.condition and not held.is_aura:
            check.once_rolled.append(partial(end_conditions, scene, holder, [held.condition]))


def changes_to(figure: int, counted: Collection[Counted]) -> list[tuple[int, str]]:
    """What is added to a figure such as AC. The highest floor counts first."""
    if not counted:
        return []
    floor = max((each for each in counted if each.modifier.is_floor), key=lambda each: each.amount, default=None)
    raised = [(floor.amount - figure, floor.cause)] if floor and floor.amount > figure else []
    return raised + [(each.amount, each.cause) for each in counted if each.amount and not each.modifier.is_floor]


def speed_of(scene: Scene, creature: Creature) -> int:
    if not (counted := modifiers_for(scene, creature, ("speed",))):
        return creature.base_speed
    feet = creature.base_speed + sum(amount for amount, _ in changes_to(creature.base_speed, counted))
    return max(0, int(math.prod((each.modifier.times for each in counted), start=feet)))


def hobbles(scene: Scene, creature: Creature) -> str:
    """What slows or holds it."""
    counted = modifiers_for(scene, creature, ("speed",))
    return ", ".join(each.cause for each in counted if each.modifier.times < 1 or each.amount < 0)
