"""Forcing a way through a foe's space."""

from bot.engine.conditions import inflict
from bot.engine.placing import ground_under, travel
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.rules.common.passage import get_through, stop_short
from bot.rules.fifth.through import Crossing, begin_crossing, crosses


@manoeuvre("overrun", "5e", has_odds=True)
def overrun(scene: Scene, attempt: Crossing) -> None:
    """As an action or a bonus action, pit your Athletics against the foe's. You have advantage if you are larger, and
    disadvantage if you are smaller. A tie is a loss.

    A win takes you through its space once this turn, and the GM chooses whether the foe is knocked prone, pushed
    aside or neither. At two or more sizes apart the contest is still rolled, though the base rules would let you pass.
    """
    begin_crossing(scene, attempt, "tries to overrun", then=_contest)


def _way_aside(scene: Scene, attempt: Crossing) -> tuple[str, ...] | None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if not attempt.onward:
        return ()
    return ground_under(scene, mover, foe).way_out(foe, mover, (*attempt.squares[-1:], *attempt.onward))


@stage("5e.overrun.contest")
def _contest(scene: Scene, attempt: Crossing) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if not crosses(scene, attempt, "athletics", favoured="larger"):
        scene.finish(False, f"{foe} stands firm, and {mover} stops short{stop_short(scene, attempt)}.")
        return
    scene.say(f"{mover} wins.")
    choices = {}
    if not (foe.has("prone") or foe.immune_to("prone")):
        choices["prone"] = "Prone"
    if _way_aside(scene, attempt) is not None:
        choices["aside"] = "Aside"
    prompt = f"Is {foe} knocked prone, pushed aside, or neither?"
    scene.ask(_fate, attempt, 0, "fate", prompt, choices | {"neither": "Neither"}, "neither")


@stage("5e.overrun.fate")
def _fate(scene: Scene, attempt: Crossing) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    fate = f"{foe} keeps its place."
    if attempt.answer == "prone":
        fate = inflict(scene, foe, "prone")
    elif attempt.answer == "aside" and (way := _way_aside(scene, attempt)) is not None:
        fate = f"{foe} is pushed aside{(at := travel(scene, foe, way)) and f', and stands{at}'}."
    elif foe.immune_to("prone"):
        fate = f"{foe} is immune to being prone, and keeps its place."
    scene.finish(True, f"{mover} forces its way through, once this turn{get_through(scene, attempt)}.", fate)
