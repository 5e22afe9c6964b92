"""Shoving, which the 2024 rules decide by the target's saving throw."""

from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.rules.fifth.revised.unarmed import ask_save, resist
from bot.rules.fifth.shove import Shove, begin_shove, shove_result


@manoeuvre("shove", "5e-2024", has_odds=True)
def shove(scene: Scene, attempt: Shove) -> None:
    """In place of one attack, make a target in reach and at most one size larger than you choose a Strength or
    Dexterity save, against 8 + your Strength modifier + your proficiency bonus.

    If it fails you knock it prone, push it 5 ft away, or move it 5 ft aside to another space that you can still
    reach. Shoving aside, the default, is harder: the target saves with advantage.
    """
    begin_shove(scene, attempt, handicap="which it resists with advantage")
    ask_save(scene, attempt, _resist_shove)


@stage("5e-2024.shove.save")
def _resist_shove(scene: Scene, attempt: Shove) -> None:
    scene.record(scene[attempt.actor], "attack")
    against = "prone" if attempt.how == "prone" else "pushed"
    resist(scene, attempt, against, shove_result, helped_by="shoved aside" if attempt.how == "aside" else "")
