"""Ending conditions, with everything that depends on them."""

from collections.abc import Collection, Iterator

from bot.engine.nearness import follows_holder
from bot.engine.placing import board_of, step_aside
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Held
from bot.engine.triggers import schedule
from bot.model.creature import Condition, Creature, Link

_NOUNS = ("exhaustion", " damage", " drain", "negative levels")
_STATES = ("ed", "ous", "ible", "lethargic")  # such a name says more than its effect's does
_UNTOLD = ("holding", "summoned")  # the card tells of what their end does instead
_KEPT_FOR_OTHERS = ("holding", "concentrating")  # these end when nothing depends on them any more


def as_state(condition: Condition) -> str:
    """Words to follow "is"."""
    if condition.name.endswith(_NOUNS):
        return f"suffering {condition}"
    effect = condition.effect
    if not effect or effect.name == condition.name or condition.name.endswith(_STATES):
        return str(condition)
    if effect.aura and not follows_holder(effect.aura.aim):  # its caster holds a Web, but is not in it
        return f"keeping up {effect.name}"
    is_namesake = effect.name.lower() == condition.name  # otherwise it is one part of that effect
    return f"under {effect.name}" if is_namesake else f"under {effect.name} ({condition})"


def lift(scene: Scene, creature: Creature, *names: str) -> None:
    """Ends every condition of those names, whatever its source."""
    creature = scene[creature.id]
    if creature.has(*names):
        end_conditions(scene, creature, [c for c in creature.conditions if c.name in names])


def end_and_tell(scene: Scene, creature: Creature, ending: Collection[Condition]) -> None:
    """Says nothing of one that the creature still has from another source."""
    before = len(scene.card.asides)
    end_conditions(scene, creature, ending)
    after = scene[creature.id]
    for state in dict.fromkeys(as_state(c) for c in ending if c.item or c.level or not after.has(c.name)):
        scene.tell(creature, f"{creature} is no longer {state}.")
    for line in scene.card.asides[before:]:
        scene.say(line)
    del scene.card.asides[before:]


def end_conditions(scene: Scene, creature: Creature, ending: Collection[Condition]) -> None:
    """The card will end by saying what else ended with them."""
    creature, keys = scene[creature.id], {condition.key for condition in ending}
    gone = [condition for condition in creature.conditions if condition.key in keys]
    if not gone:
        return
    after = scene.update(creature, conditions=tuple(c for c in creature.conditions if c.key not in keys))
    is_back = (creature.has("dead") and not after.has("dead")) or (creature.is_absent and _is_crowded_out(scene, after))
    if is_back or (creature.carrier and not after.carrier):
        step_aside(scene, after)
    for condition in gone:
        if condition.effect:
            schedule(scene, "ends", after, Held(condition.effect, condition, condition.source), 0, NO_FACTS)
        if condition.id:
            for holder, children in [*dependants(scene, Link(creature.id, condition.id))]:
                _end_too(scene, holder, children)
        if condition.parent:
            end_if_idle(scene, condition.parent)


def _is_crowded_out(scene: Scene, creature: Creature) -> bool:
    board = board_of(scene)
    return board.takes_room(creature) and bool(board.occupants(*board.space(creature), creature))


def linked_condition(scene: Scene, link: Link) -> Condition | None:
    """None once it has ended, or its holder has left the fight."""
    holder = scene.fight.creatures.get(link.holder)
    return next((c for c in holder.conditions if c.id == link.id), None) if holder else None


def dependants(scene: Scene, parent: Link) -> Iterator[tuple[Creature, list[Condition]]]:
    holders = filter(None, map(scene.fight.creatures.get, scene.holders_under(parent)))
    return ((holder, found) for holder in holders if (found := [c for c in holder.conditions if c.parent == parent]))


def end_if_idle(scene: Scene, link: Link) -> None:
    parent = linked_condition(scene, link)
    if parent and parent.name in _KEPT_FOR_OTHERS and not any(dependants(scene, link)):
        _end_too(scene, scene[link.holder], [parent])


def _end_too(scene: Scene, holder: Creature, ending: list[Condition]) -> None:
    ending = [condition for condition in ending if scene[holder.id].holds(condition)]
    end_conditions(scene, holder, ending)
    after = scene[holder.id]
    for condition in ending:
        if not (after.has(condition.name, "dead") or condition.name in _UNTOLD):
            scene.aside(holder, f"{holder} is no longer {as_state(condition)}.")
