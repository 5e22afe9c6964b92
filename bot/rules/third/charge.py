"""The charge."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.modifiers import speed_of
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Opening, manoeuvre, stage
from bot.grid.ground import Hindrance
from bot.model.creature import Condition, Creature, Ending
from bot.rules.common.acting import opponents, require_attack, require_mobile
from bot.rules.common.charge import Charge, arrive, find_route, ground_of, run_up
from bot.rules.common.reactions import offer_reactions, openings
from bot.rules.common.strike import Blow, blow_of
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import choose_attack
from bot.rules.third.opportunity import AT_A_CHARGER
from bot.rules.third.ready import SET_WEAPON


@manoeuvre("charge", "3.5", has_odds=True)
def charge(scene: Scene, attempt: Charge) -> None:
    """Run from 10 ft to twice your speed, in a straight, clear line, at a foe you can see, and make one melee attack
    at +2. Your AC is 2 worse from the start of the run until your next turn. You cannot charge while fatigued,
    exhausted, entangled, prone or disabled; staggered or slowed, you run only up to your speed.

    Foes whose threatened squares you leave get attacks of opportunity. A target that has set a spear, longspear,
    trident or halberd strikes first, for double damage.

    A rider uses the mount's speed. From a mount a lance deals double; Spirited Charge doubles any weapon, and triples
    a lance.
    """
    actor, target = opponents(scene, attempt, "charges")
    require_attack(scene, actor, target)
    steed = require_mobile(scene, actor)
    if unfit := steed.has("fatigued", "exhausted", "entangled", "prone", "disabled") or actor.has("disabled"):
        scene.forbid(f"{steed if steed.has(unfit) else actor} is {unfit}, and cannot charge.")
    weapon = choose_attack(scene, actor, attempt.attack, melee=True)

    def allows(hindrance: Hindrance) -> bool:
        return hindrance.path == "through-helpless" or (hindrance.path == "difficult" and steed.flies)

    route = find_route(scene, attempt, weapon.reach, allows, needs_sight=True)
    run_up(scene, attempt, route, 10, (1 if steed.has("staggered", "slowed") else 2) * speed_of(scene, steed))
    spend_attack(scene, actor)
    _drop_guard(scene, actor, steed)
    passed = ground_of(scene, attempt).passed(actor, route.squares)
    if actor.mount and "ride-by attack" in actor.traits:
        passed = [each for each in passed if each.foe != target.id]
    chances = openings(scene, attempt, AT_A_CHARGER.key, attempt.passing, passed)
    chances.append(Opening(target.id, SET_WEAPON.key, route.squares[-1] if route.squares else None))
    offer_reactions(scene, replace(attempt, attack=weapon.name, squares=route.squares), chances, then=_attack)


def _drop_guard(scene: Scene, actor: Creature, steed: Creature) -> None:
    scene.record(actor, "charge")
    scene.record(steed, "charge")
    if not scene.fight.clock.round:
        scene.say(f"The AC of {actor} is 2 worse during the charge.")
        return
    for charger in [c for c in scene.fight if steed.id in (c.id, c.mount)]:
        inflict(scene, charger, Condition("charging", ends=Ending("start", actor.id, 1)))
    scene.say(f"The AC of {actor} is 2 worse until its next turn.")


@stage("3.5.charge.attack")
def _attack(scene: Scene, attempt: Charge) -> None:
    if weapon := arrive(scene, attempt):
        actor = scene[attempt.actor]
        scene.step("The attack")
        if actor.mount:
            scene.say("Higher ground is the GM's call, and is added only by the bonus option.")
        blow = replace(blow_of(attempt, weapon), modifiers=((2, "charge"),), facts=Facts(tags=("charging",)))
        strike_all(scene, [_from_the_saddle(actor, blow)], closing=())


def _from_the_saddle(rider: Creature, blow: Blow) -> Blow:
    doublings = {"a lance": "lance" in blow.attack.properties, "Spirited Charge": "spirited charge" in rider.traits}
    causes = [cause for cause, applies in doublings.items() if applies and rider.mount]
    return replace(blow, multiplier=1 + len(causes), multiplied_by=" and ".join(causes))
