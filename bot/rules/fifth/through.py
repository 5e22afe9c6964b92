"""What the overrun and the tumble have in common: a contest to cross a foe's space."""

from typing import Literal

from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import Stage
from bot.rules.common.acting import opponents, require_action
from bot.rules.common.passage import Through, walk_up
from bot.rules.common.reactions import offer_reactions, openings
from bot.rules.fifth.conditions import require_nerve
from bot.rules.fifth.contest import wins
from bot.rules.fifth.opportunity import OPPORTUNITY

Using = Literal["action", "bonus"]


class Crossing(Through, frozen=True):
    using: Using = "action"


def begin_crossing(scene: Scene, attempt: Crossing, verb: str, then: Stage[Crossing]) -> None:
    mover, foe = opponents(scene, attempt, verb)
    if attempt.using == "action":
        require_action(scene, mover)
    require_nerve(scene, mover, foe)
    attempt, passed = walk_up(scene, attempt)
    spend(scene, mover, "action" if attempt.using == "action" else "bonus action")
    if abs(mover.sizes_above(foe)) >= 2:
        scene.note("They are two or more sizes apart, so the base rules would let the mover pass freely.")
    offer_reactions(scene, attempt, openings(scene, attempt, OPPORTUNITY.key, (), passed), then)


def crosses(scene: Scene, attempt: Crossing, skill: str, favoured: Literal["larger", "smaller"]) -> bool:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    check = attempt.aided(scene.rules.check(scene, mover, skill))
    if favoured == "larger":
        check.lean(mover.sizes_above(foe), "larger", "smaller")
    else:
        check.lean(foe.sizes_above(mover), "smaller", "larger")
    scene.step(f"{check.label} against {check.label}")
    return wins(scene, check, scene.rules.check(scene, foe, skill))
