"""What any creature can do with /use."""

from bot.engine.scene import Scene
from bot.engine.situation import Facts, Situation, predicate
from bot.engine.triggers import Run
from bot.model.abilities import Action, Call, End
from bot.model.creature import Condition, Creature
from bot.model.terms import FREE, SELF
from bot.rules.common.moving import budget, dragging
from bot.rules.common.saving import Saving, roll_save
from bot.rules.common.steps import procedure

DASH = Action("Dash", (Call("dash", who="user"),), aim=SELF)
DISENGAGE = Action("Disengage", (Call("disengage", who="user"),), aim=SELF)
STAND_UP = Action(
    "Stand up", (Call("stand up", who="user"),), FREE, SELF, when=("has:prone", "has the movement to stand")
)
ESCAPE = Action("Escape", (Call("escape"),), aim=SELF, when=("is held",))
LET_GO = Action("Let go", (Call("let go"),), FREE, SELF, when=("holding",))
EVERYONES = (DASH, DISENGAGE, STAND_UP, ESCAPE, LET_GO)


@procedure("dash")
def dash(scene: Scene, run: Run, _call: Call) -> None:
    """Adds its speed to what it can move this turn."""
    user = scene[run.actor]
    budget.use(scene, scene.fight.steed(user), budget.DASH)
    scene.say(f"{user} can move its speed again this turn. {budget.what_is_left(scene, user)}".rstrip())


@procedure("disengage")
def disengage(scene: Scene, run: Run, _call: Call) -> None:
    """Moves without provoking this turn."""
    budget.use(scene, scene.fight.steed(scene[run.actor]), budget.DISENGAGE)
    scene.say(f"{scene[run.actor]} moves carefully for the rest of this turn.")


def _holds_on(creature: Creature) -> list[Condition]:
    return [c for c in creature.conditions if c.escape or (c.name == "grappled" and c.source)]


@predicate("is held")
def is_held(situation: Situation) -> bool:
    """Something holds it that it can try to break."""
    return bool(_holds_on(situation.user))


@procedure("escape")
def escape(scene: Scene, run: Run, _call: Call) -> None:
    """Tries to break free, with its better skill."""
    user = scene[run.actor]
    if not (holds := _holds_on(user)):
        return
    hold = next((condition for condition in holds if condition.source in run.targets), holds[0])
    holder = scene.fight.creatures.get(hold.source)
    if not hold.escape:
        scene.rules.escape_grapple(scene, run, hold)
        return
    dc = f", DC {hold.escape}"
    scene.step(f"Breaking free{scene.fight.number(holder, dc) if holder else dc}")
    saving = Saving(
        actor=user.id,
        edge=run.edge,
        bonus=run.bonus,
        ability="|".join(key.removesuffix(" check") for key in hold.escape_by or scene.rules.escape_checks),
        dc=hold.escape,
        forced_by=hold.source,
        facts=Facts(tags=("escape", hold.name)),
        run=Run(actor=user.id, condition=hold.bare),
        passed=(End(),),
        closing=(f"{user} is still held.", f"{user} breaks free."),
    )
    roll_save(scene, saving)


@procedure("let go")
def release(scene: Scene, run: Run, _call: Call) -> None:
    """Lets go of what it holds."""
    user = scene[run.actor]
    held = [c.source for c in user.conditions if c.name == "holding" and c.source in scene.fight.creatures]
    for key in [key for key in held if key in run.targets] or held:
        scene.say(f"{user} lets go of {scene[key]}.")
        dragging.release(scene, user, scene[key])
