"""Every feature that a creature has now: from its sheet, its classes, its conditions and the auras around it."""

from collections.abc import Collection, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.nearness import is_in_aura, squares_about
from bot.engine.situation import NO_POWER, Held, Situation, holds
from bot.grid.footing import AMORPHOUS
from bot.grid.walls import walls_of
from bot.model.abilities import Action, Aura, Feature
from bot.model.battlemap import WIDTHS, BattleMap, square
from bot.model.creature import Condition, Creature, Link
from bot.model.stats import Stats
from bot.model.terms import Defence

if TYPE_CHECKING:
    from bot.engine.scene import Scene

PASSIVE = "passive"  # beside the events: an aura that changes rolls, figures or defences
ANTIMAGIC = "spellproof"  # a trait
_ANTIMAGIC_AURA = f"aura {ANTIMAGIC}"
_DEFENCES = "defences"
_FAR_AURA = "far aura"  # one that is longer than _SHORT_AURA, or is not around its holder
_SHORT_AURA = 30  # feet
_FEW_HOLDERS = 8
_sheet_and_conditions = attrgetter(*(name for name in Stats.__struct_fields__ if name != "name"), "conditions")


class Kit(Struct, gc=False):
    """A creature's own features, worked out again only when its sheet, its conditions or its room change."""

    creature: Creature
    map: BattleMap
    basis: tuple[object, ...]
    held: list[Held]  # in a fixed order: the sheet's, the granted, then those of its conditions
    topics: frozenset[str]
    defences: tuple[Defence, ...]
    auras: list[tuple[Held, Aura]]


def kit_of(scene: "Scene", creature: Creature) -> Kit:
    """Less the spells on it, while it is in an antimagic field."""
    kit = _whole_kit(scene, creature)
    if not (creature.conditions and is_watched(scene) and _is_in_antimagic(scene, creature)):
        return kit
    return _kit(creature, kit.map, kit.basis, [held for held in kit.held if not _is_suppressed(creature, held)])


def _is_in_antimagic(scene: "Scene", creature: Creature) -> bool:
    for holder in map(scene.__getitem__, watchers(scene, _ANTIMAGIC_AURA)):
        for held, aura in _whole_kit(scene, holder).auras:
            is_inside = holder.id == creature.id or is_in_aura(scene, holder, held.condition, aura.aim, creature)
            if ANTIMAGIC in aura.feature.traits and is_inside:
                return True
    return False


def _is_suppressed(creature: Creature, held: Held) -> bool:
    """A zone that it keeps up somewhere else is not on it."""
    return held.condition is not None and not held.condition.at and _is_from_a_spell(creature, held.condition)


def _is_from_a_spell(creature: Creature, condition: Condition) -> bool:
    """The antimagic field itself does not count."""
    if effect := condition.effect:
        return bool(effect.power and effect.power.spell) and ANTIMAGIC not in effect.traits
    parents = (c for c in creature.conditions if c.effect and condition.parent == Link(creature.id, c.id))
    return any(_is_from_a_spell(creature, parent) for parent in parents)


def _whole_kit(scene: "Scene", creature: Creature) -> Kit:
    kits: dict[int, Kit] = scene.fight.kits
    kit = kits.get(creature.id)
    if kit is not None and kit.creature is creature and kit.map is scene.fight.map:
        return kit
    rules, battlemap = scene.rules, scene.fight.map
    is_squeezed = _is_squeezed(battlemap, creature)
    basis = rules, _sheet_and_conditions(creature), is_squeezed
    for known in (kit, kits.get(creature.id - 1)):  # Goblin 2 is usually just like Goblin 1
        if known is not None and known.basis == basis:
            kit = kits[creature.id] = replace(known, creature=creature, map=battlemap)
            return kit
    held = [*map(Held, creature.features), *map(Held, rules.granted(creature))]
    for condition in creature.conditions:
        held += (Held(feature, condition, condition.source) for feature in rules.features_of(condition))
    kit = _kit(creature, battlemap, basis, held)
    if is_squeezed and rules.squeezing and AMORPHOUS not in kit.topics:
        kit = _kit(creature, battlemap, basis, [*held, Held(rules.squeezing)])
    kits[creature.id] = kit
    return kit


def _kit(creature: Creature, battlemap: BattleMap, basis: tuple[object, ...], held: list[Held]) -> Kit:
    topics = frozenset(creature.traits).union(*(each.feature.topics for each in held))
    defences = (*creature.defences, *(defence for each in held for defence in each.feature.defences))
    auras = [(each, each.feature.aura) for each in held if each.feature.aura]
    return Kit(creature, battlemap, basis, held, topics, defences, auras)


def _is_squeezed(battlemap: BattleMap, creature: Creature) -> bool:
    if not creature.at or creature.size not in WIDTHS or creature.carrier:
        return False
    return bool(walls_of(battlemap).within(square(creature.at), WIDTHS[creature.size]))


def own_features(scene: "Scene", creature: Creature) -> list[Held]:
    return kit_of(scene, creature).held


def is_watched(scene: "Scene") -> bool:
    """Whether anyone in the fight has an aura, or a trigger on the events of others."""
    if scene.unindexed or scene.fight.watchers is None:
        index_watchers(scene)
    return bool(scene.fight.watchers)


def may_bear(scene: "Scene", creature: Creature, topic: str) -> bool:
    """False only if no feature in the fight bears on that for this creature. It settles most questions at once."""
    fight = scene.fight
    kit = fight.kits.get(creature.id)
    if (
        scene.unindexed
        or fight.watchers != {}
        or kit is None
        or kit.creature is not creature
        or kit.map is not fight.map
    ):
        return is_watched(scene) or topic in _whole_kit(scene, creature).topics
    return topic in kit.topics


def features_on(scene: "Scene", creature: Creature, topics: Collection[str], kind: str = PASSIVE) -> list[Held]:
    """Those that bear on any of the topics, with the auras that it is in. `kind` is PASSIVE, or the event."""
    kit = kit_of(scene, creature)
    found = [] if kit.topics.isdisjoint(topics) else [h for h in kit.held if not h.feature.topics.isdisjoint(topics)]
    if is_watched(scene) and watchers(scene, f"aura {kind}"):
        holders = {holder for topic in topics for holder in watchers(scene, f"aura {topic}")}
        found += _from_auras(scene, creature, holders, kind, topics)
    return found


def features_of(scene: "Scene", creature: Creature, kind: str = PASSIVE) -> list[Held]:
    """All of its own, and those from the auras of that kind."""
    own = own_features(scene, creature)
    holders = watchers(scene, f"aura {kind}")
    return [*own, *_from_auras(scene, creature, holders, kind, None)] if holders else own


def _from_auras(
    scene: "Scene", creature: Creature, holders: Collection[int], kind: str, topics: Collection[str] | None
) -> Iterator[Held]:
    """With `topics`, an aura that holders just alike share is given once, since it would count only once."""
    given: set[int] = set()
    for holder in map(scene.__getitem__, sorted(_less_the_distant(scene, creature, holders))):
        if holder.hidden and not creature.hidden and kind == PASSIVE:  # a changed roll would give it away
            continue
        for held, aura in kit_of(scene, holder).auras:
            if topics is not None and (id(held) in given or _topics(aura.feature).isdisjoint(topics)):
                continue
            if not is_in_aura(scene, holder, held.condition, aura.aim, creature):
                continue
            if held.condition and _is_from_a_spell(holder, held.condition) and _is_in_antimagic(scene, creature):
                continue
            situation = Situation(scene, holder, creature, source=held.source, power=held.feature.power or NO_POWER)
            is_active = kind in _kinds(aura.feature) and (held.condition or not holder.down)
            if is_active and holds(aura.aim.when, situation):
                feature = aura.feature if aura.feature.power else _with_power_of(held.feature, aura.feature)
                if not any(modifier.when for modifier in feature.modifiers):  # which may ask about the holder
                    given.add(id(held))
                yield Held(feature, held.condition, holder.id, is_aura=True)


def _less_the_distant(scene: "Scene", creature: Creature, holders: Collection[int]) -> Collection[int]:
    """In a crowd on a map, drops most of those whose auras cannot reach it."""
    if len(holders) <= _FEW_HOLDERS or not creature.at:
        return holders
    close, reach_far = squares_about(scene, creature, _SHORT_AURA), {*watchers(scene, _FAR_AURA)}
    creatures = scene.fight.creatures
    return [key for key in holders if (at := creatures[key].at) in close or not at or key in reach_far]


def _with_power_of(outer: Feature, inner: Feature) -> Feature:
    return inner.powered(outer.power) if outer.power else inner


def _topics(feature: Feature) -> frozenset[str]:
    if not feature.defences:
        return feature.topics
    return feature.topics | {_DEFENCES, *(f"{_DEFENCES} {defence.against}" for defence in feature.defences)}


def _kinds(feature: Feature) -> list[str]:
    passive = [PASSIVE] if feature.modifiers or feature.defences or feature.traits or feature.implies else []
    return [*passive, *(trigger.on for trigger in feature.triggers)]


def watchers(scene: "Scene", topic: str) -> tuple[int, ...]:
    """Who has a trigger on others' event `topic`, or an aura that bears on `aura <topic>`."""
    return (scene.fight.watchers or {}).get(topic, ()) if is_watched(scene) else ()


def index_watchers(scene: "Scene") -> None:
    """Keeps the index up to date, so that a roll need not look at every creature in the fight."""
    fight = scene.fight
    changed = {*fight.creatures} if fight.watchers is None else scene.unindexed
    if not changed and fight.watchers is not None:
        return
    scene.unindexed = set()
    arrivals: dict[str, list[int]] = {}
    for key in sorted(changed & fight.creatures.keys()):
        for topic in _watched_by(scene, fight.creatures[key]):
            arrivals.setdefault(topic, []).append(key)
    index = {**(fight.watchers or {})}
    for topic in {*index, *arrivals}:
        if changed.intersection(old := index.get(topic, ())) != {*arrivals.get(topic, ())}:
            index[topic] = tuple(sorted({*old}.difference(changed).union(arrivals.get(topic, ()))))
    scene.change(watchers={topic: ids for topic, ids in index.items() if ids})


def _watched_by(scene: "Scene", creature: Creature) -> set[str]:
    topics: set[str] = set()
    for held in _whole_kit(scene, creature).held:
        for trigger in held.feature.triggers:
            if trigger.watches != "self":
                topics.add(f"source {trigger.on}" if trigger.watches == "source" else trigger.on)
        if aura := held.feature.aura:
            topics.update(f"aura {topic}" for topic in (*_kinds(aura.feature), *_topics(aura.feature)))
            is_zone = held.condition is not None and held.condition.is_laid
            if is_zone or aura.aim.shape != "around" or aura.aim.size > _SHORT_AURA:
                topics.add(_FAR_AURA)
    return topics


def has_trait(scene: "Scene", creature: Creature, trait: str) -> str:
    """The name of what gives it the trait, or an empty string."""
    if trait in creature.traits:
        return trait
    if not may_bear(scene, creature, trait):
        return ""
    if trait not in kit_of(scene, creature).topics and not watchers(scene, f"aura {trait}"):
        return ""
    return next((h.feature.name for h in features_on(scene, creature, (trait,)) if trait in h.feature.traits), "")


def incapacity(scene: "Scene", creature: Creature) -> str:
    """The condition that keeps it from acting, if any."""
    if not creature.conditions or "cannot act" not in (kit := kit_of(scene, creature)).topics:
        return ""
    return next((h.condition.name for h in kit.held if h.condition and "cannot act" in h.feature.traits), "")


def defences_of(scene: "Scene", creature: Creature, against: str = "") -> tuple[Defence, ...]:
    """With `against`, auras that give no defence against that are not looked at."""
    own = kit_of(scene, creature).defences
    if not is_watched(scene):
        return own
    auras = features_on(scene, creature, (f"{_DEFENCES} {against}" if against else _DEFENCES,))
    return (*own, *(defence for held in auras for defence in held.feature.defences))


def is_immune(scene: "Scene", creature: Creature, harm: str) -> bool:
    defences = defences_of(scene, creature, harm)
    return bool(defences) and any(d.kind == "immune" and d.against == harm for d in defences)


def actions_of(scene: "Scene", creature: Creature) -> Iterator[tuple[Action, Held | None]]:
    """Each with the feature that grants it, if any."""
    for action in creature.actions:
        yield action, None
    for held in own_features(scene, creature):
        for action in held.feature.actions:
            yield action, held


def action_named(scene: "Scene", creature: Creature, name: str) -> tuple[Action | None, Held | None]:
    return next(((action, held) for action, held in actions_of(scene, creature) if action.name == name), (None, None))
