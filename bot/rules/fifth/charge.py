"""The standard charge and the reckless one."""

from msgspec.structs import replace

from bot.engine.modifiers import hobbles, speed_of
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.sight import has_sense
from bot.engine.stages import manoeuvre
from bot.grid.ground import Hindrance
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.charge import Charge, arrive, chances_on, charging_weapon, find_route, own_run_up, run, run_up
from bot.rules.common.moving import budget
from bot.rules.common.moving.walk import after_walk
from bot.rules.common.volley import strike_all
from bot.rules.fifth.conditions import require_nerve
from bot.rules.fifth.opportunity import AT_THE_RECKLESS, OPPORTUNITY, with_momentum

LEAST = 20  # feet, for a standard charge


@manoeuvre("charge", "5e", has_odds=True)
def charge(scene: Scene, attempt: Charge) -> None:
    """Standard: run from 20 ft to twice your speed in a straight, clear line, and make one melee attack with
    advantage. After it you neither move nor attack again that turn. Foes whose reach you leave get an opportunity
    attack first. Being prone, grappled, restrained or slowed forbids it.

    Reckless, an encounter setting: run from 10 ft to twice your speed. Your first attack of the round has advantage,
    and more attacks may follow. Each foe's opportunity attack has advantage too. A spear, pike, lance, trident or
    javelin doubles the whole damage of those attacks, yours and theirs, even if disadvantage cancels the advantage.
    You may cross the helpless, and difficult ground only by flying or ignoring it. You must see the target or have
    blindsight or tremorsense; the GM can use force for keen hearing or smell.

    Either ends in the closest space from which the weapon reaches. A rider uses the mount's speed. A monster's
    own Charge or Pounce joins in; over a distance that is enough only for that, it gains only that.
    """
    actor, target = opponents(scene, attempt, "charges")
    require_attack(scene, actor, target)
    steed = require_mobile(scene, actor)
    require_nerve(scene, actor, target)
    weapon = charging_weapon(scene, actor, attempt.attack)
    (_reckless_run if scene.fight.setup.charge == "reckless" else _standard_run)(scene, attempt, steed, weapon)
    spend_attack(scene, actor)


def _standard_run(scene: Scene, attempt: Charge, steed: Creature, weapon: Attack) -> None:
    actor, speed = scene[attempt.actor], speed_of(scene, steed)
    route = find_route(scene, attempt, weapon.reach, lambda hindrance: hindrance.path == "unseen", needs_sight=False)
    chances = chances_on(scene, attempt, route, OPPORTUNITY.key)
    is_short = route.distance is not None and route.distance < LEAST
    if is_short and (own := own_run_up(scene, actor, weapon)) is not None:
        run_up(scene, attempt, route, min(own, LEAST), speed)
        run(scene, attempt, route, weapon, chances, _short_attack, credit=0)
        return
    for mover in (steed, actor) if actor.mount else (actor,):
        if slowed := hobbles(scene, mover) or mover.has("prone"):
            scene.forbid(f"A charge needs full speed, and the movement of {mover} is reduced: {slowed}.")
    run_up(scene, attempt, route, LEAST, 2 * speed)
    scene.record(actor, "charge")
    run(scene, attempt, route, weapon, chances, _standard_attack, credit=0)
    budget.use(scene, steed, budget.SPENT, speed)  # so that a mount has none left for another turn this round


def _reckless_run(scene: Scene, attempt: Charge, steed: Creature, weapon: Attack) -> None:
    actor, speed = scene[attempt.actor], speed_of(scene, steed)

    def allows(hindrance: Hindrance) -> bool:
        if hindrance.path == "difficult":
            return steed.ignores_ground
        if hindrance.path == "unseen":
            return any(has_sense(scene, actor, sense, scene[attempt.target]) for sense in ("blindsight", "tremorsense"))
        return hindrance.path == "through-helpless"

    if budget.used(scene, steed, budget.MOVED):
        scene.forbid(f"All of a reckless charger's movement must be one straight line, and {steed} has already moved.")
    route = find_route(scene, attempt, weapon.reach, allows, needs_sight=True)
    run_up(scene, attempt, route, 10, speed if steed.has("prone") else 2 * speed)
    chances = chances_on(scene, attempt, route, AT_THE_RECKLESS.key)
    run(scene, attempt, route, weapon, chances, _reckless_attack, credit=speed)


@after_walk("5e.charge.short")
def _short_attack(scene: Scene, attempt: Charge) -> None:
    if blow := arrive(scene, attempt):
        scene.step("The attack", f"The run is under {LEAST} ft, so it gives no advantage.")
        strike_all(scene, [blow], closing=[budget.what_is_left(scene, scene[attempt.actor])])


@after_walk("5e.charge.standard")
def _standard_attack(scene: Scene, attempt: Charge) -> None:
    if blow := arrive(scene, attempt):
        scene.step("The attack")
        after = f"{scene[attempt.actor]} can neither move nor attack again this turn."
        strike_all(scene, [replace(blow, advantages=("charge",))], closing=[after])


@after_walk("5e.charge.reckless")
def _reckless_attack(scene: Scene, attempt: Charge) -> None:
    if blow := arrive(scene, attempt):
        actor = scene[attempt.actor]
        scene.step("The attack")
        if scene.this_round(actor, "attack"):
            scene.say("This is not its first attack of the round, so the charge adds nothing.")
        else:
            blow = with_momentum(blow, "charge")
        after = "Any further attacks gain nothing from the charge."
        strike_all(scene, [blow], closing=[after, budget.what_is_left(scene, actor)])
