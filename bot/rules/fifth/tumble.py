"""Slipping through a foe's space."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.rules.common.moving.budget import what_is_left
from bot.rules.common.moving.passage import stopping, walk_on
from bot.rules.common.moving.walk import after_walk
from bot.rules.fifth.through import Crossing, begin_crossing, contest_crossing, stops_short


@manoeuvre("tumble", "5e", has_odds=True)
def tumble(scene: Scene, attempt: Crossing) -> None:
    """As an action or a bonus action, pit your Acrobatics against the foe's. You have advantage if you are smaller,
    and disadvantage if you are larger. A tie is a loss.

    A win takes you through its space once this turn. At two or more sizes apart the contest is still rolled, though
    the base rules would let you pass.
    """
    begin_crossing(scene, attempt, "tries to tumble through the space of", then=_contest)


@after_walk("5e.tumble.contest")
def _contest(scene: Scene, attempt: Crossing) -> None:
    contest_crossing(scene, attempt, "acrobatics", favoured="smaller", then=_result)


@stage("5e.tumble.result")
def _result(scene: Scene, attempt: Crossing) -> None:
    if attempt.hits:
        walk_on(scene, attempt, then=_out)
    else:
        stops_short(scene, attempt, "bars the way")


@after_walk("5e.tumble.out")
def _out(scene: Scene, attempt: Crossing) -> None:
    mover = scene[attempt.actor]
    scene.finish(True, f"{mover} slips through, once this turn{stopping(scene, attempt)}.", what_is_left(scene, mover))
