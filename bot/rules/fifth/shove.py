"""Shoving a foe aside, over or away."""

from typing import Literal

from bot.engine.conditions import inflict
from bot.engine.placing import ground_under
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import fire
from bot.errors import Refusal
from bot.grid.map_ground import MapGround
from bot.model.battlemap import FEET
from bot.rules.common.acting import natural_reach, opponents, require_attack, require_reach
from bot.rules.common.moving.dragging import break_holds
from bot.rules.common.moving.forced import shift
from bot.rules.common.moving.zones import board_for
from bot.rules.fifth.contest import ask_skill, contest, sizes_of

How = Literal["aside", "prone", "away"]


class Shove(Attempt, frozen=True):
    how: How = "aside"
    to: str | None = None


@manoeuvre("shove", "5e", has_odds=True)
def shove(scene: Scene, attempt: Shove) -> None:
    """In place of one attack, pit your Athletics against the choice of Athletics or Acrobatics of a target in reach
    and at most one size larger than you.

    A win knocks it prone, pushes it 5 ft away, or moves it 5 ft aside to another space that you can still reach.
    Shoving aside, the default, is rolled at disadvantage.
    """
    begin_shove(scene, attempt, handicap="which is rolled at disadvantage")
    ask_skill(scene, attempt, then=_contest)


def begin_shove(scene: Scene, attempt: Shove, handicap: str) -> None:
    actor, target = opponents(scene, attempt, "tries to shove")
    require_attack(scene, actor, target)
    if target.sizes_above(actor) > 1:
        scene.forbid(f"A shove moves a target at most one size larger: {sizes_of(target, actor)}.")
    require_reach(scene, actor, target, natural_reach(actor))
    if attempt.to and (attempt.how != "aside" or not (actor.at and target.at)):
        raise Refusal("to picks the square of a shove aside, with both creatures on a map. Leave it out here.")
    if attempt.how != "prone" and _way(scene, attempt, is_planned=True) is None:
        where = f"to {attempt.to.upper()}" if attempt.to else attempt.how
        still = ", still in reach" if attempt.how == "aside" else ""
        scene.forbid(f"{target} cannot go {where}: it needs a free square 5 ft off{still}.")
    spend_attack(scene, actor)
    aims = {
        "aside": f"move {target} 5 ft aside, {handicap}",
        "prone": f"knock {target} prone",
        "away": f"push {target} 5 ft away",
    }
    scene.step("The attempt", f"In place of one attack: {aims[attempt.how]}.")


def _way(scene: Scene, attempt: Shove, *, is_planned: bool = False) -> tuple[str, ...] | None:
    """It is planned as if the hidden were absent."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    ground = ground_under(scene, actor, target)
    if is_planned and isinstance(ground, MapGround):
        ground = MapGround(board_for(scene, actor), scene.rules)
    if attempt.how == "away":
        return ground.backstep(actor, target)
    return ground.sidestep(actor, target, natural_reach(actor), attempt.to)


@stage("5e.shove.contest")
def _contest(scene: Scene, attempt: Shove) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    fire(scene, "contests", actor, target.id)
    push = attempt.aided(scene.rules.check(scene, actor, "athletics"))
    push.disadvantages += ["shoving aside"] if attempt.how == "aside" else []
    at_stake = ("prone",) if attempt.how == "prone" else ()
    footing = scene.rules.check(scene, target, attempt.answer, actor, Facts(tags=at_stake))
    scene.record(actor, "attack")
    scene.step(f"Athletics against {footing.label}")
    contest(scene, attempt, push, footing, shove_result)


@stage("5e.shove.result")
def shove_result(scene: Scene, attempt: Shove) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if not attempt.hits:
        scene.finish(False, f"{target} does not budge.")
    elif attempt.how == "prone":
        scene.finish(True, inflict(scene, target, "prone"))
    elif (way := _way(scene, attempt)) is None:
        scene.finish(True, f"{target} gives way, but has no room to move.")
    else:
        reach = f", still within reach of {actor}" if attempt.how == "aside" else ""
        shift(scene, target, way)
        if not way and attempt.how == "away":
            break_holds(scene, target, FEET)
        at = scene.about(target, f" and stands at {way[-1]}") if way else ""
        scene.finish(True, f"{target} is shoved 5 ft {attempt.how}{at}{reach}.")
