"""Contests, and the target's choice of skill that several of them begin with."""

from bot.engine.checks import Check
from bot.engine.scene import Scene
from bot.engine.stages import M, Stage
from bot.model.creature import Creature


def wins(scene: Scene, starter: Check, opponent: Check) -> bool:
    scene.say("The higher total wins; on a tie the attempt fails.")
    return scene.test(lambda mine, theirs: bool(mine.total > theirs.total), starter, opponent)


def sizes_of(one: Creature, other: Creature) -> str:
    return f"{one} is {one.size} and {other} is {other.size}"


def better_skill(scene: Scene, creature: Creature) -> str:
    return max(("athletics", "acrobatics"), key=lambda skill: scene.rules.check(scene, creature, skill).modifier)


def ask_skill(scene: Scene, attempt: M, then: Stage[M]) -> None:
    target = scene[attempt.target]
    choices = {skill: skill.capitalize() for skill in ("athletics", "acrobatics")}
    if not scene.fight.is_secret(target):
        choices = {key: f"{name} ({scene.rules.check(scene, target, key).modifier:+})" for key, name in choices.items()}
    scene.ask(then, attempt, target.id, "skill", f"How does {target} resist?", choices, better_skill(scene, target))
