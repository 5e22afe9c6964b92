"""Grappling a foe, and breaking a grapple."""

from bot.engine.endings import end_and_tell
from bot.engine.features import is_immune
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Apply
from bot.model.creature import Condition
from bot.rules.common.acting import natural_reach, opponents, require_attack, require_reach
from bot.rules.common.steps_effects import give
from bot.rules.fifth.contest import ask_skill, better_skill, sizes_of, wins

AGAINST_A_GRAPPLE = Facts(tags=("grappled",))


@manoeuvre("grapple", "5e", has_odds=True)
def grapple(scene: Scene, attempt: Attempt) -> None:
    """In place of one attack, pit your Athletics against the choice of Athletics or Acrobatics of a target in reach
    and at most one size larger than you.

    A win leaves it grappled, with no speed, until it escapes, you let go or cannot act, or you are parted. To escape
    with /use, it pits its better skill against your Athletics.
    """
    begin_grapple(scene, attempt)
    ask_skill(scene, attempt, then=_contest)


def begin_grapple(scene: Scene, attempt: Attempt) -> None:
    actor, target = opponents(scene, attempt, "tries to grapple")
    require_attack(scene, actor, target)
    if target.has_from("grappled", actor):
        raise Refusal(f"{actor} is already grappling {target}.")
    if target.sizes_above(actor) > 1:
        scene.forbid(f"A grapple holds a target at most one size larger: {sizes_of(target, actor)}.")
    require_reach(scene, actor, target, natural_reach(actor))
    spend_attack(scene, actor)
    scene.record(actor, "attack")
    scene.step("The attempt", f"In place of one attack: seize {target}.")


@stage("5e.grapple.contest")
def _contest(scene: Scene, attempt: Attempt) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    grip = attempt.aided(scene.rules.check(scene, actor, "athletics", target))
    twist = scene.rules.check(scene, target, attempt.answer, actor, AGAINST_A_GRAPPLE)
    scene.step(f"Athletics against {twist.label}")
    if cause := scene.rules.incapacity(target):
        scene.say(f"{target} is {cause}, and cannot resist.")
    if cause or wins(scene, grip, twist):
        seize(scene, attempt)
    else:
        scene.finish(False, f"{target} twists free.")


def seize(scene: Scene, attempt: Attempt, escape: int = 0) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if is_immune(scene, target, "grappled"):
        scene.finish(False, f"{target} is immune to being grappled.")
    else:
        give(scene, Run(actor=actor.id), Apply("grappled", held=True, escape=escape), target, None)
        scene.finish(True, f"{actor} holds {target}, who can try /use escape.")


def escape_by_contest(scene: Scene, run: Run, hold: Condition) -> None:
    held, holder = scene[run.actor], scene.fight.creatures.get(hold.source)
    if holder:
        twist = run.aided(scene.rules.check(scene, held, better_skill(scene, held), holder, AGAINST_A_GRAPPLE))
        twist.label = scene.fight.number(held, twist.label, "Athletics or Acrobatics")
        scene.step(f"{twist.label} against Athletics")
        if not wins(scene, twist, scene.rules.check(scene, holder, "athletics", held)):
            scene.finish(False, f"{held} is still held.")
            return
    end_and_tell(scene, held, [hold])
    scene.finish(True, f"{held} breaks free.")
