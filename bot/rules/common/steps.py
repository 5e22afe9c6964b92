"""Running the steps of an action or a trigger: one stage, and a function for each kind of step."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.situation import holds, register_once
from bot.engine.stages import recast, stage
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import BaseStep, Call, Choose, If, Remind, Share
from bot.model.creature import Creature
from bot.model.narration import listing, strong
from bot.rules.common.amounts import cantrip_steps
from bot.rules.common.volley import next_target
from bot.spelling import fold

MOST_BLOWS = 50
Procedure = TypeVar("Procedure", bound=Callable[[Scene, Run, Call], None])
PROCEDURES: dict[str, Callable[[Scene, Run, Call], None]] = {}


def procedure(name: str) -> Callable[[Procedure], Procedure]:
    """For a Call step. `run.targets` are whom the step is for. The docstring words it for /lookup."""

    def register(function: Procedure) -> Procedure:
        return register_once(PROCEDURES, name, function)

    return register


@singledispatch
def take_step(step: BaseStep, scene: Scene, run: Run) -> int | None:
    """`run.targets` are whom the step is for. One that deals damage returns how much."""
    raise NotImplementedError(type(step).__name__)


@stage("steps", lapses=False)
def _next_step(scene: Scene, run: Run) -> None:
    step, rest = run.steps[0], run.steps[1:]
    whom = run.targets if step.who == "target" else (run.actor,) if step.who == "user" else (run.cause,)
    present = tuple(filter(scene.fight.creatures.__contains__, whom))
    dealt = take_step(step, scene, replace(run, steps=(), targets=present, aimed=run.aimed or run.targets))
    if rest:
        facts = run.facts if dealt is None else replace(run.facts, damage=dealt)
        run_steps(scene, replace(run, steps=rest, facts=facts))


def living_targets(scene: Scene, run: Run) -> list[Creature]:
    return [target for target in map(scene.__getitem__, dict.fromkeys(run.targets)) if not target.has("dead")]


def say_of(scene: Scene, creatures: Sequence[Creature], line: str) -> None:
    """A line that the table does not get if it is only about the hidden."""
    if creatures:
        scene.tell(min(creatures, key=lambda creature: creature.hidden), line)


def remind(scene: Scene, about: Creature, line: str) -> None:
    """A rule that is left to the GM, said at the moment that it applies."""
    if scene.fight.is_secret(about):
        scene.whisper(line)
    else:
        scene.say(line)


@take_step.register
def _if(step: If, scene: Scene, run: Run) -> None:
    met = tuple(key for key in run.targets if holds(step.when, run.situation(scene, key)))
    others = tuple(key for key in run.targets if key not in met)
    for steps, targets in ((step.then, met), (step.otherwise, others)):
        if targets:
            run_steps(scene, replace(run, steps=steps, targets=targets))


class Sharing(Run, frozen=True, kw_only=True):
    standing: tuple[int, ...] = ()
    made: int = 0
    last: tuple[int, int] = (0, 0)  # whom the last blow was for, and the hit points that it had


@take_step.register
def _share(step: Share, scene: Scene, run: Run) -> None:
    times = step.times + step.per_slot * run.power.raised + (cantrip_steps(run.power) if step.grows else 0)
    standing = tuple(key for key in run.targets if not scene[key].down)
    if run.targets:
        scene.then(_next_share, recast(run, Sharing, steps=(step.do * times)[:MOST_BLOWS], standing=standing))


@stage("steps.share", lapses=False)
def _next_share(scene: Scene, sharing: Sharing) -> None:
    target = next_target(scene, sharing.targets, sharing.standing, sharing.made)
    if target and sharing.steps and not (sharing.made and scene[sharing.actor].down):
        if (last := scene.fight.creatures.get(sharing.last[0])) and last.hp + last.temporary_hp < sharing.last[1]:
            sharing = replace(sharing, power=replace(sharing.power, has_hurt=True))
        run_steps(scene, recast(sharing, Run, steps=sharing.steps[:1], targets=(target.id,)))
        had = target.id, target.hp + target.temporary_hp
        scene.then(_next_share, replace(sharing, steps=sharing.steps[1:], made=sharing.made + 1, last=had))


@take_step.register
def _choose(step: Choose, scene: Scene, run: Run) -> None:
    user, run = scene[run.actor], replace(run, steps=(step,))
    choices = {str(index): name[0].upper() + name[1:] for index, name in enumerate([*step.options][:20])}
    typed = [key for key, name in choices.items() if run.choice and fold(name).startswith(fold(run.choice))]
    if typed:
        scene.then(_chosen, replace(run, answer=typed[0]))
    elif not (step.asks or run.choice):
        scene.then(_chosen, replace(run, answer="0"))
        scene.note(f"{run.name} can also take choice:{listing([*choices.values()][1:], 'or').lower()}.")
    else:
        scene.ask(_chosen, run, user.id, "choice", f"{run.name}: which does {user} choose?", choices, "0")


@stage("steps.chosen", lapses=False)
def _chosen(scene: Scene, run: Run) -> None:
    step = run.steps[0]
    assert isinstance(step, Choose)
    name, steps = [*step.options.items()][int(run.answer)]
    scene.tell(scene[run.actor], f"{scene[run.actor]} chooses {strong(name)}.")
    run_steps(scene, replace(run, steps=steps, answer=""))


@take_step.register
def _remind(step: Remind, scene: Scene, run: Run) -> None:
    user = scene[run.actor]
    remind(
        scene,
        scene.fight.creatures.get(run.cause, user),
        f"{strong(run.name)} ({user}), for the GM to judge: {step.text}",
    )


@take_step.register
def _call(step: Call, scene: Scene, run: Run) -> None:
    if function := PROCEDURES.get(step.procedure):
        function(scene, run, step)
    else:
        scene.whisper(f'{strong(run.name)} needs "{step.procedure}", which this version of Fracas cannot run.')
