"""Giving conditions, and counting down those that end with a turn."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from bot.engine.endings import as_state, end_and_tell, end_conditions, linked_condition
from bot.engine.features import incapacity, is_immune
from bot.engine.placing import get_aboard
from bot.engine.scene import Scene
from bot.engine.ties import leave_carrier, unseat_passengers, vanish, why_not_carried
from bot.engine.triggers import fire
from bot.model.creature import CARRIED, INSIDE, Condition, Creature, Ending
from bot.model.vocabulary import Vocabulary

MOST_SOURCES = 100  # conditions on one creature, when rules give them


def inflict(scene: Scene, creature: Creature, condition: Condition | str, *, unavoidable: bool = False) -> str:
    """Gives a condition, in place of the same one from the same source, and returns the line that says so."""
    condition = Condition(condition) if isinstance(condition, str) else condition
    creature, name = scene[creature.id], condition.name
    if name != "dead" and not unavoidable and is_immune(scene, creature, name):
        return f"{creature} is immune to {name if name == 'exhaustion' else f'being {name}'}."
    if name in CARRIED and condition.source:
        if why := why_not_carried(scene, creature, scene[condition.source]):
            return f"{creature} cannot be {name}: {why}."
        creature = leave_carrier(scene, creature)
    if condition.parent and not linked_condition(scene, condition.parent):  # a GM has forced the helpless to hold on
        condition = replace(condition, parent=None)
    if same := next((c for c in creature.conditions if c.name == name and c.key == condition.key), None):
        condition = replace(condition, id=same.id or condition.id, level=same.level + condition.level)
    others = tuple(c for c in creature.conditions if c is not same)
    if len(others) >= MOST_SOURCES and not same and creature.has(name):
        return f"{creature} is already {name}."
    if creature.conditions[-1:] != (condition,):
        creature = scene.update(creature, conditions=(*others, condition))
    _follow_from(scene, creature, name, is_new=not same)
    return f"{creature} is {as_state(replace(condition, level=creature.level_of(name)))}."


def _follow_from(scene: Scene, creature: Creature, name: str, *, is_new: bool) -> None:
    rules = scene.rules
    if name == "dead" and is_new:
        if not scene.has_no_passengers:
            unseat_passengers(scene, creature)
        fire(scene, "dies", creature)
    if name in INSIDE:
        get_aboard(scene, creature)
    if creature.is_absent:
        vanish(scene, creature)
        creature = scene[creature.id]
    if incapacity(scene, creature):
        lost = [c for c in creature.conditions if rules.gives_trait(c, "ends if unable")]
        end_conditions(scene, creature, lost)
        for condition in () if name == "dead" else (c for c in lost if c.name != "holding"):
            scene.aside(creature, f"{creature} is no longer {as_state(condition)}.")
    rules.on_condition(scene, scene[creature.id], name)


def with_id(creature: Creature, condition: Condition) -> Condition:
    """So that other conditions can depend on it. One that renews an older one keeps that one's id."""
    renewed = 0 if condition.level else next((c.id for c in creature.conditions if c.key == condition.key), 0)
    return replace(condition, id=renewed or 1 + max((c.id for c in creature.conditions), default=0))


def bullet(condition: Condition, words: Vocabulary) -> str:
    """A line in a list, with what the condition does."""
    feature = words.conditions.get(condition.name) or condition.effect
    return f"• {condition}: {feature.text}" if feature and feature.text else f"• {condition}"


def for_rounds(scene: Scene, creature: Creature, rounds: int) -> Ending:
    """Whole rounds from this point in the order; in free play, that many of the creature's own turns."""
    clock = scene.fight.clock
    acting = clock.creature or next((c.id for c in scene.fight if c.side in clock.sides), 0) if clock.round else 0
    return Ending("start", acting, rounds) if acting else Ending("end", creature.id, rounds)


def end_fleeting(scene: Scene) -> None:
    """In free play, the effect of a reaction ends with its card."""
    for creature in filter(None, map(scene.fight.creatures.get, scene.card.fleeting)):
        end_conditions(scene, creature, [c for c in creature.conditions if c.ends and c.ends.edge == "card"])
    scene.card.fleeting = []


def count_down(scene: Scene, edge: Literal["start", "end", "round"], whose: Collection[int] = (0,)) -> None:
    for creature in [c for c in scene.fight.creatures.values() if c.conditions]:
        if not any(c.ends and c.ends.whose in whose for c in creature.conditions):
            continue
        conditions = scene[creature.id].conditions
        if edge == "start":
            conditions = tuple(_a_turn_on(c) if c.ends and c.ends.whose in whose else c for c in conditions)
            scene.update(creature, conditions=conditions)
        over = [c for c in conditions if c.ends and c.ends.whose in whose and c.ends.edge == edge and not c.ends.starts]
        end_and_tell(scene, creature, over)


def _a_turn_on(condition: Condition) -> Condition:
    ends = condition.ends
    return replace(condition, ends=replace(ends, starts=ends.starts - 1)) if ends and ends.starts else condition


def hand_over(scene: Scene, leaving: Creature, successor: int, *, same_turn: bool) -> None:
    """What was tied to a leaving creature's turn ends at the same moment: with a comrade's, or as the next begins."""

    def moved(ends: Ending) -> Ending:
        return replace(ends, whose=successor) if same_turn else Ending("start", successor, max(1, ends.starts))

    for creature in [c for c in scene.fight.creatures.values() if c.conditions and c.id != leaving.id]:
        kept = tuple(
            replace(c, ends=moved(c.ends)) if c.ends and c.ends.whose == leaving.id else c for c in creature.conditions
        )
        if kept != creature.conditions:
            scene.update(creature, conditions=kept)
