"""Every feature that a creature has now: from its sheet, its classes, its conditions and the auras around it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.engine.nearness import is_in_aura
from bot.engine.situation import NO_POWER, Held, Situation, holds
from bot.model.abilities import Action, Feature
from bot.model.creature import Creature
from bot.model.terms import Defence

if TYPE_CHECKING:
    from bot.engine.scene import Scene

PASSIVE = "passive"  # beside the events: an aura that changes rolls, figures or defences


def own_features(scene: "Scene", creature: Creature) -> list[Held]:
    """In a fixed order: the sheet's, the granted, then those of its conditions."""
    known = scene.known_features.get(creature.id)
    if known is None or known[0] is not creature:
        rules = scene.rules
        found = [*map(Held, creature.features), *map(Held, rules.granted(creature))]
        for condition in creature.conditions:
            found += (Held(feature, condition, condition.source) for feature in rules.features_of(condition))
        known = scene.known_features[creature.id] = creature, found
    return known[1]


def features_of(scene: "Scene", creature: Creature, topic: str = PASSIVE) -> list[Held]:
    """With those from the auras that bear on `topic`, which is an event or PASSIVE."""
    own = own_features(scene, creature)
    holders = watchers(scene, f"aura {topic}")
    return [*own, *_from_auras(scene, creature, holders, topic)] if holders else own


def _from_auras(scene: "Scene", creature: Creature, holders: tuple[int, ...], topic: str) -> Iterator[Held]:
    for holder in map(scene.__getitem__, holders):
        for held in own_features(scene, holder):
            aura = held.feature.aura
            if aura is None or topic not in _topics(aura.feature) or (holder.down and not held.condition):
                continue
            if holder.hidden and not creature.hidden and topic == PASSIVE:  # a changed roll would give it away
                continue
            situation = Situation(scene, holder, creature, source=held.source, power=held.feature.power or NO_POWER)
            if is_in_aura(scene, holder, held.condition, aura.aim, creature) and holds(aura.aim.when, situation):
                feature = aura.feature if aura.feature.power else _with_power_of(held.feature, aura.feature)
                yield Held(feature, held.condition, holder.id, is_aura=True)


def _with_power_of(outer: Feature, inner: Feature) -> Feature:
    return inner.powered(outer.power) if outer.power else inner


def _topics(feature: Feature) -> list[str]:
    passive = [PASSIVE] if feature.modifiers or feature.defences or feature.traits or feature.implies else []
    return [*passive, *(trigger.on for trigger in feature.triggers)]


def watchers(scene: "Scene", topic: str) -> tuple[int, ...]:
    """Who has a trigger on others' event `topic`, or an aura that bears on `aura <topic>`."""
    if scene.unindexed or scene.fight.watchers is None:
        index_watchers(scene)
    return (scene.fight.watchers or {}).get(topic, ())


def index_watchers(scene: "Scene") -> None:
    """Keeps the index up to date, so that a roll need not look at every creature in the fight."""
    fight = scene.fight
    changed = {*fight.creatures} if fight.watchers is None else scene.unindexed
    scene.unindexed = set()
    index = {topic: [i for i in ids if i not in changed] for topic, ids in (fight.watchers or {}).items()}
    for key in sorted(changed & fight.creatures.keys()):
        topics: set[str] = set()
        for feature, *_ in own_features(scene, fight.creatures[key]):
            watching = (trigger for trigger in feature.triggers if trigger.watches != "self")
            topics.update(f"source {t.on}" if t.watches == "source" else t.on for t in watching)
            if feature.aura:
                topics.update(f"aura {topic}" for topic in _topics(feature.aura.feature))
        for topic in topics:
            index.setdefault(topic, []).append(key)
    if changed or fight.watchers is None:
        scene.change(watchers={topic: tuple(ids) for topic, ids in index.items() if ids})


def has_trait(scene: "Scene", creature: Creature, trait: str) -> str:
    """The name of what gives it the trait, or an empty string."""
    if trait in creature.traits:
        return trait
    for held in features_of(scene, creature):
        if trait in held.feature.traits:
            return held.feature.name
    return ""


def defences_of(scene: "Scene", creature: Creature) -> list[Defence]:
    return [*creature.defences, *(d for held in features_of(scene, creature) for d in held.feature.defences)]


def is_immune(scene: "Scene", creature: Creature, harm: str) -> bool:
    return any(d.kind == "immune" and d.against == harm for d in defences_of(scene, creature))


def actions_of(scene: "Scene", creature: Creature) -> Iterator[tuple[Action, Held | None]]:
    """Each with the feature that grants it, if any."""
    for action in creature.actions:
        yield action, None
    for held in own_features(scene, creature):
        for action in held.feature.actions:
            yield action, held
