"""Starting a grapple, by /grapple or by a monster's improved grab."""

from msgspec.structs import replace

from bot.engine.features import is_immune
from bot.engine.placing import ground_under
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import manoeuvre, stage
from bot.engine.ties import unseat
from bot.engine.triggers import Run, fire, run_steps
from bot.errors import Refusal
from bot.model.abilities import Call
from bot.model.battlemap import FEET
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.rules.common.acting import cannot_go_on, opponents
from bot.rules.common.moving.forced import push
from bot.rules.common.steps import living_targets, procedure
from bot.rules.third.content.in_a_grapple import DEEDS
from bot.rules.third.figures import bare_reach, unarmed_strike
from bot.rules.third.grapple import holds, telling
from bot.rules.third.grapple.deeds import Grapple, chosen, close, own_check, squeeze
from bot.rules.third.manoeuvres.opening import STEP_ONE, end, face, feat, is_stopped, open_with, require_match
from bot.rules.third.opposed import touches
from bot.rules.third.provoking import provocation

_PROVOKES = provocation("grapple", "reaches for {foe} bare-handed", STEP_ONE)
MOST_GRAPPLERS = 4


@manoeuvre("grapple", "3.5", has_odds=True)
def grapple(scene: Scene, attempt: Grapple) -> None:
    """In place of a melee attack, against a foe at most one size larger. A grapple check is base attack, Strength and
    4 a size step from Medium.

    1. The defender may take an attack of opportunity. If that deals damage, you fail.

    2. You grab with a melee touch attack. Against a foe that is already grappling, skip both steps.

    3. You hold with an opposed grapple check. Win, and you deal unarmed damage and both of you are grappling: you
    threaten nobody, cannot walk, and have no Dexterity to AC against anyone outside the grapple.

    Then use /grapple again for buttons, or name the deed with how. Each is an opposed grapple check:
    damage (nonlethal, or lethal at -4); pin for a round; escape, or slip a pin, with Escape Artist if that is better;
    move everyone half your speed; break another's pin; use the foe's light weapon. The one who took hold can let go
    freely. /attack works at -4, with a light or natural weapon.

    Improved Grapple adds 4 to every check, and spares you the attack of opportunity.
    """
    actor, target = scene[attempt.actor], scene[attempt.target]
    if attempt.how not in ("", "hold", *DEEDS):
        raise Refusal(f"A grapple has no {attempt.how}. Choose from {', '.join(DEEDS)}.")
    if holds.grip_on(actor, target):
        _go_on(scene, attempt)
        return
    if attempt.how in DEEDS:
        raise Refusal(f"{actor} is not grappling {target}. Leave out how to take hold first.")
    face(scene, attempt, "grapples", bare_reach(actor))
    require_match(scene, actor, target, "A grapple", holds.GRAPPLING)
    if sum(_share(c, target) for c in (actor, *holds.locked_with(scene, target))) > MOST_GRAPPLERS:
        scene.forbid(f"There is no room for another to grapple {target}.")
    spend_attack(scene, actor)
    joins = "joining a grapple" if target.has(holds.GRAPPLING) else ""
    open_with(scene, replace(attempt, how=""), _PROVOKES, feat(actor, "Improved Grapple") or joins, _take_hold)


def _share(grappler: Creature, target: Creature) -> float:
    return 2.0 ** max(-1, min(2, grappler.sizes_above(target)))


def _go_on(scene: Scene, attempt: Grapple) -> None:
    actor, foe = opponents(scene, attempt, "wrestles with")
    if attempt.to:
        attempt = replace(attempt, how=attempt.how or "move", to=str(scene.fight.map.find(attempt.to)))
    if attempt.how in DEEDS:
        if why := telling.why_not(scene, actor, foe, attempt.how):
            scene.forbid(why)
        scene.then(chosen, replace(attempt, answer=attempt.how))
        return
    choices = {deed: DEEDS[deed][0] for deed in telling.open_deeds(scene, actor, foe)}
    if not choices:
        raise Refusal(telling.why_not(scene, actor, foe, "damage"))
    usual = "damage" if holds.is_holder(actor, foe) and "damage" in choices else "escape"
    usual = usual if usual in choices else next(iter(choices))
    scene.ask(chosen, attempt, actor.id, "choice", f"What does {actor} do?", choices | {"wait": "Nothing yet"}, usual)


@stage("3.5.grapple.hold")
def _take_hold(scene: Scene, attempt: Grapple) -> None:
    if is_stopped(scene, attempt, by_damage=True):
        return
    actor, target = scene[attempt.actor], scene[attempt.target]
    scene.step("Step 2: the grab")
    if target.has(holds.GRAPPLING):
        scene.say(f"{target} is already grappling, so the grab cannot miss.")
    elif not touches(scene, actor, target, unarmed_strike(actor)):
        end(scene, attempt, f"{actor} gets no grip on {target}.", won=False)
        return
    scene.step("Step 3: the hold", "The higher grapple check wins, and a tie goes to the higher modifier.")
    if not holds.overpowers(scene, own_check(scene, attempt), target):
        end(scene, attempt, f"{target} throws {actor} off.", won=False)
        return
    scene.decided("Success")
    _close_in(scene, actor, target, "")
    squeeze(scene, actor, target, unarmed_strike(actor))
    close(scene, attempt, f"{actor} and {target} are grappling.", won=True)


def _close_in(scene: Scene, holder: Creature, victim: Creature, attack: str) -> None:
    """Tokens cannot share a square, so side by side stands for one space."""
    holds.bind(scene, holder, victim, attack)
    gap = ground_under(scene, holder, victim).gap(holder, victim) or 0
    if gap > FEET:
        push(scene, victim, holder, FEET - gap)
    fire(scene, "wins grapple", holder, victim.id, Facts(name="hold"))


@procedure("improved grab")
def _improved_grab(scene: Scene, run: Run, call: Call) -> None:
    """Tries to start a grapple, with no touch attack and no attack of opportunity."""
    user, attack = scene[run.actor], run.facts.attack
    for target in living_targets(scene, run):
        if holds.grip_on(user, target) or is_immune(scene, target, holds.GRAPPLING) or cannot_go_on(scene, user):
            continue
        scene.say(
            f"{strong(run.name)}: {user} {'latches on to' if 'sticks' in call.given else 'tries to hold'} {target}."
        )
        if "sticks" in call.given or holds.overpowers(scene, holds.grapple_check(scene, user), target):
            scene.say(f"{user} and {target} are grappling.")
            if target.mount and "sticks" not in call.given:
                unseat(scene, target)
                scene.say(f"{target} is pulled from the saddle.")
            _close_in(scene, user, scene[target.id], attack.name if attack else "")
            for line in telling.how_it_stands(scene, target):
                scene.aside(target, line)
        else:
            scene.say(f"{target} pulls away.")


@procedure("to those it holds")
def _to_those_it_holds(scene: Scene, run: Run, call: Call) -> None:
    """Does this to each creature that it holds."""
    user = scene[run.actor]
    if held := tuple(foe.id for foe in holds.locked_with(scene, user) if holds.is_holder(user, foe)):
        run_steps(scene, replace(run, steps=call.do, targets=held, aimed=()))
