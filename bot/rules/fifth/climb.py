"""Climbing onto a much larger foe, and coming off it."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.placing import get_aboard
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.ties import unseat, why_not_carried
from bot.errors import Refusal
from bot.model.battlemap import FEET
from bot.model.creature import Condition
from bot.rules.common.acting import opponents, require_action, require_mobile, require_reach
from bot.rules.fifth.conditions import require_nerve
from bot.rules.fifth.contest import ask_skill, better_skill, contest, sizes_of

Skill = Literal["athletics", "acrobatics"]


class Climb(Attempt, frozen=True):
    skill: Skill | None = None


@manoeuvre("climb", "5e", has_odds=True)
def climb_on(scene: Scene, attempt: Climb) -> None:
    """As an action, pit your Athletics or Acrobatics (the better, unless you say) against the Acrobatics of a foe two
    or more sizes larger.

    A win leaves you clinging in its space: you move with it, its space is difficult terrain for you, and your attacks
    on it have advantage. Whether it can reach you is the GM's call. It can try /climb dislodge.
    """
    climber, foe = opponents(scene, attempt, "tries to climb")
    require_action(scene, climber)
    if climber.carrier:
        raise Refusal(f"{climber} is already on {scene[climber.carrier]}. Get off first.")
    if why_not_carried(scene, climber, foe):
        raise Refusal(f"{climber} is carrying {foe}, and cannot climb it.")
    require_mobile(scene, climber)
    require_nerve(scene, climber, foe)
    if foe.sizes_above(climber) < 2:
        scene.forbid(f"Only a foe two or more sizes larger can be climbed: {sizes_of(foe, climber)}.")
    require_reach(scene, climber, foe, FEET)
    spend(scene, climber, "action")
    grip = attempt.aided(scene.rules.check(scene, climber, attempt.skill or better_skill(scene, climber)))
    if not attempt.skill:
        grip.label = scene.fight.number(climber, grip.label, "Athletics or Acrobatics")
    scene.step(f"{grip.label} against Acrobatics")
    contest(scene, attempt, grip, scene.rules.check(scene, foe, "acrobatics"), _climb_result)


@stage("5e.climb.result")
def _climb_result(scene: Scene, attempt: Climb) -> None:
    climber, foe = scene[attempt.actor], scene[attempt.target]
    if not attempt.hits:
        scene.finish(False, f"{foe} twists away, and {climber} stays on the ground.")
        return
    inflict(scene, climber, Condition("clinging", source=foe.id))
    get_aboard(scene, scene[climber.id])
    scene.finish(
        True,
        f"{climber} is clinging to {foe}: carried wherever that foe goes, and attacking it with advantage.",
        f"Moving about up there is difficult terrain. Whether {foe} can reach the climber is the GM's call.",
    )


@manoeuvre("dislodge", "5e", has_odds=True)
def dislodge(scene: Scene, attempt: Climb) -> None:
    """As an action, a creature that has been climbed pits its Athletics against the climber's choice of Athletics or
    Acrobatics. A win throws the climber off, into the nearest free space.
    """
    foe, climber = opponents(scene, attempt, "tries to dislodge")
    if not climber.has_from("clinging", foe):
        raise Refusal(f"{climber} is not clinging to {foe}. The actor is who was climbed; the target is the climber.")
    if attempt.skill and not (scene.by_gm or climber.player == scene.user):
        raise Refusal(f"The skill is for {climber} to choose. Leave skill out, and it will be asked.")
    require_action(scene, foe)
    spend(scene, foe, "action")
    scene.step("The attempt", f"As an action: throw {climber} off by strength.")
    if attempt.skill:
        scene.then(_shake, replace(attempt, answer=attempt.skill))
    else:
        ask_skill(scene, attempt, then=_shake)


@stage("5e.dislodge.contest")
def _shake(scene: Scene, attempt: Climb) -> None:
    foe, climber = scene[attempt.actor], scene[attempt.target]
    grip = scene.rules.check(scene, climber, attempt.answer)
    scene.step(f"Athletics against {grip.label}")
    contest(scene, attempt, attempt.aided(scene.rules.check(scene, foe, "athletics")), grip, _shake_result)


@stage("5e.dislodge.result")
def _shake_result(scene: Scene, attempt: Climb) -> None:
    climber = scene[attempt.target]
    if attempt.hits:
        unseat(scene, climber)
        scene.finish(True, f"{climber} is thrown off{scene.fight.where(scene[climber.id])}, and is no longer clinging.")
    else:
        scene.finish(False, f"{climber} hangs on.")


@manoeuvre("climb off", "5e")
def climb_off(scene: Scene, attempt: Attempt) -> None:
    """A climber lets go with no roll, and lands in the nearest free space."""
    climber = scene[attempt.actor]
    if not climber.has("clinging"):
        raise Refusal(f"{climber} is not clinging to anything.")
    scene.card.title = f"{climber} climbs down"
    unseat(scene, climber)
    scene.finish(True, f"{climber} is back on the ground{scene.fight.where(scene[climber.id])}.")
