"""Asking a rule whether it would refuse, by running its opening on a scene that is thrown away."""

import contextlib
from typing import NamedTuple

from bot.dice import Dice
from bot.engine import pools
from bot.engine.questions import drain
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Manoeuvre
from bot.errors import Refusal
from bot.model.creature import Creature


class Rehearsed(NamedTuple):
    refusal: str = ""  # why it cannot be done
    takes: str = ""  # the part of the turn that it would spend
    needs_target: bool = False


class _Rolling(Exception):
    """A rule that has come to its dice is past refusing."""


class _NobodyNamed(Exception):
    pass


class _NoDice(Dice):
    def throw(self, sides: int) -> int:
        raise _Rolling


class _Rehearsal(Scene):
    def __getitem__(self, creature: int) -> Creature:
        if not creature:
            raise _NobodyNamed
        return self.fight.creatures[creature]

    def forbid(self, reason: str) -> None:
        raise Refusal(reason)


def rehearse(scene: Scene, manoeuvre: Manoeuvre, attempt: Attempt, *, in_full: bool = False) -> Rehearsed:
    """Stricter than a typed command in one way: a second action or bonus action is refused, and not only noted.

    `in_full` goes on past the opening, to the first die or question.
    """
    trial = _Rehearsal(scene.fight, scene.rules, user=scene.user)
    trial.dice, trial.actor, trial.unindexed = _NoDice(), attempt.actor, {*scene.unindexed}
    try:
        with contextlib.suppress(_Rolling):
            manoeuvre.begin(trial, attempt)
            if in_full:
                drain(trial)
    except Refusal as refusal:
        return Rehearsed(str(refusal))
    except _NobodyNamed:
        return Rehearsed("It needs a target.", needs_target=True)
    actor = scene[attempt.actor]

    def spends(what: str) -> bool:
        return trial.since_its_turn(actor, what) > scene.since_its_turn(actor, what)

    parts = [*filter(spends, (scene.rules.action_name, "bonus action"))]
    if spent := next((part for part in parts if not pools.has_left(scene, actor, part)), None):
        return Rehearsed(f"{actor} has already used its {spent} this turn.")
    return Rehearsed(takes="attack" if spends("attacks") else next(iter(parts), ""))
