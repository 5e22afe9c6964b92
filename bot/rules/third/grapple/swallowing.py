"""Being swallowed whole, and getting out again."""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.endings import lift
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.stages import recast
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.rules.common.steps import procedure
from bot.rules.common.weapons import attack_named
from bot.rules.third.attack import NO_ATTACK_ROLL, plain_damage, qualities_of
from bot.rules.third.conditions import changes_for
from bot.rules.third.grapple import holds
from bot.rules.third.grapple.deeds import Grapple, escape_check, squeeze

SWALLOWED, CUTTING = "swallowed", "cutting free"


def _morsels(scene: Scene, user: Creature, sizes: int) -> list[Creature]:
    return [c for c in holds.locked_with(scene, user) if holds.is_holder(user, c) and c.sizes_above(user) <= sizes]


@predicate("holds one larger by at most")
def _holds_a_morsel(now: Situation, sizes: int) -> bool:
    """It holds a creature whose size, less its own, is at most {}."""
    return bool(_morsels(now.scene, now.user, sizes))


@procedure("swallow whole")
def _swallow(scene: Scene, run: Run, call: Call) -> None:
    """Makes a grapple check to swallow a creature that it holds, which takes bite damage."""
    user = scene[run.actor]
    held = _morsels(scene, user, int(call.given["sizes"]))
    for victim in ([c for c in held if c.id in run.targets] or held)[:1]:
        if not holds.overpowers(scene, run.aided(holds.grapple_check(scene, user)), victim):
            scene.finish(False, f"{victim} is still held in the jaws of {user}.")
            return
        holds.part(scene, user, victim)
        if bite := attack_named(user, "bite"):
            squeeze(scene, user, victim, bite)
        run_steps(scene, replace(run, steps=call.do, targets=(victim.id,), aimed=(), parent=None))
        scene.finish(True, f"{user} swallows {victim}, who can /use cut free, or escape back to the jaws.")


def _inside(scene: Scene, run: Run) -> tuple[Creature, Condition] | None:
    condition = scene[run.actor].condition(SWALLOWED)
    swallower = condition and scene.fight.creatures.get(condition.source)
    return (swallower, condition) if swallower and condition else None


@procedure("cut free")
def _cut_free(scene: Scene, run: Run, call: Call) -> None:
    """Attacks AC {ac} with a light slashing or piercing weapon, and is out once it has dealt {damage} damage."""
    user = scene[run.actor]
    small = (a for a in user.attacks if {"light", "natural"} & {*a.properties} and a.damage and not user.dropped(a))
    blade = next((a for a in small if {a.damage[0].type, *qualities_of(user, a)} & {"slashing", "piercing"}), None)
    if not (blade and (inside := _inside(scene, run))):
        scene.finish(False, f"{user} has no light slashing or piercing weapon to cut with.")
        return
    (swallower, condition), ac = inside, int(call.given["ac"])
    check = run.aided(Check(user, blade.name, blade.bonus, changes_for(scene, user, "attack", "str")))
    if not scene.test(lambda rolled: scene.rules.save_holds(rolled.natural, rolled.total, ac), check):
        scene.finish(False, "The blade finds no purchase.")
        return
    harm = plain_damage(scene, user, swallower, blade, NO_ATTACK_ROLL)[0]
    scene.say(f"It cuts for {strong(harm.amount)}{scene.fight.number(user, f': {harm.dice}')}")
    if harm.amount + user.level_of(CUTTING) < int(call.given["damage"]):
        inflict(scene, user, Condition(CUTTING, level=harm.amount, parent=condition.parent))
        scene.finish(True, f"The hole is not yet wide enough for {user}.")
        return
    lift(scene, user, SWALLOWED, CUTTING)
    scene.finish(True, f"{user} cuts its way out of {swallower}.")


@procedure("climb out")
def _climb_out(scene: Scene, run: Run, _call: Call) -> None:
    """Makes an opposed grapple check to get back to the jaws."""
    if not (inside := _inside(scene, run)):
        return
    user, (swallower, _) = scene[run.actor], inside
    if not holds.overpowers(scene, escape_check(scene, recast(run, Grapple)), swallower):
        scene.finish(False, f"{user} is still inside {swallower}.")
        return
    lift(scene, user, SWALLOWED, CUTTING)
    holds.bind(scene, swallower, user, "bite" if attack_named(swallower, "bite") else "")
    scene.finish(True, f"{user} is back in the jaws of {swallower}, and grappling it.")
