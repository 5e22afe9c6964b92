"""The charge."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.modifiers import speed_of
from bot.engine.placing import board_of
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.stages import Stage, manoeuvre
from bot.grid.ground import Hindrance, Route
from bot.model.battlemap import FEET, square
from bot.model.creature import Condition, Creature, Ending
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.charge import (
    C,
    Charge,
    arrive,
    chances_on,
    charging_weapon,
    find_route,
    require_unmoved,
    run,
    run_up,
)
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import Chance
from bot.rules.common.moving.walk import after_walk
from bot.rules.common.ready import readied
from bot.rules.common.strike import Blow
from bot.rules.common.volley import strike_all
from bot.rules.third.full_attack import one_action, pounce
from bot.rules.third.opportunity import AT_A_CHARGER
from bot.rules.third.ready import SET_WEAPON


@manoeuvre("charge", "3.5", has_odds=True)
def charge(scene: Scene, attempt: Charge) -> None:
    """Run from 10 ft to twice your speed, in a straight, clear line, at a foe you can see, and make one melee attack at
    +2. Your AC is 2 worse from the start of the run until your next turn. You cannot charge after moving, or while
    fatigued, exhausted, entangled, prone or disabled; staggered or slowed, you run only up to your speed.

    Foes whose threatened squares you leave get attacks of opportunity. A target that has set a spear, longspear,
    trident or halberd strikes first, for double damage, as you come within its reach.

    A rider uses the mount's speed. From a mount a lance deals double; Spirited Charge doubles any weapon, and triples
    a lance.
    """
    actor, target = opponents(scene, attempt, "charges")
    require_attack(scene, actor, target)
    rush(scene, attempt, _attack)
    spend_attack(scene, actor)


def rush(scene: Scene, attempt: C, then: Stage[C], *, is_armed: bool = True) -> None:
    """The run, to within reach of its weapon or, for a bull rush, to the target's side."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    steed = require_mobile(scene, actor)
    if unfit := steed.has("fatigued", "exhausted", "entangled", "prone", "disabled") or actor.has("disabled"):
        scene.forbid(f"{steed if steed.has(unfit) else actor} is {unfit}, and cannot charge.")
    require_unmoved(scene, actor, steed)
    weapon = charging_weapon(scene, actor, attempt.attack) if is_armed else None

    def allows(hindrance: Hindrance) -> bool:
        return hindrance.path == "through-helpless" or (hindrance.path == "difficult" and steed.flies)

    route = find_route(scene, attempt, weapon.reach if weapon else FEET, allows, needs_sight=True)
    extra = 0 if one_action(scene, steed) else speed_of(scene, steed)
    run_up(scene, attempt, route, 10, speed_of(scene, steed) + extra)
    _drop_guard(scene, actor, steed)
    chances = chances_on(scene, attempt, route, AT_A_CHARGER.key)
    if actor.mount and "ride-by attack" in actor.traits:
        chances = [chance for chance in chances if chance.foe != target.id or chance.is_named]
    braced = Chance(target.id, SET_WEAPON.key, _onto_the_point(scene, actor, target, route))
    in_order = [braced, *chances] if braced.step else [*chances, braced]
    run(scene, attempt, route, weapon, in_order, then, credit=extra)
    if not (actor.mount and "ride-by attack" in actor.traits):
        budget.use(scene, steed, budget.SPENT, speed_of(scene, steed))


def _onto_the_point(scene: Scene, actor: Creature, target: Creature, route: Route) -> int:
    """The step on which the charger first comes within reach of the target's set weapon."""
    weapon, board = readied(target, "set"), board_of(scene)
    reaches = (weapon and board.within(weapon.reach, square(at), board.space(actor)[1], target) for at in route.squares)
    return next((step for step, is_reached in enumerate(reaches) if is_reached), 0)


def _drop_guard(scene: Scene, actor: Creature, steed: Creature) -> None:
    scene.record(actor, "charge")
    scene.record(steed, "charge")
    if not scene.fight.clock.round:
        scene.say(f"The AC of {actor} is 2 worse during the charge.")
        return
    for charger in [c for c in scene.fight if steed.id in (c.id, c.mount)]:
        inflict(scene, charger, Condition("charging", ends=Ending("start", actor.id, 1)))
    scene.say(f"The AC of {actor} is 2 worse until its next turn.")


@after_walk("3.5.charge.attack")
def _attack(scene: Scene, attempt: Charge) -> None:
    if blow := arrive(scene, attempt):
        actor = scene[attempt.actor]
        scene.step("The attack")
        if actor.mount:
            scene.say("Higher ground is the GM's call, and is added only by the bonus option.")
        blow = _from_the_saddle(actor, replace(blow, modifiers=((2, "charge"),)))
        strike_all(scene, [replace(blow, attack=each) for each in pounce(scene, actor)] or [blow], closing=())


def _from_the_saddle(rider: Creature, blow: Blow) -> Blow:
    doublings = {"a lance": "lance" in blow.attack.properties, "Spirited Charge": "spirited charge" in rider.traits}
    causes = [cause for cause, applies in doublings.items() if applies and rider.mount]
    return replace(blow, multiplier=1 + len(causes), multiplied_by=" and ".join(causes))
