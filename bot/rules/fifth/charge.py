"""The standard charge and the reckless one."""

from msgspec.structs import replace

from bot.engine.modifiers import hobbles, speed_of
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import manoeuvre, stage
from bot.grid.ground import Hindrance, Route
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.charge import Charge, arrive, find_route, ground_of, run_up
from bot.rules.common.reactions import offer_reactions, openings
from bot.rules.common.strike import Blow, blow_of
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import choose_attack
from bot.rules.fifth.conditions import require_nerve
from bot.rules.fifth.opportunity import AT_THE_RECKLESS, OPPORTUNITY, with_momentum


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

    Either ends in the closest space from which the weapon reaches. A rider uses the mount's speed.
    """
    actor, target = opponents(scene, attempt, "charges")
    require_attack(scene, actor, target)
    steed = require_mobile(scene, actor)
    require_nerve(scene, actor, target)
    weapon = choose_attack(scene, actor, attempt.attack, melee=True)
    is_reckless = scene.fight.setup.charge == "reckless"
    route = (_reckless_run if is_reckless else _standard_run)(scene, attempt, steed, weapon)
    spend_attack(scene, actor)
    passed = ground_of(scene, attempt).passed(actor, route.squares)
    chances = openings(scene, attempt, (AT_THE_RECKLESS if is_reckless else OPPORTUNITY).key, attempt.passing, passed)
    attempt = replace(attempt, attack=weapon.name, squares=route.squares)
    offer_reactions(scene, attempt, chances, then=_reckless_attack if is_reckless else _standard_attack)


def _standard_run(scene: Scene, attempt: Charge, steed: Creature, weapon: Attack) -> Route:
    actor = scene[attempt.actor]
    for mover in (steed, actor):
        if slowed := hobbles(scene, mover):
            scene.forbid(f"A charge needs full speed, and the movement of {mover} is reduced: {slowed}.")
    route = find_route(scene, attempt, weapon.reach, lambda hindrance: hindrance.path == "unseen", needs_sight=False)
    run_up(scene, attempt, route, 20, 2 * speed_of(scene, steed))
    scene.record(actor, "charge")
    return route


def _reckless_run(scene: Scene, attempt: Charge, steed: Creature, weapon: Attack) -> Route:
    actor, speed = scene[attempt.actor], speed_of(scene, steed)

    def allows(hindrance: Hindrance) -> bool:
        if hindrance.path == "difficult":
            return steed.ignores_ground
        if hindrance.path == "unseen":
            return "blindsight" in actor.traits or "tremorsense" in actor.traits
        return hindrance.path == "through-helpless"

    if scene.since_its_turn(steed, "feet"):
        scene.forbid(f"All of a reckless charger's movement must be one straight line, and {steed} has already moved.")
    route = find_route(scene, attempt, weapon.reach, allows, needs_sight=True)
    run_up(scene, attempt, route, 10, 2 * speed)
    if route.squares:
        scene.record(steed, "feet", max(0, (route.distance or 0) - speed))
    return route


def _blow(attempt: Charge, weapon: Attack) -> Blow:
    return replace(
        blow_of(attempt, weapon), facts=Facts(gap=weapon.reach, ran=attempt.distance or 0, tags=("charging",))
    )


@stage("5e.charge.standard")
def _standard_attack(scene: Scene, attempt: Charge) -> None:
    if weapon := arrive(scene, attempt):
        scene.step("The attack")
        blow = replace(_blow(attempt, weapon), advantages=("charge",))
        strike_all(scene, [blow], closing=[f"{scene[attempt.actor]} can neither move nor attack again this turn."])


@stage("5e.charge.reckless")
def _reckless_attack(scene: Scene, attempt: Charge) -> None:
    if weapon := arrive(scene, attempt):
        scene.step("The attack")
        blow = _blow(attempt, weapon)
        if scene.this_round(scene[attempt.actor], "attack"):
            scene.say("This is not its first attack of the round, so the charge adds nothing.")
        else:
            blow = with_momentum(blow, "charge")
        strike_all(scene, [blow], closing=["Any further attacks gain nothing from the charge."])
