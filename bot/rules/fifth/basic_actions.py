"""What any creature can do with /use in 5e, beyond what it can in every ruleset."""

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.model.abilities import Action, Apply, Call, Feature, If
from bot.model.terms import SELF, Aim, Lasting, Modifier
from bot.rules.common.basic_actions import EVERYONES
from bot.rules.common.saving import Saving, roll_save
from bot.rules.common.steps import procedure
from bot.rules.fifth.areas import ENTER_AREA, LEAVE_AREA

_UNTIL_ITS_TURN = Lasting(until="start", whose="user")
_HELPED = Feature(
    "helped",
    "advantage on its next attack or check",
    (Modifier(("attack", "check"), edge="advantage", once=True),),
)
_DISTRACTED = Feature(
    "distracted",
    "the next attack on it has advantage",
    (Modifier(("attacked",), edge="advantage", once=True, when=("target is foe", "not target is source")),),
)
_HELP = If(
    ("target is foe",),
    (Apply("distracted", _DISTRACTED, _UNTIL_ITS_TURN),),
    (Apply("helped", _HELPED, _UNTIL_ITS_TURN),),
)

BASIC_ACTIONS = (
    *EVERYONES,
    Action("Dodge", (Apply("dodging", lasts=_UNTIL_ITS_TURN, who="user"),), aim=SELF),
    Action("Help", (_HELP,), aim=Aim(when=("not target is self",))),
    Action("Hide", (Call("hide", who="user"),), aim=SELF),
    ENTER_AREA,
    LEAVE_AREA,
)


@procedure("hide")
def hide(scene: Scene, run: Run, _call: Call) -> None:
    """Hides, if its Stealth meets the best passive Perception among its foes."""
    user = scene[run.actor]
    foes = [c for c in scene.fight if c.side != user.side and not (c.down or c.hidden)]
    sharpest = max(foes, key=lambda foe: foe.bonuses.get("perception", foe.modifier("wis")), default=None)
    watch = sharpest and scene.rules.check(scene, sharpest, "perception")
    dc = 10 + watch.modifier + 5 * watch.edge if watch else 0
    scene.step("Stealth against passive Perception", "Whether there is anything to hide behind is the GM's call.")
    sneak(scene, run, dc, Apply("hiding"), f"{user} slips out of sight.")


def sneak(scene: Scene, run: Run, dc: int, hiding: Apply, success: str) -> None:
    closing, plain = (f"{scene[run.actor]} is noticed.", success), Run(actor=run.actor, name=run.name)
    check = Saving(actor=run.actor, ability="stealth", dc=dc, edge=run.edge, bonus=run.bonus, closing=closing)
    roll_save(scene, replace(check, run=plain, passed=(hiding,)))
