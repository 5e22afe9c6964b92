"""Shoving a foe aside, over or away."""

from typing import Literal

from bot.engine.conditions import inflict
from bot.engine.placing import ground_under, travel
from bot.engine.scene import Scene
from bot.engine.stages import Move, manoeuvre, stage
from bot.errors import Refusal
from bot.model.battlemap import FEET
from bot.rules.common.acting import opponents, require_attack, require_reach
from bot.rules.common.strike import spend_attack
from bot.rules.fifth.contest import ask_skill, sizes_of, wins

How = Literal["aside", "prone", "away"]


class Shove(Move, frozen=True):
    how: How = "aside"
    to: str | None = None


@manoeuvre("shove", "5e", has_odds=True)
def shove(scene: Scene, move: Shove) -> None:
    """In place of one attack, pit your Athletics against the choice of Athletics or Acrobatics of a target in reach
    and at most one size larger than you.

    A win knocks it prone, pushes it 5 ft away, or moves it 5 ft aside to another space that you can still reach.
    Shoving aside, the default, is rolled at disadvantage.
    """
    actor, target = opponents(scene, move, "tries to shove")
    require_attack(scene, actor, target)
    if target.sizes_above(actor) > 1:
        scene.forbid(f"A shove moves a target at most one size larger: {sizes_of(target, actor)}.")
    require_reach(scene, actor, target, _reach(scene, move))
    if move.to and (move.how != "aside" or not (actor.at and target.at)):
        raise Refusal("to picks the square of a shove aside, with both creatures on a map. Leave it out here.")
    if move.how != "prone" and _way(scene, move) is None:
        where = f"to {move.to.upper()}" if move.to else move.how
        scene.forbid(
            f"{target} cannot go {where}: it needs a free square 5 ft off{', still in reach' * (move.how == 'aside')}."
        )
    spend_attack(scene, actor)
    aims = {
        "aside": f"move {target} 5 ft aside, which is rolled at disadvantage",
        "prone": f"knock {target} prone",
        "away": f"push {target} 5 ft away",
    }
    scene.step("The attempt", f"In place of one attack: {aims[move.how]}.")
    ask_skill(scene, move, then=_contest)


def _reach(scene: Scene, move: Shove) -> int:
    """Its own reach, not a weapon's."""
    return max((a.reach for a in scene[move.actor].attacks if "natural" in a.properties), default=FEET)


def _way(scene: Scene, move: Shove) -> tuple[str, ...] | None:
    actor, target = scene[move.actor], scene[move.target]
    ground = ground_under(scene, actor, target)
    if move.how == "away":
        return ground.backstep(actor, target)
    return ground.sidestep(actor, target, _reach(scene, move), move.to)


@stage("5e.shove.contest")
def _contest(scene: Scene, move: Shove) -> None:
    actor, target = scene[move.actor], scene[move.target]
    push = move.aided(scene.rules.check(scene, actor, "athletics"))
    push.disadvantages += ["shoving aside"] * (move.how == "aside")
    footing = scene.rules.check(scene, target, move.answer)
    scene.record(actor, "attack")
    scene.step(f"Athletics against {footing.label}")
    if not wins(scene, push, footing):
        scene.finish(False, f"{target} does not budge.")
    elif move.how == "prone":
        scene.finish(True, inflict(scene, target, "prone"))
    elif (way := _way(scene, move)) is None:
        scene.finish(True, f"{target} gives way, but has no room to move.")
    else:
        reach = f", still within reach of {actor}" * (move.how == "aside")
        at = travel(scene, target, way)
        scene.finish(True, f"{target} is shoved 5 ft {move.how}{at and f' and stands{at}'}{reach}.")
