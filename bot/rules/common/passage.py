"""The walk into a foe's space and out again, which overruns and tumbles share."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.placing import ground_under, travel
from bot.engine.scene import Scene
from bot.engine.stages import Attempt
from bot.grid.ground import Passed
from bot.model.battlemap import square
from bot.rules.common.acting import feet_left, require_mobile
from bot.rules.common.dread import Dread, forbid_approach


class Through(Attempt, frozen=True):
    onward: tuple[str, ...] = ()
    beyond: int = 0  # the speed that going onward takes


T = TypeVar("T", bound=Through)


def walk_up(scene: Scene, attempt: T, *, cost: int = 1) -> tuple[T, list[Passed]]:
    """Checks the way, at `cost` feet of speed a foot. Returns the move with its squares, and who else it provokes."""
    mover, foe = scene[attempt.actor], scene[attempt.target]
    steed = require_mobile(scene, mover)
    ground = ground_under(scene, mover, foe)
    passage = ground.passage(mover, foe)
    if passage.obstacle:
        scene.forbid(passage.obstacle)
    if passage.onward and not Dread(scene, mover).allows(square(passage.approach[0]), square(passage.onward[-1])):
        forbid_approach(scene, mover)
    if passage.distance * cost > (left := feet_left(scene, steed)):
        able = scene.fight.number(steed, f"only {left // cost} ft", "less than that")
        scene.forbid(f"It is {passage.distance} ft into the space of {foe}, and {steed} can go {able} this turn.")
    if passage.distance:
        scene.record(steed, "feet", passage.distance * cost)
    if steed.has("prone"):
        scene.note(f"{steed} is prone, so this is done at a crawl.")
    passed = [each for each in ground.passed(mover, passage.approach) if each.foe != foe.id]
    return replace(attempt, squares=passage.approach, onward=passage.onward, beyond=passage.beyond * cost), passed


def get_through(scene: Scene, attempt: Through) -> str:
    """Returns words for where it stops."""
    if attempt.beyond:
        scene.record(scene.fight.steed(scene[attempt.actor]), "feet", attempt.beyond)
    at = travel(scene, scene[attempt.actor], (*attempt.squares, *attempt.onward))
    return at and f", stopping{at}"


def stop_short(scene: Scene, attempt: Through, *, may_share: bool = False) -> str:
    return travel(scene, scene[attempt.actor], attempt.squares, may_share=may_share)
