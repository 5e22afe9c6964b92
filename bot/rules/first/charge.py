"""The charge, step by step."""

import math

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.features import has_trait
from bot.engine.modifiers import speed_of
from bot.engine.placing import board_of, ground_under
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import Many, manoeuvre
from bot.errors import Refusal
from bot.grid.ground import Hindrance, Route
from bot.grid.threats import Melees
from bot.model.abilities import Attack
from bot.model.battlemap import FEET
from bot.model.creature import Condition, Creature, Ending
from bot.model.narration import plural
from bot.model.terms import MAX_NUMBER
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.attack import ROUTINE_WORDS
from bot.rules.common.charge import Charge, arrive, charging_weapon, find_route, require_unmoved, run, run_up
from bot.rules.common.moving.walk import after_walk
from bot.rules.common.strike import Blow
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import choose_attack
from bot.rules.first.charge_chances import ENGAGED_WITHIN, engaging, first_strikes, free_attacks, missiles
from bot.rules.first.reactions import melee_routine
from bot.rules.first.tables import dexterity_bonus
from bot.spelling import fold

REST_ROUNDS = 10
SEGMENTS = 10
LEAST_APART = 10


class LongCharge(Charge, frozen=True):
    facing: Many = ()
    thrown: bool = False
    ends_at: int | None = None
    outdoors: bool = False


@manoeuvre("charge", "1e", has_odds=True)
def charge(scene: Scene, attempt: LongCharge) -> None:
    """Once in 10 rounds, run at a foe you can see, over 10 ft off and out of melee range, up to twice your speed (2.5
    times for a quadruped outdoors). You may bend round a pillar, go down stairs, and cross an ally who is neither
    fighting nor casting. The overloaded, the slowed and the prone cannot charge, nor can one who has moved.

    1. Until the round ends you lose your Dexterity bonus to AC or, with none, are 1 worse.

    2. Foes you leave behind, or whose melee you pass within 10 ft, get a free attack at +4.

    3. Foes that declared a missile and can see you may shoot.

    4. The target and each foe facing you strike first if their weapon is longer or set. That is their attack for the
    round, unless they have multi-attack.

    5. You make one attack routine at +2, or none, and can neither move nor attack again that round.

    A thrown weapon at +2 can replace the routine; there is then no step 4 unless you end within 15 ft, where any foe
    not casting may engage you. A rider uses the mount's speed and spends only the mount's 10 rounds. A lance from a
    mount, and a set weapon, double the dice but not the bonus.
    """
    actor, target = opponents(scene, attempt, "charges")
    require_attack(scene, actor, target)
    steed = require_mobile(scene, actor)
    _require_fit(scene, steed)
    require_unmoved(scene, actor, steed)
    weapon = _weapon(scene, attempt)
    pace = int(speed_of(scene, steed) * (2.5 if attempt.outdoors and "quadruped" in steed.traits else 2))
    route = _route(scene, attempt, weapon, pace)
    _drop_guard(scene, actor, steed)
    chances = [*free_attacks(scene, attempt, route), *missiles(scene, actor, route)]
    if attempt.thrown:
        chances += engaging(scene, attempt, route, attempt.facing)
    else:
        chances += first_strikes(scene, attempt, route, attempt.facing, weapon or actor.weapon)
    run(scene, attempt, route, weapon, chances, _attack, credit=pace - speed_of(scene, steed))


def _require_fit(scene: Scene, steed: Creature) -> None:
    if unfit := steed.has("overloaded", "slowed", "prone") or has_trait(scene, steed, "overloaded"):
        scene.forbid(f"{steed} is {unfit}, and cannot charge.")
    if (last := steed.usage.get("charge")) and scene.fight.clock.round < last.round + REST_ROUNDS:
        scene.forbid(
            f"{steed} charged in round {last.round}, and can charge again from round {last.round + REST_ROUNDS}."
        )


def _weapon(scene: Scene, attempt: LongCharge) -> Attack | None:
    actor, typed = scene[attempt.actor], "" if fold(attempt.attack) in ROUTINE_WORDS else attempt.attack
    if attempt.ends_at is not None and not attempt.thrown:
        raise Refusal("ends_at is for a thrown charge. Add thrown:True, or leave it out.")
    if fold(typed) == "none":
        if attempt.thrown:
            raise Refusal("A thrown charge needs a weapon to throw. Leave out thrown, or attack:none.")
        return None
    if not attempt.thrown:
        return charging_weapon(scene, actor, typed)
    weapon = choose_attack(scene, actor, typed or next((a.name for a in actor.attacks if "thrown" in a.properties), ""))
    if "thrown" not in weapon.properties:
        scene.forbid(f"A thrown charge takes a weapon for throwing, and {weapon.name} is not one.")
    return weapon


def _route(scene: Scene, attempt: LongCharge, weapon: Attack | None, pace: int) -> Route:
    actor, target = scene[attempt.actor], scene[attempt.target]
    steed, ground = scene.fight.steed(actor), ground_under(scene, actor, target)

    def allows(hindrance: Hindrance) -> bool:
        if hindrance.path == "through-ally" and (ally := hindrance.creature):
            return not (ally.has("casting", "invisible") or any(Melees(board_of(scene), actor).rivals(ally)))
        return hindrance.path in ("bent", "downstairs", "through-ally", "through-helpless")

    reach = weapon.reach if weapon else FEET
    stand_off = attempt.ends_at
    if stand_off is None:  # out of harm's way, if there is room to run that far
        stand_off = min(ENGAGED_WITHIN + FEET, (ground.gap(actor, target) or MAX_NUMBER) - FEET)
    route = find_route(scene, attempt, stand_off if attempt.thrown else reach, allows, needs_sight=True)
    if route.apart is not None and route.apart <= max(LEAST_APART, reach):
        scene.forbid(
            f"A charge starts over {LEAST_APART} ft away and out of melee range; {target} is {route.apart} ft off."
        )
    run_up(scene, attempt, route, FEET if route.squares else LEAST_APART + 1, pace)
    if route.distance and pace:
        segments = plural(math.ceil(route.distance * SEGMENTS / pace), "segment")
        scene.say(scene.fight.number(steed, f"That takes {segments} of the round's {SEGMENTS}."))
    if weapon and attempt.thrown:
        weapon = scene.rules.with_range(weapon)
        if 0 < (farthest := weapon.long_range or weapon.range) < route.gap:
            scene.forbid(f"The throw would be from {route.gap} ft, and {weapon.name} carries {farthest} ft.")
        scene.say(f"It throws on the run, ending {route.gap} ft from {target}, who must be along the line of charge.")
    scene.say("Minor actions must wait until after the charge, except drawing a weapon, which takes a segment.")
    return route


def _drop_guard(scene: Scene, actor: Creature, steed: Creature) -> None:
    spend(scene, actor, scene.rules.action_name)
    scene.record(steed, "charge")
    scene.record(actor, "charged")
    for charger in [c for c in scene.fight if steed.id in (c.id, c.mount)] if scene.fight.clock.round else ():
        inflict(scene, charger, Condition("charging", ends=Ending("round")))
    lasting = "Until the round ends" if scene.fight.clock.round else "During the charge"
    cost = "loses its Dexterity bonus to AC" if dexterity_bonus(actor) else "has an AC 1 worse"
    scene.say(f"{lasting} {actor} {scene.fight.number(actor, cost, 'is easier to hit')}.")


@after_walk("1e.charge.attack")
def _attack(scene: Scene, attempt: LongCharge) -> None:
    actor = scene[attempt.actor]
    after = _what_is_left(scene, actor)
    if not attempt.attack:
        scene.finish(True, f"{actor} closes in{scene.fight.where(actor)} without attacking.", after)
        return
    if (first := arrive(scene, attempt, in_melee=not attempt.thrown)) is None:
        return
    weapon = first.attack

    def blow(attack: Attack) -> Blow:
        plain = replace(first, attack=attack, thrown=attempt.thrown, modifiers=((2, "charge"),))
        if actor.mount and "lance" in attack.properties:
            return replace(plain, multiplier=2, multiplied_by="a lance from a mount (the dice only)")
        return plain

    scene.step("The throw" if attempt.thrown else "The attack")
    strike_all(scene, [*map(blow, [weapon] if attempt.thrown else melee_routine(actor, weapon))], closing=[after])


def _what_is_left(scene: Scene, actor: Creature) -> str:
    steed, now = scene.fight.steed(actor), scene.fight.clock.round
    if actor.mount:
        rest = f"{actor} cannot attack again this round, but {steed} may carry on past."
    else:
        rest = f"{actor} can neither move nor attack again this round."
    return f"{rest} The next charge can be in round {now + REST_ROUNDS}." if now else rest
