"""Foes who may break and run."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.rules.common.morale import MoraleSave, save_or_be_turned


@manoeuvre("morale", "5e", has_odds=True, by_gm=True)
def morale(scene: Scene, attempt: MoraleSave) -> None:
    """Each foe makes a Wisdom save against 10 plus the proficiency bonus of the party's average level (halves round
    up). With group, one die serves all and each adds its own bonus. Those immune to fear do not roll.

    One that fails is turned for 10 rounds or until it takes damage: it must flee, cannot come within 30 ft, takes no
    reactions, and uses its action only to dash, escape or, when cornered, dodge.

    When a foe first drops to half its hit points, or a leader falls, the GM is offered a check. It is never automatic.
    """
    save_or_be_turned(scene, attempt, "wis save", "Wisdom")
