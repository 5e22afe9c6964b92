"""Spells that decide for their target: whose side it is on, and where it runs."""

from itertools import takewhile

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.modifiers import speed_of
from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.grid.lines import offsets
from bot.grid.pathfinding import Ways
from bot.model.abilities import Call, Trigger
from bot.model.battlemap import FEET
from bot.model.creature import OBEYS, Condition, Creature
from bot.model.terms import Cost
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import provoked_by
from bot.rules.common.moving.planning import Planner
from bot.rules.common.moving.walk import Moving, Walk, after_walk, names, set_out
from bot.rules.common.steps import living_targets, procedure

_OWN_SIDE = "own side"


def _bonds(creature: Creature) -> list[Condition]:
    return [c for c in creature.conditions if c.effect and OBEYS in c.effect.traits]


def _own_side(creature: Creature) -> str:
    """One that another already dominates has its side kept in that spell."""
    steps = (step for c in _bonds(creature) if c.effect for trigger in c.effect.triggers for step in trigger.do)
    kept = (step.given["side"] for step in steps if isinstance(step, Call) and step.procedure == _OWN_SIDE)
    return str(next(kept, creature.side))


@procedure("take over")
def take_over(scene: Scene, run: Run, _call: Call) -> None:
    """While that lasts it is on the caster's side, and the caster's player gives its commands."""
    master = scene[run.actor]
    for target in living_targets(scene, run):
        bond = next((c for c in _bonds(target) if c.source == master.id), None)
        if bond and bond.effect:
            release = Trigger("ends", (Call(_OWN_SIDE, {"side": _own_side(target)}, who="user"),))
            bound = replace(bond, effect=replace(bond.effect, triggers=(*bond.effect.triggers, release)))
            scene.update(
                target, side=master.side, conditions=tuple(bound if c is bond else c for c in target.conditions)
            )
            scene.tell(target, f"{target} now fights for {master}.")


@procedure(_OWN_SIDE)
def own_side(scene: Scene, run: Run, call: Call) -> None:
    """It goes back to its own side."""
    user = scene[run.actor]
    masters = (scene.fight.creatures.get(bond.source) for bond in _bonds(user))
    scene.update(user, side=next((master.side for master in masters if master), call.given["side"]))


@procedure("flee")
def flee(scene: Scene, run: Run, _call: Call) -> None:
    """It spends its reaction, if it has one, to run as far from the caster as its speed allows."""
    caster = scene[run.actor]
    for target in living_targets(scene, run):
        if not pools.has_reaction(scene, target) or not speed_of(scene, target) or target.carrier:
            scene.tell(target, f"{target} cannot run.")
            continue
        pools.pay(scene, target, Cost("reaction"))
        scene.tell(target, f"{target} spends its reaction to run from {caster}.")
        if target.at and caster.at:
            _run_from(scene, target, caster)
        else:
            scene.tell(target, "That provokes any foe beside it.")


def _run_from(scene: Scene, runner: Creature, feared: Creature) -> None:
    """Of equally distant squares, it takes the one that provokes least."""
    planner, feet, pace = Planner(scene, runner), speed_of(scene, runner), budget.pace_of(scene, runner)
    ways, there = Ways(planner.footing, planner.foes), planner.board.space(feared)
    stops = takewhile(lambda stop: stop.halves <= feet // pace // FEET * 2, ways.outward())
    goal = max(stops, key=lambda stop: (max(offsets(stop.at, planner.footing.width, *there)), -stop.provoked))
    way = ways.traced(goal.at)
    chances = tuple(provoked_by(scene, runner, way, scene.rules.opportunity))
    walk = Walk(squares=names(way), chances=chances, pace=pace, credit=feet)
    set_out(scene, Moving(actor=runner.id), walk, then=_has_fled)


@after_walk("5e.fled")
def _has_fled(scene: Scene, moving: Moving) -> None:
    runner = scene[moving.actor]
    scene.tell(runner, f"{runner} stops{scene.fight.where(runner)}.")
