"""What the overrun and the tumble have in common: a contest to cross a foe's space."""

from typing import Literal

from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Stage
from bot.rules.common.acting import opponents, require_action
from bot.rules.common.moving.budget import what_is_left
from bot.rules.common.moving.passage import Through, walk_up
from bot.rules.fifth.conditions import require_nerve
from bot.rules.fifth.contest import contest

Using = Literal["action", "bonus"]


class Crossing(Through, frozen=True):
    using: Using = "action"


def begin_crossing(scene: Scene, attempt: Crossing, verb: str, then: Stage[Crossing]) -> None:
    mover, foe = opponents(scene, attempt, verb)
    if attempt.using == "action":
        require_action(scene, mover)
    require_nerve(scene, mover, foe)
    walk_up(scene, attempt, then)
    spend(scene, mover, "action" if attempt.using == "action" else "bonus action")
    if abs(mover.sizes_above(foe)) >= 2:
        scene.note("They are two or more sizes apart, so the base rules would let the mover pass freely.")


def contest_crossing(
    scene: Scene, attempt: Crossing, skill: str, favoured: Literal["larger", "smaller"], then: Stage[Crossing]
) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    check = attempt.aided(scene.rules.check(scene, mover, skill))
    if favoured == "larger":
        check.lean(mover.sizes_above(foe), "larger", "smaller")
    else:
        check.lean(foe.sizes_above(mover), "smaller", "larger")
    scene.step(f"{check.label} against {check.label}")
    at_stake = Facts(tags=("prone",) if skill == "athletics" else ())
    contest(scene, attempt, check, scene.rules.check(scene, foe, skill, mover, at_stake), then)


def stops_short(scene: Scene, attempt: Crossing, how: str) -> None:
    mover = scene[attempt.actor]
    where = scene.fight.where(mover) if attempt.squares else ""
    scene.finish(False, f"{scene[attempt.target]} {how}, and {mover} stops short{where}.", what_is_left(scene, mover))
