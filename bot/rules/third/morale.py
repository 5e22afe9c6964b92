"""Morale, which 3.5 lacks, borrowed from 5e."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.rules.common.morale import MoraleSave, save_or_be_turned


@manoeuvre("morale", "3.5", has_odds=True, by_gm=True)
def morale(scene: Scene, attempt: MoraleSave) -> None:
    """A house rule, since 3.5 has no morale. Each foe makes a Will save against DC 12 for a party of average level 1
    to 4, and 1 more for every four levels after, up to 16. With group, one die serves all. Those immune to fear do not
    roll.

    One that fails is turned for 10 rounds or until it takes damage: it must flee, keep 30 ft away, and cannot attack.
    """
    scene.note("House rule: 3.5 has no morale, so this is the 5e procedure with a Will save.")
    save_or_be_turned(scene, attempt, "will", "Will")
