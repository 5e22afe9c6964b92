"""The procedures behind stances, feats and standing up."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.endings import end_and_tell, end_conditions, lift
from bot.engine.nearness import near
from bot.engine.scene import Scene
from bot.engine.situation import Facts, Situation, quantity
from bot.engine.stages import stage
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call
from bot.model.creature import Condition, Ending
from bot.model.narration import strong
from bot.rules.common.acting import cannot_go_on, is_charmed_by
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.strike import Blow, aim, strike
from bot.rules.third.attack import NO_ATTACK_ROLL
from bot.rules.third.figures import base_attack, unarmed_strike
from bot.rules.third.limits import why_out_of_grasp
from bot.spelling import fold

MOST_BUTTONS = 10
_OFF = ("0", "off", "none", "stop", "end")


@procedure("take stance")
def _take_stance(scene: Scene, run: Run, call: Call) -> None:
    """It is {stance} until its next turn. The choice "off" ends that."""
    user, name, typed = scene[run.actor], str(call.given["stance"]), fold(run.choice).lstrip("+-")
    run = replace(run, steps=(call,))
    if typed in _OFF:
        scene.say(f"{user} is not {name}.")
        lift(scene, user, name)
        return
    if "most" not in call.given:
        scene.then(_adopt, replace(run, answer="0"))
        return
    most = min(base_attack(user), int(call.given["most"]) or base_attack(user))
    if typed.isdecimal() and len(typed) < 9 and 0 < int(typed) <= most:
        scene.then(_adopt, replace(run, answer=typed))
        return
    if typed:
        scene.say(f"{run.name} takes a number from 1 to {scene.fight.number(user, str(most), 'its base attack')}.")
    # The buttons are public, so a secret creature's stop short of its base attack.
    amounts = range(1, min(most, 5 if scene.fight.is_secret(user) else MOST_BUTTONS) + 1)
    choices = {str(amount): f"By {amount}" for amount in amounts}
    scene.ask(_adopt, run, user.id, "choice", f"{run.name}: how much attack bonus does {user} give up?", choices, "1")


@stage("3.5.stance", lapses=False)
def _adopt(scene: Scene, run: Run) -> None:
    user, call = scene[run.actor], run.steps[0]
    assert isinstance(call, Call)
    name = str(call.given["stance"])
    lift(scene, user, name)
    line = inflict(scene, user, Condition(name, level=int(run.answer), ends=Ending("start", user.id, 1)))
    until = "Until its next turn" if scene.fight.clock.round else "Until its first turn, or choice:off"
    scene.tell(user, f"{line} {until}: {scene.rules.words.conditions[name].text}.")


@quantity("points of")
def _points_of(now: Situation, name: str) -> int:
    """The number with which it is {}."""
    return now.user.level_of(name)


@quantity("power attack damage")
def _power_attack_damage(now: Situation) -> int:
    """What Power Attack adds with this weapon."""
    properties = now.facts.attack.properties if now.facts.attack else ()
    if NO_ATTACK_ROLL in now.facts.tags or ("light" in properties and "natural" not in properties):
        return 0
    return now.user.level_of("using power attack") * (2 if "two-handed" in properties else 1)


@procedure("aid another")
def _aid_another(scene: Scene, run: Run, call: Call) -> None:
    """Makes a melee attack roll against AC 10 to help a friend."""
    user = scene[run.actor]
    if run.targets == (user.id,):
        scene.say("Name the friend to aid, with targets.")
        return
    blow = Blow(actor=user.id, target=user.id, attack=user.weapon or unarmed_strike(user), bonus=run.bonus)
    helps = scene.test(lambda rolled: scene.rules.save_holds(rolled.natural, rolled.total, 10), aim(scene, blow).check)
    scene.conclude(user, "it helps, for +2 on the next attack" if helps else "short of 10")
    if helps:
        run_steps(scene, replace(run, steps=call.do))


@procedure("pick foe")
def _pick_foe(scene: Scene, run: Run, call: Call) -> None:
    """Picks one foe, in place of the last."""
    for other in [creature for creature in scene.fight if creature.has_from("dodged", scene[run.actor])]:
        end_and_tell(scene, other, [c for c in other.conditions if (c.name, c.source) == ("dodged", run.actor)])
    run_steps(scene, replace(run, steps=call.do))


@procedure("strike and follow")
def _strike_and_follow(scene: Scene, run: Run, call: Call) -> None:
    """Attacks with its first melee weapon, with more to follow on a hit."""
    user = scene[run.actor]
    weapon = user.weapon or unarmed_strike(user)
    for target in living_targets(scene, run)[:1]:
        attack = replace(weapon, on_hit=(*weapon.on_hit, *call.do))
        penalty = ((int(call.given.get("bonus", 0)), run.name),) if "bonus" in call.given else ()
        strike(scene, Blow(actor=user.id, target=target.id, attack=attack, bonus=run.bonus, modifiers=penalty))


@procedure("drop effect")
def _drop_effect(scene: Scene, run: Run, _call: Call) -> None:
    """The effect ends."""
    user = scene[run.actor]
    end_conditions(scene, user, [c for c in user.conditions if c.effect and c.effect.name == run.name])


@procedure("cleave on")
def _cleave(scene: Scene, run: Run, _call: Call) -> None:
    """Makes the same attack on another foe in reach."""
    user, attack = scene[run.actor], run.facts.attack
    if attack is None or cannot_go_on(scene, user):
        return
    foes = [c for c in near(scene, user, attack.reach) if c.side != user.side and not (c.down or c.hidden)]
    foes = [foe for foe in foes if not (is_charmed_by(user, foe) or foe.inside or why_out_of_grasp(scene, user, foe))]
    if foes:
        choices = {str(foe.id): foe.name for foe in foes[:MOST_BUTTONS]}
        scene.ask(_cleave_into, run, user.id, "choice", f"Whom does {user} cleave into?", choices, str(foes[0].id))
    elif not user.at:
        scene.aside(user, f"{run.name} gives {user} one more attack, if another foe is in reach.")


@stage("3.5.cleave", lapses=False)
def _cleave_into(scene: Scene, run: Run) -> None:
    user, foe, attack = scene[run.actor], scene.fight.creatures.get(int(run.answer)), run.facts.attack
    if foe and attack:
        scene.record(user, "cleave")
        scene.say(f"{strong(run.name)}: {user} swings on into {foe}.")
        blow = Blow(actor=user.id, target=foe.id, attack=attack, facts=Facts(tags=("cleave",)))
        strike(scene, replace(blow, modifiers=((2, "charge"),)) if "charging" in run.facts.tags else blow)
