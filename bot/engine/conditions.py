"""Giving and lifting conditions, and counting down those that end with a turn."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from bot.engine.placing import step_aside
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import MAX_CONDITIONS, Condition, Creature, Ending
from bot.model.vocabulary import Vocabulary

_NOUNS = ("exhaustion",)


def inflict(scene: Scene, creature: Creature, condition: Condition | str, *, unavoidable: bool = False) -> str:
    """Gives a condition, in place of the same one, and returns the line that says so."""
    condition = Condition(condition) if isinstance(condition, str) else condition
    creature = scene[creature.id]
    if scene.rules.is_immune(creature, condition.name) and not (unavoidable or condition.name == "dead"):
        return f"{creature} is immune to {'being ' * (condition.name not in _NOUNS)}{condition.name}."
    same = (condition.name, condition.item)
    others = tuple(c for c in creature.conditions if (c.name, c.item) != same)
    if len(others) >= MAX_CONDITIONS and condition.name not in scene.rules.words.conditions:
        raise Refusal(f"A creature can have {MAX_CONDITIONS} conditions at most. Remove one first.")
    creature = scene.update(creature, conditions=(*others, condition))
    if condition.name == "dead":
        unseat_passengers(scene, creature)
    scene.rules.on_condition(scene, scene[creature.id], condition.name)
    return f"{creature} is {as_state(condition)}."


def as_state(condition: Condition) -> str:
    """Words to follow "is"."""
    return f"suffering {condition}" if condition.name in _NOUNS else str(condition)


def bullet(condition: Condition, words: Vocabulary) -> str:
    """A line in a list, with what the condition does."""
    effect = words.conditions.get(condition.name)
    return f"• {condition}: {effect.summary}" if effect else f"• {condition}"


def lift(scene: Scene, creature: Creature, *names: str) -> None:
    creature = scene[creature.id]
    if creature.has(*names):
        _keep(scene, creature, tuple(c for c in creature.conditions if c.name not in names))


def unseat_passengers(scene: Scene, carrier: Creature) -> None:
    """Parts it from those it carries."""
    for passenger in [c for c in scene.fight.creatures.values() if c.carrier == carrier.id]:
        unseat(scene, passenger)


def unseat(scene: Scene, passenger: Creature) -> None:
    lift(scene, passenger, "clinging")
    step_aside(scene, scene.update(passenger, mount=0))


def for_rounds(scene: Scene, creature: Creature, rounds: int) -> Ending:
    """Whole rounds from this point in the order; in free play, that many of the creature's own turns."""
    acting = scene.fight.acting()
    return Ending("start", acting[0].id, rounds) if acting else Ending("end", creature.id, rounds)


def count_down(scene: Scene, edge: Literal["start", "end", "round"], whose: Collection[int] = (0,)) -> None:
    for creature in [c for c in scene.fight.creatures.values() if c.conditions]:
        if not any(c.ends and c.ends.whose in whose for c in creature.conditions):
            continue
        kept = []
        for condition in creature.conditions:
            ends = condition.ends
            if ends and ends.whose in whose:
                ends = replace(ends, starts=max(0, ends.starts - 1)) if edge == "start" else ends
                if ends.edge == edge and not ends.starts:
                    scene.tell(creature, f"{creature} is no longer {as_state(condition)}.")
                    continue
            kept.append(replace(condition, ends=ends))
        _keep(scene, creature, tuple(kept))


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


def _keep(scene: Scene, creature: Creature, conditions: tuple[Condition, ...]) -> None:
    after = scene.update(creature, conditions=conditions)
    if (creature.carrier and not after.carrier) or (creature.has("dead") and not after.has("dead")):
        step_aside(scene, after)
