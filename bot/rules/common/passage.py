"""The walk into a foe's space and out again, which overruns and tumbles share."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.ground import Passed
from bot.engine.moves import Move
from bot.engine.placing import travel
from bot.engine.scene import Scene
from bot.engine.survey import ground_under
from bot.rules.common.acting import feet_left, require_mobile


class Through(Move, frozen=True):
    onward: tuple[str, ...] = ()


T = TypeVar("T", bound=Through)


def walk_up(scene: Scene, move: T, *, cost: int = 1) -> tuple[T, list[Passed]]:
    """Checks the way, at `cost` feet of speed a foot. Returns the move with its squares, and who else it provokes."""
    mover, foe = scene[move.actor], scene[move.target]
    steed = require_mobile(scene, mover)
    ground = ground_under(scene, mover, foe)
    passage = ground.passage(mover, foe)
    if passage.obstacle:
        scene.forbid(passage.obstacle)
    if passage.distance * cost > (left := feet_left(scene, steed)):
        able = scene.fight.number(steed, f"only {left // cost} ft", "less than that")
        scene.forbid(f"It is {passage.distance} ft into the space of {foe}, and {steed} can go {able} this turn.")
    if passage.distance:
        scene.record(steed, "feet", passage.distance * cost)
    if steed.has("prone"):
        scene.note(f"{steed} is prone, so this is done at a crawl.")
    passed = [each for each in ground.passed(mover, passage.approach) if each.foe != foe.id]
    return replace(move, squares=passage.approach, onward=passage.onward), passed


def get_through(scene: Scene, move: Through) -> str:
    """Returns words for where it stops."""
    at = travel(scene, scene[move.actor], (*move.squares, *move.onward))
    return at and f", stopping{at}"


def stop_short(scene: Scene, move: Through, *, may_share: bool = False) -> str:
    return travel(scene, scene[move.actor], move.squares, may_share=may_share)
