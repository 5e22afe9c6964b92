"""Grappling a foe, and breaking a grapple."""

from msgspec.structs import replace

from bot.engine.endings import end_and_tell
from bot.engine.features import incapacity, is_immune
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import Run, fire
from bot.errors import Refusal
from bot.model.abilities import Apply
from bot.model.creature import Condition
from bot.rules.common.acting import natural_reach, opponents, require_attack, require_reach
from bot.rules.common.steps_effects import give
from bot.rules.fifth.contest import ask_skill, better_skill, contest, sizes_of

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
    fire(scene, "contests", actor, target.id)
    grip = attempt.aided(scene.rules.check(scene, actor, "athletics", target))
    twist = scene.rules.check(scene, target, attempt.answer, actor, AGAINST_A_GRAPPLE)
    scene.step(f"Athletics against {twist.label}")
    if cause := incapacity(scene, target):
        scene.say(f"{target} is {cause}, and cannot resist.")
        seize(scene, attempt)
    else:
        contest(scene, attempt, grip, twist, _result)


@stage("5e.grapple.result")
def _result(scene: Scene, attempt: Attempt) -> None:
    if attempt.hits:
        seize(scene, attempt)
    else:
        scene.finish(False, f"{scene[attempt.target]} twists free.")


def seize(scene: Scene, attempt: Attempt, escape: int = 0) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if is_immune(scene, target, "grappled"):
        scene.finish(False, f"{target} is immune to being grappled.")
    else:
        give(scene, Run(actor=actor.id), Apply("grappled", held=True, escape=escape), target, None)
        scene.finish(True, f"{actor} holds {target}, who can try /use escape.")


def escape_by_contest(scene: Scene, run: Run, hold: Condition) -> None:
    held, holder = scene[run.actor], scene.fight.creatures.get(hold.source)
    attempt = replace(run, condition=hold.bare)
    if holder:
        twist = run.aided(scene.rules.check(scene, held, better_skill(scene, held), holder, AGAINST_A_GRAPPLE))
        twist.label = scene.fight.number(held, twist.label, "Athletics or Acrobatics")
        scene.step(f"{twist.label} against Athletics")
        contest(scene, attempt, twist, scene.rules.check(scene, holder, "athletics", held), _escape_result)
    else:
        scene.then(_escape_result, replace(attempt, hits=1))


@stage("5e.escape.result")
def _escape_result(scene: Scene, run: Run) -> None:
    held = scene[run.actor]
    if run.hits and run.condition:
        end_and_tell(scene, held, [run.condition])
        scene.finish(True, f"{held} breaks free.")
    else:
        scene.finish(False, f"{held} is still held.")
