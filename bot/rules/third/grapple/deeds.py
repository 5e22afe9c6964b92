"""What can be done inside a grapple. /grapple, /use and the buttons all come to `attempt_deed`."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.endings import end_conditions
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import recast, stage
from bot.engine.triggers import Run, fire
from bot.model.abilities import Attack, Call
from bot.model.creature import Condition, Creature, Ending, Link
from bot.model.narration import listing, strong
from bot.model.terms import Cost
from bot.rules.common.harm import hurt
from bot.rules.common.moving.walk import Moving, after_walk, set_out
from bot.rules.common.steps import procedure
from bot.rules.common.strike import Blow, strike
from bot.rules.common.weapons import attack_named
from bot.rules.third.attack import NO_ATTACK_ROLL, plain_damage, qualities_of
from bot.rules.third.content.in_a_grapple import DEEDS
from bot.rules.third.figures import unarmed_strike
from bot.rules.third.grapple import holds, telling
from bot.rules.third.grapple.dragging import dragging_walk, half_speed
from bot.rules.third.manoeuvres.opening import Opened
from bot.rules.third.opposed import later_attack

_CHANGE_THE_OPTIONS = ("", "pin", "escape", "break pin", "release")  # the first is taking hold


class Grapple(Opened, frozen=True, kw_only=True):
    how: str = ""
    to: str | None = None


class Closing(Grapple, frozen=True, kw_only=True):
    line: str = ""
    won: bool = False


class Dragging(Moving, frozen=True, kw_only=True):
    squares: int = 0  # in its way, the first included; 0 off a map


def attempt_deed(scene: Scene, attempt: Grapple) -> None:
    """It has been allowed and paid for."""
    scene.step(DEEDS[attempt.how][0])
    _DEEDS[attempt.how](scene, attempt, scene[attempt.actor], scene[attempt.target])


def own_check(scene: Scene, attempt: Grapple) -> Check:
    actor = scene[attempt.actor]
    check = attempt.aided(holds.grapple_check(scene, actor))
    check.modifiers += later_attack(scene, actor) if attempt.how != "move" else ()
    return check


def close(scene: Scene, attempt: Grapple, line: str, *, won: bool) -> None:
    """Ends the card, once whatever the deed set off has run."""
    scene.decided("Success" if won else "Failure")
    scene.then(_close, recast(attempt, Closing, line=line, won=won))


@stage("3.5.grapple.close", lapses=False)
def _close(scene: Scene, attempt: Closing) -> None:
    actor, foe = scene[attempt.actor], scene[attempt.target]
    if attempt.how != "release":
        scene.rules.after_attack(scene, actor)
    has_changed = attempt.won and attempt.how in _CHANGE_THE_OPTIONS
    scene.finish(attempt.won, attempt.line, *(telling.how_it_stands(scene, foe, actor) if has_changed else ()))


def squeeze(scene: Scene, actor: Creature, foe: Creature, weapon: Attack) -> None:
    """The damage of a won check, which needs no attack roll."""
    if harms := plain_damage(scene, actor, foe, weapon, NO_ATTACK_ROLL):
        taken = hurt(scene, foe, harms, qualities_of(actor, weapon), source=actor.id, facts=Facts(name="grapple"))
        rolled = scene.fight.number(actor, f": {' + '.join(harm.dice for harm in harms)}")
        scene.say(f"{foe} takes {strong(taken.words)}{rolled}")


def _holding_weapon(actor: Creature, foe: Creature) -> Attack | None:
    grip = holds.grip_on(actor, foe)
    return attack_named(actor, grip.item) if grip and grip.item else None


def _damage(scene: Scene, attempt: Grapple, actor: Creature, foe: Creature) -> None:
    check, weapon = own_check(scene, attempt), _holding_weapon(actor, foe) or unarmed_strike(actor)
    if attempt.how == "lethal" and "nonlethal" in weapon.properties:
        check.add(-4, "lethal damage")
        weapon = replace(weapon, properties=("natural", "light"))
    if not holds.overpowers(scene, check, foe):
        close(scene, attempt, f"{foe} fends {actor} off, and the grapple goes on.", won=False)
        return
    scene.decided("Success")
    squeeze(scene, actor, foe, weapon)
    fire(scene, "wins grapple", actor, foe.id, Facts(name="damage"))
    close(scene, attempt, f"{actor} has the better of {foe}.", won=True)


def _pin(scene: Scene, attempt: Grapple, actor: Creature, foe: Creature) -> None:
    if not holds.overpowers(scene, own_check(scene, attempt), foe):
        close(scene, attempt, f"{foe} twists out of the pin, and the grapple goes on.", won=False)
        return
    scene.decided("Success")
    grip = holds.grip_on(foe, actor)
    parent = Link(foe.id, grip.id) if grip and grip.id else None
    inflict(scene, foe, Condition(holds.PINNED, source=actor.id, ends=Ending("start", actor.id, 1), parent=parent))
    if weapon := _holding_weapon(actor, foe):
        squeeze(scene, actor, foe, weapon)
    fire(scene, "wins grapple", actor, foe.id, Facts(name="pin"))
    close(scene, attempt, f"{foe} is pinned until {actor} starts its next turn.", won=True)


def escape_check(scene: Scene, attempt: Grapple) -> Check:
    """The better of a grapple check and Escape Artist. Which is better is one of a creature's secrets."""
    actor = scene[attempt.actor]
    slip = attempt.aided(scene.rules.check(scene, actor, "escape artist"))
    is_first = scene.since_its_turn(actor, "attacks") <= 1  # Escape Artist takes the whole standard action
    check = max((own_check(scene, attempt), slip)[: 1 + is_first], key=lambda check: check.modifier)
    check.label = scene.fight.number(actor, check.label, "grapple or Escape Artist")
    return check


def _escape(scene: Scene, attempt: Grapple, actor: Creature, _foe: Creature) -> None:
    pinners = holds.pinners_of(scene, actor)
    foes = pinners or holds.locked_with(scene, actor)
    names = listing([str(each) for each in foes])
    if not holds.overpowers(scene, escape_check(scene, attempt), *foes):
        close(scene, attempt, f"{actor} is still {'pinned' if pinners else 'held'} by {names}.", won=False)
    elif pinners:
        end_conditions(scene, actor, [c for c in actor.conditions if c.name == holds.PINNED])
        close(scene, attempt, f"{actor} breaks the pin, but is still grappling {names}.", won=True)
    else:
        for each in foes:
            holds.part(scene, actor, each)
        close(scene, attempt, f"{actor} breaks free of {names}.", won=True)


def _move(scene: Scene, attempt: Grapple, actor: Creature, foe: Creature) -> None:
    others, check = holds.others_in_grapple(scene, actor) or [foe], own_check(scene, attempt)
    if len(others) == 1 and foe.has_from(holds.PINNED, actor):
        check.add(4, "foe pinned")
    if not holds.overpowers(scene, check, *others):
        close(scene, attempt, "The grapple stays where it is.", won=False)
        return
    scene.decided("Success")
    walk = dragging_walk(scene, actor, others, attempt.to)
    set_out(scene, recast(attempt, Dragging, squares=len(walk.squares)), walk, then=_moved)


@after_walk("3.5.grapple.moved")
def _moved(scene: Scene, attempt: Dragging) -> None:
    actor = scene[attempt.actor]
    names = listing([str(other) for other in holds.others_in_grapple(scene, actor) or [scene[attempt.target]]])
    if not attempt.squares:
        line = f"{actor} drags {names} up to {scene.fight.number(actor, f'{half_speed(actor)} ft', 'half its speed')}."
    elif attempt.squares == 1:
        line = f"{actor} has no room to drag {names} that way."
    else:
        line = f"{actor} drags {names} along, and stops{scene.fight.where(actor)}."
    close(scene, recast(attempt, Grapple, how="move"), line, won=True)


def _break_pin(scene: Scene, attempt: Grapple, _actor: Creature, foe: Creature) -> None:
    victims = holds.pinned_by(scene, foe)
    names = listing([str(victim) for victim in victims])
    won = holds.overpowers(scene, own_check(scene, attempt), foe)
    for victim in victims if won else ():
        end_conditions(scene, victim, [c for c in victim.conditions if (c.name, c.source) == (holds.PINNED, foe.id)])
    close(scene, attempt, f"{names} is {'still grappling, but no longer' if won else 'still'} pinned.", won=won)


def _use_weapon(scene: Scene, attempt: Grapple, actor: Creature, foe: Creature) -> None:
    weapon = telling.light_weapon_of(foe)
    if not (weapon and holds.overpowers(scene, own_check(scene, attempt), foe)):
        close(scene, attempt, f"{foe} keeps control of its weapon.", won=False)
        return
    scene.decided("Success")
    dice = weapon.damage[0].dice.partition("+")[0].partition("-")[0] if weapon.damage else "1"
    damage = tuple(replace(part, dice=dice, plus=("str",)) for part in weapon.damage[:1])
    strike(
        scene,
        Blow(actor=actor.id, target=foe.id, attack=replace(weapon, bonus=unarmed_strike(actor).bonus, damage=damage)),
    )
    close(scene, attempt, f"{actor} turns the {weapon.name} on {foe}, who keeps hold of it.", won=True)


def _release(scene: Scene, attempt: Grapple, actor: Creature, foe: Creature) -> None:
    holds.part(scene, actor, foe)
    close(scene, attempt, f"{actor} lets go of {foe}.", won=True)


_DEEDS: dict[str, Callable[[Scene, Grapple, Creature, Creature], None]] = {
    "damage": _damage,
    "lethal": _damage,
    "pin": _pin,
    "escape": _escape,
    "move": _move,
    "break pin": _break_pin,
    "use weapon": _use_weapon,
    "release": _release,
}


@procedure("grapple")
def _as_action(scene: Scene, run: Run, call: Call) -> None:
    """Makes an opposed grapple check, to {deed}."""
    actor, deed = scene[run.actor], str(call.given["deed"])
    foes = [foe for foe in holds.locked_with(scene, actor) if not telling.why_not(scene, actor, foe, deed)]
    foes = [foe for foe in foes if foe.id in run.targets] or foes[: 1 if deed in ("escape", "move") else None]
    if not foes:
        scene.say(f"{actor} is grappling nobody that it can do this to.")
        return
    choices = {str(foe.id): "Someone unseen" if foe.hidden else foe.name for foe in foes}
    attempt = recast(run, Grapple, how=deed, to=run.at)
    scene.ask(_against, attempt, actor.id, "choice", f"{run.name}: against whom?", choices, str(foes[0].id))


@stage("3.5.grapple.against")
def _against(scene: Scene, attempt: Grapple) -> None:
    if int(attempt.answer) in scene.fight.creatures:
        attempt_deed(scene, replace(attempt, target=int(attempt.answer)))


@stage("3.5.grapple.chosen")
def chosen(scene: Scene, attempt: Grapple) -> None:
    actor, foe = scene[attempt.actor], scene[attempt.target]
    if attempt.answer not in DEEDS or not holds.grip_on(actor, foe):
        scene.say(f"{actor} does nothing yet.")
    elif not attempt.force and (why := telling.why_not(scene, actor, foe, attempt.answer)):
        scene.say(why)
    else:
        pools.pay(scene, actor, Cost(DEEDS[attempt.answer][1]))
        attempt_deed(scene, replace(attempt, how=attempt.answer))
