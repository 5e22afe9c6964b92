"""Spells that drop, carry or shove a creature."""

from msgspec.structs import replace

from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run, run_steps
from bot.grid.lines import line
from bot.model.abilities import Apply, Call, Hurt, Push
from bot.model.battlemap import FEET, square
from bot.model.terms import Damage, Power
from bot.rules.common.moving.forced import shift
from bot.rules.common.moving.walk import names
from bot.rules.common.steps import living_targets, procedure

_FEET_A_DIE, _MOST_DICE = 10, 20


@predicate("airborne")
def _airborne(now: Situation) -> bool:
    """The target is flying."""
    return now.target.flies


@procedure("fall")
def fall(scene: Scene, run: Run, call: Call) -> None:
    """Unless it flies or has Feather Fall, it falls {feet} ft, takes 1d6 bludgeoning for each 10, and lands prone."""
    for target in living_targets(scene, run):
        if target.flies or target.has("feather fall"):
            scene.tell(target, f"{target} comes to no harm.")
            continue
        feet = scene.dice.roll(str(call.given["feet"])).total
        scene.tell(target, f"{target} falls {feet} ft.")
        landing = Hurt((Damage(f"{min(_MOST_DICE, feet // _FEET_A_DIE)}d6", "bludgeoning"),)), Apply("prone")
        run_steps(scene, replace(run, name="the fall", steps=landing, targets=(target.id,), power=Power(), parent=None))


@procedure("carry")
def carry(scene: Scene, run: Run, call: Call) -> None:
    """On a map, the target is carried up to {feet} ft toward the square aimed at."""
    for target in living_targets(scene, run):
        if target.at and run.at and run.at != target.at:
            way = [square(target.at), *line(square(target.at), square(run.at))]
            reached = [
                at for step, at in enumerate(way) if board_of(scene).length(way[: step + 1]) <= int(call.given["feet"])
            ]
            scene.tell(target, f"{target} is carried toward {reached[-1]}.")
            shift(scene, target, names(reached))


@procedure("shove")
def shove(scene: Scene, run: Run, _call: Call) -> None:
    """The target is pushed 5 ft, and 5 more for each point of the caster's modifier."""
    run_steps(scene, replace(run, steps=(Push(FEET * (1 + max(0, run.power.modifier))),)))


@procedure("if square is free")
def if_square_is_free(scene: Scene, run: Run, call: Call) -> None:
    """The first of these, or the second if the square aimed at is taken."""
    user = scene[run.actor]
    is_taken = user.at and run.at and not board_of(scene).is_free(square(run.at), user)
    run_steps(scene, replace(run, steps=call.do[1:] if is_taken else call.do[:1]))
