"""Getting up from the ground."""

from bot.engine.endings import lift
from bot.engine.features import has_trait
from bot.engine.modifiers import speed_of
from bot.engine.placing import board_of
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run
from bot.grid.threats import foes_of
from bot.model.abilities import Call
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import Chance
from bot.rules.common.moving.walk import Moving, Walk, after_walk, set_out
from bot.rules.common.steps import procedure

AT_ONE_RISING = "standing up"  # the reaction, where standing takes a move action


@predicate("has the movement to stand")
def can_stand(situation: Situation) -> bool:
    """It has the movement left to stand up."""
    scene, user = situation.scene, situation.user
    speed = speed_of(scene, user)
    is_too_late = scene.rules.standing_takes == "half its speed" and budget.feet_left(scene, user) < speed // 2
    return speed > 0 and not (is_too_late or has_trait(scene, user, "cannot stand"))


@procedure("stand up")
def stand_up(scene: Scene, run: Run, _call: Call) -> None:
    """Stands up."""
    user, walk = scene[run.actor], Walk()
    if scene.rules.standing_takes == "a move action" and user.at and not user.hidden:
        chances = tuple(Chance(foe.id, AT_ONE_RISING) for foe in foes_of(board_of(scene), user))
        walk = Walk(squares=(user.at,), chances=chances)
    set_out(scene, Moving(actor=user.id, force=run.force), walk, then=_rise)


@after_walk("stand.rise")
def _rise(scene: Scene, attempt: Moving) -> None:
    user, takes = scene[attempt.actor], scene.rules.standing_takes
    speed = speed_of(scene, user)
    has_move = budget.feet_left(scene, user) >= speed or budget.used(scene, user, budget.STEPPED)
    if takes == "half its speed":
        budget.use(scene, user, budget.SPENT, speed // 2)
    elif takes == "a move action" and has_move:
        budget.use(scene, user, budget.SPENT, speed)
    else:
        spend(scene, user, scene.rules.action_name)
    lift(scene, user, "prone")
    scene.say(f"{user} stands up, which takes {takes}. {budget.what_is_left(scene, user)}".rstrip())
