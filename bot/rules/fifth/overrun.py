"""Forcing a way through a foe's space."""

from bot.engine.conditions import inflict
from bot.engine.features import is_immune
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.rules.common.moving.budget import what_is_left
from bot.rules.common.moving.forced import shift
from bot.rules.common.moving.passage import overrunning, stopping, walk_on
from bot.rules.common.moving.walk import after_walk
from bot.rules.fifth.through import Crossing, begin_crossing, contest_crossing, stops_short


@manoeuvre("overrun", "5e", has_odds=True)
def overrun(scene: Scene, attempt: Crossing) -> None:
    """As an action or a bonus action, pit your Athletics against the foe's. You have advantage if you are larger, and
    disadvantage if you are smaller. A tie is a loss.

    A win takes you through its space once this turn, and the GM chooses whether the foe is knocked prone, pushed
    aside or neither. At two or more sizes apart the contest is still rolled, though the base rules would let you pass.
    """
    begin_crossing(scene, overrunning(scene, attempt), "tries to overrun", then=_contest)


def _way_aside(scene: Scene, attempt: Crossing) -> tuple[str, ...] | None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if not attempt.squares:
        return ()
    return ground_under(scene, mover, foe).way_out(foe, mover, attempt.squares[attempt.entry :])


@after_walk("5e.overrun.contest")
def _contest(scene: Scene, attempt: Crossing) -> None:
    contest_crossing(scene, attempt, "athletics", favoured="larger", then=_result)


@stage("5e.overrun.result")
def _result(scene: Scene, attempt: Crossing) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if not attempt.hits:
        stops_short(scene, attempt, "stands firm")
        return
    scene.say(f"{mover} wins.")
    choices = {}
    if not (foe.has("prone") or is_immune(scene, foe, "prone")):
        choices["prone"] = "Prone"
    if _way_aside(scene, attempt) is not None:
        choices["aside"] = "Aside"
    prompt = f"Is {foe} knocked prone, pushed aside, or neither?"
    scene.ask(_fate, attempt, 0, "fate", prompt, choices | {"neither": "Neither"}, "neither")


@stage("5e.overrun.fate")
def _fate(scene: Scene, attempt: Crossing) -> None:
    foe = scene[attempt.target]
    if attempt.answer == "prone":
        scene.say(inflict(scene, foe, "prone"))
    elif attempt.answer == "aside" and (way := _way_aside(scene, attempt)) is not None:
        shift(scene, foe, way)
        scene.say(f"{foe} is pushed aside{scene.about(foe, f', and stands at {way[-1]}') if way else ''}.")
    elif is_immune(scene, foe, "prone"):
        scene.say(f"{foe} is immune to being prone, and keeps its place.")
    else:
        scene.say(f"{foe} keeps its place.")
    walk_on(scene, attempt, then=_out)


@after_walk("5e.overrun.out")
def _out(scene: Scene, attempt: Crossing) -> None:
    mover = scene[attempt.actor]
    line = f"{mover} forces its way through, once this turn{stopping(scene, attempt)}."
    scene.finish(True, line, what_is_left(scene, mover))
