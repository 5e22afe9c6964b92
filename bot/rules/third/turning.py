"""Turning undead."""

from msgspec.structs import replace

from bot.engine.modifiers import modifiers_for
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.rules.common.harm import report
from bot.rules.common.steps import living_targets, procedure
from bot.rules.third.conditions import changes_for


def _hit_dice(scene: Scene, undead: Creature) -> int:
    return max(1, undead.level) + sum(each.amount for each in modifiers_for(scene, undead, ("turn resistance",)))


@procedure("turn undead")
def _turn_undead(scene: Scene, run: Run, call: Call) -> None:
    """Turns the nearest undead as a cleric of level {level}, and destroys those with up to half as many Hit Dice."""
    cleric, level = scene[run.actor], int(call.given["level"])
    check = scene.roll(run.aided(scene.rules.check(scene, cleric, "cha"))).total
    strongest = level + max(-4, min(4, (check - 10) // 3))
    charisma = cleric.modifier("cha") + sum(amount for amount, _ in changes_for(scene, cleric, "cha"))
    roll = scene.dice.roll(f"2d6{level + charisma:+}")
    left, turned = roll.total, []
    figures = f"Up to {strong(left)} Hit Dice in all [{roll.text}], and none with more than {strongest}."
    scene.say(scene.fight.number(cleric, figures))
    standing = (undead for undead in living_targets(scene, run) if not undead.has("turned"))
    for undead in sorted(standing, key=lambda each: ground_under(scene, cleric, each).gap(cleric, each) or 0):
        dice = _hit_dice(scene, undead)
        if dice > min(left, strongest):
            scene.tell(undead, f"{undead} is not turned.")
            continue
        left -= dice
        if 2 * dice > level:
            turned.append(undead.id)
        else:
            scene.rules.slay(scene, undead)
            scene.tell(undead, f"{undead} is {strong('destroyed')}.")
            report(scene, undead)
    if turned:
        run_steps(scene, replace(run, steps=call.do, targets=tuple(turned), aimed=()))
