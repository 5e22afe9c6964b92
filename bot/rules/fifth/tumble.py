"""Slipping through a foe's space."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.rules.common.passage import get_through, stop_short
from bot.rules.fifth.through import Crossing, begin_crossing, crosses


@manoeuvre("tumble", "5e", has_odds=True)
def tumble(scene: Scene, attempt: Crossing) -> None:
    """As an action or a bonus action, pit your Acrobatics against the foe's. You have advantage if you are smaller,
    and disadvantage if you are larger. A tie is a loss.

    A win takes you through its space once this turn. At two or more sizes apart the contest is still rolled, though
    the base rules would let you pass.
    """
    begin_crossing(scene, attempt, "tries to tumble through the space of", then=_contest)


@stage("5e.tumble.contest")
def _contest(scene: Scene, attempt: Crossing) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if crosses(scene, attempt, "acrobatics", favoured="smaller"):
        scene.finish(True, f"{mover} slips through, once this turn{get_through(scene, attempt)}.")
    else:
        scene.finish(False, f"{foe} bars the way, and {mover} stops short{stop_short(scene, attempt)}.")
