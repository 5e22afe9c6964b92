"""Setting off the triggers that wait for an event, and asking first where one is a choice."""

from typing import Any

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.checks import Check
from bot.engine.features import features_on, is_watched, may_bear, own_features, watchers
from bot.engine.nearness import is_near, is_shut_off
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, NO_POWER, Facts, Held, Situation, holds
from bot.engine.stages import STAGES, Attempt, recast, stage
from bot.model.abilities import Event, Remind, Steps, Trigger
from bot.model.creature import Condition, Creature, Link
from bot.model.narration import strong
from bot.model.terms import Names, Power

PASS = "pass"
USE = "use"
MOST_CHOICES = 9
_UNDECIDED = {"would miss": False, "fails save": False, "fails check": False, "would be hit": True}


class Run(Attempt, frozen=True, kw_only=True):
    """Steps being run. They are copied in, so that a change to the data cannot change an open question."""

    name: str = ""
    steps: Steps = ()
    targets: tuple[int, ...] = ()
    aimed: tuple[int, ...] = ()  # all its targets, where `targets` has been narrowed to some
    at: str | None = None  # the square aimed at
    choice: str = ""  # typed beforehand, for a step that would ask
    power: Power = NO_POWER
    facts: Facts = NO_FACTS
    parent: Link | None = None  # the conditions that it gives end with this one
    condition: Condition | None = None  # the user's own, whose trigger or action this is
    source: int = 0  # who caused that condition, or whose aura this is
    is_reaction: bool = False
    detail: str = ""  # what made its trigger apply, such as an ally's name
    is_announced: bool = False  # the card has said that it is used
    depth: int = 0  # how many actions deep it is

    def situation(self, scene: Scene, target: int = 0) -> Situation:
        user = scene[self.actor]
        other = scene.fight.creatures.get(target or next(iter(self.targets), 0), user)
        return Situation(scene, user, other, self.facts, self.source, self.power)

    @property
    def cause(self) -> int:
        """Who is behind what it does."""
        return self.source or self.actor


class Offer(Run, frozen=True, kw_only=True):
    trigger: Trigger


class Pending(Attempt, frozen=True, kw_only=True):
    """An attack, a save or a spell that triggers can still change."""

    facts: Facts = NO_FACTS
    succeeds: bool = False
    is_settled: bool = False  # no later bonus can change it
    is_rolled: bool = False
    rerolls: bool = False
    advantages: Names = ()  # each by its cause
    disadvantages: Names = ()
    modifiers: tuple[tuple[int, str], ...] = ()

    def altered(self, check: Check) -> Check:
        check.advantages += self.advantages
        check.disadvantages += self.disadvantages
        check.modifiers += self.modifiers
        return check


def run_steps(scene: Scene, run: Run) -> None:
    if run.steps:
        scene.then(STAGES["steps"], run)


def given_by(held: Held) -> dict[str, Any]:
    """The fields of a Run that come from the feature that it belongs to."""
    condition, power = held.condition, held.feature.power or NO_POWER
    if condition is None:
        return {"power": power, "source": held.source}
    if held.is_aura:
        return {"power": power, "source": held.source, "parent": Link(held.source, condition.id)}
    return {"power": power, "source": held.source, "parent": condition.parent, "condition": condition.bare}


def fire(scene: Scene, event: Event, creature: Creature, other: int = 0, facts: Facts = NO_FACTS) -> bool:
    """Schedules the creature's triggers on the event, then those of creatures watching it. Returns whether any."""
    creature, found = scene[creature.id], False
    if not may_bear(scene, creature, event):
        return False
    auras: set[str] = set()
    for held in features_on(scene, creature, (event,), event):
        if held.feature.triggers and not (held.is_aura and held.feature.name in auras):
            found |= schedule(scene, event, creature, held, other, facts)
            auras.update([held.feature.name] if held.is_aura else ())
    if not is_watched(scene):
        return found
    reminders: set[Steps] = set()
    for watcher in map(scene.__getitem__, watchers(scene, event)):
        if watcher.id != creature.id and not (watcher.down or (watcher.hidden and not creature.hidden)):
            found |= _schedule_watching(scene, event, watcher, creature, facts, reminders)
    for holder in map(scene.__getitem__, watchers(scene, f"source {event}")):
        for held in (held for held in own_features(scene, holder) if held.source == creature.id):
            found |= schedule(scene, event, holder, held, other, facts, "source")
    return found


def schedule(
    scene: Scene, event: Event, creature: Creature, held: Held, other: int, facts: Facts, watches: str = "self"
) -> bool:
    triggers = [t for t in held.feature.triggers if t.on == event and t.watches == watches]
    for trigger in triggers:
        _offer_later(scene, trigger, creature, held, other, facts)
    return bool(triggers)


def _schedule_watching(
    scene: Scene, event: Event, watcher: Creature, creature: Creature, facts: Facts, reminders: set[Steps]
) -> bool:
    """A trigger that only reminds the GM is set off once, however many watchers have it. `reminders` collects those."""
    relation, found = "ally" if watcher.side == creature.side else "foe", False
    for held in own_features(scene, watcher):
        for trigger in (t for t in held.feature.triggers if t.on == event and t.watches == relation):
            # Off a map, range is taken to be enough, but nobody is taken to be adjacent.
            is_assumed = trigger.range > 10 and not (watcher.at and creature.at)
            is_reminder = all(isinstance(step, Remind) for step in trigger.do) and not trigger.asks
            if is_reminder and trigger.do in reminders:
                continue
            if (is_assumed or is_near(scene, watcher, creature, trigger.range)) and not is_shut_off(watcher, creature):
                reminders.update([trigger.do] if is_reminder else ())
                _offer_later(scene, trigger, watcher, held, creature.id, facts)
                found = True
    return found


def _offer_later(scene: Scene, trigger: Trigger, holder: Creature, held: Held, other: int, facts: Facts) -> None:
    offer = Offer(
        actor=holder.id,
        targets=(other or holder.id,),
        name=held.feature.name,
        trigger=trigger,
        facts=facts,
        is_reaction=trigger.cost.takes == "reaction",
        **given_by(held),
    )
    scene.then(_offer, offer)


def _still_applies(scene: Scene, offer: Offer) -> Offer | None:
    """With the facts as they now are, since an earlier trigger may have changed the roll."""
    user, trigger = scene[offer.actor], offer.trigger
    if trigger.on in _UNDECIDED and (pending := scene.pending(Pending)):
        if pending.succeeds != _UNDECIDED[trigger.on]:
            return None
        offer = replace(offer, facts=pending.facts)
    if user.has("dead") and trigger.on not in ("dies", "ends", "damaged", "was hit"):
        return None
    if offer.condition and trigger.on != "ends" and not user.holds(offer.condition):
        return None
    situation = offer.situation(scene)
    if pools.lack(scene, user, trigger.cost) or not holds(trigger.when, situation):
        return None
    return replace(offer, detail=situation.detail)


@stage("trigger.offer", lapses=False)
def _offer(scene: Scene, offer: Offer) -> None:
    if (current := _still_applies(scene, offer)) is None:
        return
    user, cost = scene[offer.actor], offer.trigger.cost
    if not offer.trigger.asks:
        _carry_out(scene, current, 0)
        return
    name = offer.name[0].upper() + offer.name[1:]
    levels = pools.slot_levels(scene, user, cost.slot) if cost.slot and offer.trigger.scales else []
    higher = {f"{USE}{level}": f"{name} (level {level})" for level in levels[1:MOST_CHOICES]}
    if not user.player and scene.fight.is_secret(user):
        higher = {}  # the buttons are public, and would list its slots
    choices = {USE: name, **higher, PASS: "Pass"}
    prompt = f"Does {user} use {name}?{pools.what_is_left(scene, user, cost)}"
    scene.ask(_answered, offer, user.id, f"option {offer.name.lower()}", prompt, choices, PASS if user.player else USE)


@stage("trigger.answer", lapses=False)
def _answered(scene: Scene, offer: Offer) -> None:
    if offer.answer != PASS and (current := _still_applies(scene, offer)):
        _carry_out(scene, current, int(offer.answer.removeprefix(USE) or 0))


def _carry_out(scene: Scene, offer: Offer, level: int) -> None:
    user, trigger, power = scene[offer.actor], offer.trigger, offer.power
    if level := pools.pay(scene, user, trigger.cost, level):
        power = replace(power, slot=level, raised=level - trigger.cost.slot)
    if is_announced := trigger.asks or trigger.cost.takes != "nothing":
        slot = scene.fight.number(user, f", with a level {level} slot") if level else ""
        scene.tell(user, f"{user} uses {strong(offer.name)}{slot}.")
    run = recast(offer, Run, steps=trigger.do, power=power, answer="", is_announced=is_announced)
    if power.spell and trigger.cost.slot:
        scene.then(STAGES["action.cast"], run)
    else:
        run_steps(scene, run)
