"""The charge, step by step."""

import math

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.modifiers import speed_of
from bot.engine.placing import travel
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import Many, Opening, manoeuvre, stage
from bot.errors import Refusal
from bot.grid.ground import Ground, Hindrance, Passed, Route
from bot.model.abilities import Attack
from bot.model.battlemap import FEET
from bot.model.creature import Condition, Creature, Ending
from bot.model.names import fold
from bot.model.narration import plural
from bot.model.terms import MAX_NUMBER
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.attack import ROUTINE_WORDS
from bot.rules.common.charge import Charge, arrive, find_route, ground_of, run_up
from bot.rules.common.reactions import offer_reactions, openings
from bot.rules.common.ready import readied
from bot.rules.common.strike import Blow, blow_of
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import choose_attack
from bot.rules.first.reactions import ENGAGING, LONGER, MISSILE, PASSED, melee_routine
from bot.rules.first.tables import dexterity_bonus, length_of

REST_ROUNDS = 10
SEGMENTS = 10
LEAST_APART = 10
ENGAGED_WITHIN = 15


class LongCharge(Charge, frozen=True):
    facing: Many = ()
    thrown: bool = False
    ends_at: int | None = None
    outdoors: bool = False


@manoeuvre("charge", "1e", has_odds=True)
def charge(scene: Scene, attempt: LongCharge) -> None:
    """Once in 10 rounds, run at a foe you can see, over 10 ft off and out of melee range, up to twice your speed (2.5
    times for a quadruped outdoors). You may bend round a pillar, go down stairs, and cross an ally who is neither
    fighting nor casting. The overloaded, the slowed and the prone cannot charge.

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
    weapon = _weapon(scene, attempt)
    ground = ground_of(scene, attempt)
    route = _run(scene, attempt, ground, weapon)
    _drop_guard(scene, actor, steed)
    passed = [*ground.melees_passed(actor, target, route.squares), *ground.passed(actor, route.squares)]
    archers = [c.id for c in scene.fight if c.side != actor.side and readied(c, "missile ready") and not c.hidden]
    chances = [
        *openings(scene, attempt, PASSED.key, attempt.passing, passed),
        *openings(scene, attempt, MISSILE.key, [i for i in archers if ground.sees(scene[i], actor, route.squares)], ()),
        *_first_strikes(scene, attempt, ground, route, weapon),
    ]
    attempt = replace(attempt, attack=weapon.name if weapon else "", squares=route.squares)
    offer_reactions(scene, attempt, chances, then=_attack)


def _require_fit(scene: Scene, steed: Creature) -> None:
    if unfit := steed.has("overloaded", "slowed", "prone") or "overloaded" * ("overloaded" in steed.traits):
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
        return choose_attack(scene, actor, typed, melee=True)
    weapon = choose_attack(scene, actor, typed or next((a.name for a in actor.attacks if "thrown" in a.properties), ""))
    if "thrown" not in weapon.properties:
        scene.forbid(f"A thrown charge takes a weapon for throwing, and {weapon.name} is not one.")
    return weapon


def _run(scene: Scene, attempt: LongCharge, ground: Ground, weapon: Attack | None) -> Route:
    actor, target = scene[attempt.actor], scene[attempt.target]
    steed = scene.fight.steed(actor)

    def allows(hindrance: Hindrance) -> bool:
        if hindrance.path == "through-ally" and (ally := hindrance.creature):
            return not (ally.has("casting", "invisible") or ground.is_engaged(ally))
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
    pace = speed_of(scene, steed) * (2.5 if attempt.outdoors and "quadruped" in steed.traits else 2)
    run_up(scene, attempt, route, FEET if route.squares else LEAST_APART + 1, int(pace))
    if route.distance and pace:
        segments = plural(math.ceil(route.distance * SEGMENTS / pace), "segment")
        scene.say(scene.fight.number(steed, f"That takes {segments} of the round's {SEGMENTS}."))
    if weapon and attempt.thrown:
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


def _first_strikes(
    scene: Scene, attempt: LongCharge, ground: Ground, route: Route, weapon: Attack | None
) -> list[Opening]:
    actor, end = scene[attempt.actor], route.squares[-1] if route.squares else None
    near = {*attempt.facing, *ground.facing(actor, route.squares, ENGAGED_WITHIN * attempt.thrown)}
    if attempt.thrown:
        foes = near | {attempt.target} if route.gap <= ENGAGED_WITHIN else near - {*attempt.facing}
        if not foes:
            scene.say(f"No foe can engage it unless it ends within {ENGAGED_WITHIN} ft.")
        return openings(scene, attempt, ENGAGING.key, (), [Passed(foe, end) for foe in foes])
    in_hand = weapon or actor.weapon
    own = length_of(actor, in_hand) if in_hand else 0

    def outreaches(foe: Creature) -> bool:
        return bool(readied(foe, "set") or (foe.weapon and length_of(foe, foe.weapon) > own))

    first = [Passed(i, end) for i in near | {attempt.target} if outreaches(scene[i])]
    if attempt.target not in dict(first):
        scene.say(f"{scene[attempt.target]} strikes on its own initiative: its weapon is neither longer nor set.")
    return openings(scene, attempt, LONGER.key, (), first)


@stage("1e.charge.attack")
def _attack(scene: Scene, attempt: LongCharge) -> None:
    actor = scene[attempt.actor]
    after = _what_is_left(scene, actor)
    if not attempt.attack:
        scene.finish(True, f"{actor} closes in{travel(scene, actor, attempt.squares)} without attacking.", after)
        return
    if (weapon := arrive(scene, attempt, in_melee=not attempt.thrown)) is None:
        return

    def blow(attack: Attack) -> Blow:
        plain = replace(blow_of(attempt, attack), thrown=attempt.thrown, modifiers=((2, "charge"),))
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
