"""The trip."""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.features import incapacity, is_immune
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.engine.ties import unseat
from bot.engine.triggers import Run
from bot.model.abilities import Attack, Call
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.strike import Blow, strike
from bot.rules.common.weapons import attack_named, choose_attack
from bot.rules.third.figures import bare_reach, bulk, unarmed_strike
from bot.rules.third.manoeuvres.opening import STEP_ONE, Opened, end, face, feat, is_stopped, open_with, require_match
from bot.rules.third.opposed import later_attack, opposed_check, pushing, standing_firm, touches, wins
from bot.rules.third.position import why_too_close
from bot.rules.third.provoking import provocation

_PROVOKES = provocation("trip", "reaches in to trip", STEP_ONE)
_TRIPPING_WEAPONS = ("bolas", "chain", "flail", "guisarme", "halberd", "hooked", "kama", "scythe", "sickle", "whip")


class Trip(Opened, frozen=True, kw_only=True):
    attack: str = ""


def _trips_with(weapon: Attack) -> bool:
    return any(name in weapon.name.lower() for name in _TRIPPING_WEAPONS)


@manoeuvre("trip", "3.5", has_odds=True)
def trip(scene: Scene, attempt: Trip) -> None:
    """In place of a melee attack, against a foe at most one size larger.

    1. The defender may take an attack of opportunity, unless you have Improved Trip or use a tripping weapon, such as
    a flail, halberd or whip. Your first weapon is used if it is one.

    2. You make a melee touch attack.

    3. Your Strength goes against the better of its Strength and Dexterity, each with 4 a size step from Medium, and
    +4 for a stable defender. A rider may use Ride, and is pulled from the saddle. Win, and it falls prone.

    4. Lose, and it may counter in the same way. If that wins you fall, or drop your tripping weapon instead.

    Improved Trip adds 4 to your check, and gives you a free melee attack on the fallen foe.
    """
    actor = scene[attempt.actor]
    weapon = choose_attack(scene, actor, attempt.attack, melee=True) if attempt.attack else actor.weapon
    if weapon and not _trips_with(weapon):
        if attempt.attack and "natural" not in weapon.properties:
            scene.forbid(f"{weapon.name} is not a tripping weapon. Leave out attack to trip unarmed.")
        weapon = weapon if attempt.attack and "natural" not in weapon.properties else None
    if weapon and (why := why_too_close(scene, actor, weapon, scene[attempt.target])):
        if attempt.attack:
            scene.forbid(why)
        else:
            weapon = None
    actor, target = face(scene, attempt, "trips", weapon.reach if weapon else bare_reach(actor))
    require_match(scene, actor, target, "A trip", "prone")
    if actor.has("grappling"):
        scene.forbid(f"There is no tripping in a grapple. {actor} can pin instead: see /grapple.")
    if target.has("prone"):
        scene.forbid(f"{target} is already prone.")
    spend_attack(scene, actor)
    spared_by = feat(actor, "Improved Trip") or (f"the {weapon.name}" if weapon else "")
    open_with(scene, replace(attempt, attack=weapon.name if weapon else ""), _PROVOKES, spared_by, _sweep)


def _resisting(scene: Scene, target: Creature) -> Check:
    footing = standing_firm(scene, target, "str", "dex")
    is_riding = target.mount and not scene.rules.helplessness(target)
    return max(footing, scene.rules.check(scene, target, "ride"), key=lambda c: c.modifier) if is_riding else footing


def _fell(scene: Scene, target: Creature) -> str:
    if target.mount:
        unseat(scene, target)
        return f"{target} is pulled from the saddle. {inflict(scene, target, 'prone')}"
    return inflict(scene, target, "prone")


@stage("3.5.trip.sweep")
def _sweep(scene: Scene, attempt: Trip) -> None:
    if is_stopped(scene, attempt):
        return
    actor, target = scene[attempt.actor], scene[attempt.target]
    if actor.has("grappling") and not attempt.force:
        end(scene, attempt, f"{actor} is held, and cannot trip.", won=False)
        return
    scene.step("Step 2: the touch attack")
    if not touches(scene, actor, target, attack_named(actor, attempt.attack) or unarmed_strike(actor)):
        end(scene, attempt, f"{actor} gets no grip on {target}.", won=False)
        return
    scene.step("Step 3: the trip", "The higher total wins, and a tie goes to the higher modifier.")
    pull = attempt.aided(pushing(scene, actor))
    pull.add(4, feat(actor, "Improved Trip"))
    if not wins(scene, pull, _resisting(scene, target)):
        scene.decided("Failure")
        scene.say(f"{target} keeps its feet.")
        can_counter = not (actor.has("prone") or is_immune(scene, actor, "prone") or incapacity(scene, target))
        choices = {"counter": "Counter", "hold": "Hold"} if can_counter else {"hold": "Hold"}
        scene.ask(_counter, attempt, target.id, "counter", f"Does {target} try to trip {actor}?", choices, "counter")
        return
    scene.decided("Success")
    scene.say(f"{actor} wins. {_fell(scene, target)}")
    if feat(actor, "Improved Trip"):
        scene.step("Improved Trip: a free attack")
        weapon = attack_named(actor, attempt.attack) or actor.weapon or unarmed_strike(actor)
        strike(scene, Blow(actor=actor.id, target=target.id, attack=weapon, modifiers=later_attack(scene, actor)))
    end(scene, attempt, f"{actor} trips {target}.", won=True)


@stage("3.5.trip.counter")
def _counter(scene: Scene, attempt: Trip) -> None:
    actor, target, result = scene[attempt.actor], scene[attempt.target], ""
    if attempt.answer == "counter":
        scene.step("Step 4: the counter")
        if not wins(scene, opposed_check(scene, target, "str"), standing_firm(scene, actor, "str", "dex")):
            result = f"{actor} keeps its feet too."
        elif attempt.attack:
            inflict(scene, actor, Condition("disarmed", attempt.attack))
            result = f"{actor} drops its {attempt.attack} so as not to fall."
        else:
            result = f"The counter wins. {_fell(scene, actor)}"
    end(scene, attempt, f"{target} stays up.", result, won=False)


@procedure("free trip")
def _free_trip(scene: Scene, run: Run, call: Call) -> None:
    """Tries to trip the target, with no touch attack, no attack of opportunity and no counter."""
    user = scene[run.actor]
    for target in living_targets(scene, run):
        if target.has("prone") or target.sizes_above(user) > 1 or is_immune(scene, target, "prone"):
            continue
        scene.say(f"{strong(run.name)}: {user} tries to pull {target} down.")
        pull = pushing(scene, user)
        if "bonus" in call.given:  # the block's total, which holds Strength and size
            pull.base = int(call.given["bonus"]) - bulk(user)
        scene.say(_fell(scene, target) if wins(scene, pull, _resisting(scene, target)) else f"{target} keeps its feet.")
