"""Holding several creatures, and swallowing them."""

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.conditions import inflict
from bot.engine.endings import end_conditions
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call, Strike
from bot.model.creature import INSIDE, Creature
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.weapons import attack_named

_FROM_INSIDE = "damage from inside"


def _held_by(scene: Scene, holder: Creature, condition: str) -> list[Creature]:
    if condition in INSIDE:
        candidates = [creature for creature in scene.fight.creatures.values() if creature.conditions]
    else:
        keys = (each.source for each in holder.conditions if each.name == "holding")
        candidates = [scene[key] for key in dict.fromkeys(keys) if key in scene.fight.creatures]
    return [creature for creature in candidates if creature.has_from(condition, holder)]


@predicate("holds")
def _holds(now: Situation, condition: str) -> bool:
    """It has a creature {}."""
    return bool(_held_by(now.scene, now.user, condition))


@predicate("holds fewer")
def _holds_fewer(now: Situation, limit: str) -> bool:
    """It has fewer than {} besides the target."""
    most, _, condition = limit.partition(" ")
    others = [creature for creature in _held_by(now.scene, now.user, condition) if creature.id != now.target.id]
    return most.isdecimal() and len(others) < int(most)


@predicate("held by target")
def _held_by_target(now: Situation) -> bool:
    """The target is grappling it."""
    return now.user.has_from("grappled", now.target)


@procedure("strike then")
def strike_then(scene: Scene, run: Run, call: Call) -> None:
    """Attacks with {attack}. A hit deals its damage, and then."""
    if attack := attack_named(scene[run.actor], str(call.given.get("attack", ""))):
        run_steps(scene, replace(run, steps=(Strike(own=replace(attack, on_hit=call.do, when=())),)))


@procedure("tally")
def tally(scene: Scene, run: Run, _call: Call) -> None:
    """Counts the damage toward making it retch."""
    for key in run.targets:
        scene.record(scene[key], _FROM_INSIDE, run.facts.damage)


@predicate("hurt its source")
def _hurt_its_source(now: Situation, least: int) -> bool:
    """It has dealt {} damage from inside this turn."""
    return now.scene.since_its_turn(now.user, _FROM_INSIDE) >= least


@procedure("disgorge")
def disgorge(scene: Scene, run: Run, _call: Call) -> None:
    """Spits out everyone inside it, who land prone."""
    for swallower in living_targets(scene, run):
        for victim in (victim for condition in INSIDE for victim in _held_by(scene, swallower, condition)):
            end_conditions(scene, victim, [c for c in victim.conditions if c.name in INSIDE])
            scene.tell(victim, f"{swallower} spits {victim} out. {inflict(scene, victim, 'prone')}")


@procedure("feed")
def feed(scene: Scene, run: Run, call: Call) -> None:
    """Once it has drained {hp} hit points in all."""
    if feeder := scene.fight.creatures.get(run.source):
        key = f"blood of {run.actor}"
        drained = feeder.spent.get(key, 0) + run.facts.damage
        scene.update(feeder, spent=feeder.spent | {key: drained})
        if drained >= int(call.given.get("hp", 0)):
            pools.refill(scene, feeder, [key])
            run_steps(scene, replace(run, steps=call.do))
