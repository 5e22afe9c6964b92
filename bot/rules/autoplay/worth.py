"""Roughly how much good an attack or an action does its user, counted in hit points.

The chances are flat, since a monster does not know its foe's numbers. Only the order of the results matters.
"""

from functools import singledispatch

from bot.dice import mean
from bot.engine.features import action_named, defences_of, is_immune
from bot.engine.situation import Facts, Situation, holds
from bot.model.abilities import (
    Apply,
    Attack,
    BaseStep,
    Call,
    Choose,
    Each,
    Heal,
    Hurt,
    If,
    Save,
    Share,
    Steps,
    Strike,
    Use,
)
from bot.model.creature import Condition
from bot.model.terms import Damage
from bot.rules.common.aiming import all_steps
from bot.rules.common.amounts import cantrip_steps, dice_of, parts_of
from bot.rules.common.harm import after_defences
from bot.rules.common.weapons import attack_named

HITS, FAILS_SAVE = 0.6, 0.55
# The share of a creature's full hit points, up to so many, that a condition is worth.
DISABLING, HINDERING, HELPFUL = 0.5, 0.12, 0.05
MOST_HIT_POINTS = 60


def of_attack(attack: Attack, now: Situation) -> float:
    now = Situation(now.scene, now.user, now.target, Facts(attack=attack, ranged=not attack.melee), power=now.power)
    if not holds(attack.when, now):
        return 0
    return HITS * (_of_damage(attack.damage, now, attack.properties) + of_steps(attack.on_hit, now))


def of_steps(steps: Steps, now: Situation) -> float:
    """Against a foe or for a friend. Harm to a friend counts against it."""
    worth = 0.0
    for step in steps:
        aimed = now if step.who == "target" or isinstance(step, Each) else _at_itself(now)
        worth += _of_step(step, aimed)
    return worth


def _at_itself(now: Situation) -> Situation:
    return Situation(now.scene, now.user, now.user, now.facts, power=now.power)


def _sign(now: Situation) -> int:
    return -1 if now.target.side == now.user.side else 1


def _of_damage(damage: tuple[Damage, ...], now: Situation, qualities: tuple[str, ...] = ("magical",)) -> float:
    defences, worth = defences_of(now.scene, now.target), 0.0
    for part in parts_of(damage, now):
        amount = max(1, round(mean(part.dice)))
        worth += after_defences(now.scene, defences, amount, part.type or "physical", qualities)[0]
    return _sign(now) * worth


@singledispatch
def _of_step(step: BaseStep, now: Situation) -> float:
    return 0


@_of_step.register
def _(step: Strike, now: Situation) -> float:
    attack = step.own or (attack_named(now.user, step.attack) if step.attack else now.user.weapon)
    return of_attack(attack, now) if attack else 0


@_of_step.register
def _(step: Hurt, now: Situation) -> float:
    return _of_damage(step.damage, now)


@_of_step.register
def _(step: Save, now: Situation) -> float:
    share = FAILS_SAVE + (1 - FAILS_SAVE) / 2 if step.half else FAILS_SAVE
    return share * _of_damage(step.damage, now) + FAILS_SAVE * of_steps(step.failed, now)


@_of_step.register
def _(step: Heal, now: Situation) -> float:
    target, amount = now.target, mean(dice_of(step.amount, now))
    if step.temporary:
        return -_sign(now) * max(0, amount - target.temporary_hp) / 2
    return -_sign(now) * min(amount, target.max_hp - target.hp) * _need_of(now)


@_of_step.register
def _(step: Apply, now: Situation) -> float:
    scene, target, name = now.scene, now.target, step.condition
    if target.has(name) or is_immune(scene, target, name):
        return 0
    if name == "dead":
        return _sign(now) * target.hp
    if step.effect and step.effect.aura:
        return 0  # a zone is weighed by whom it would catch, in `of_zone`
    condition = Condition(name, effect=step.effect)
    is_disabling = any(scene.rules.gives_trait(condition, trait) for trait in ("cannot act", "only moves"))
    is_bane = name in scene.rules.words.conditions and name not in ("invisible", "flying", "dodging")
    if is_disabling or is_bane:
        share = _sign(now) * (DISABLING if is_disabling else HINDERING)
    elif _sign(now) < 0:
        share = HELPFUL if name == "invisible" or is_a_boost(step) else 0
    else:
        share = HINDERING if step.effect and step.effect.topics else 0
    return share * min(MOST_HIT_POINTS, target.max_hp) + of_steps(step.also, now)


def is_a_boost(step: BaseStep) -> bool:
    """Whether it changes its holder's rolls. What also lays it open, as Reckless does, is left to the GM."""
    modifiers = step.effect.modifiers if isinstance(step, Apply) and step.effect else ()
    return bool(modifiers) and not any("attacked" in each.to and each.edge == "advantage" for each in modifiers)


def of_zone(steps: Steps, now: Situation) -> float:
    """What one turn inside the zones that these steps make would do to the target."""
    auras = (step.effect.aura for step in steps if isinstance(step, Apply) and step.effect and step.effect.aura)
    if now.target.id == now.user.id:  # an aura around its holder spares it, unless it is for allies
        auras = (aura for aura in auras if aura.aim.shape != "around" or aura.aim.affects == "allies")
    triggers = (trigger for aura in auras for trigger in aura.feature.triggers if trigger.on.startswith("turn"))
    return sum(_of_step(step, now) for trigger in triggers for step in trigger.do)


@_of_step.register
def _(step: If, now: Situation) -> float:
    return of_steps(step.then if holds(step.when, now) else step.otherwise, now)


@_of_step.register
def _(step: Share, now: Situation) -> float:
    times = step.times + step.per_slot * now.power.raised + (cantrip_steps(now.power) if step.grows else 0)
    return times * of_steps(step.do, now)


@_of_step.register
def _(step: Choose, now: Situation) -> float:
    return of_steps(next(iter(step.options.values()), ()), now)


@_of_step.register
def _(step: Each, now: Situation) -> float:
    return of_steps(step.do, now)


@_of_step.register
def _(step: Call, now: Situation) -> float:
    if step.procedure == "weakest first" and now.target.hp > mean(str(step.given.get("dice", 0))):
        return 0
    if step.procedure == "pick foe" and any(c.has_from("dodged", now.user) and not c.down for c in now.scene.fight):
        return 0
    return of_steps(step.do, now)


@_of_step.register
def _(step: Use, now: Situation) -> float:
    used, _ = action_named(now.scene, now.user, step.action)
    if used is None or (used.cost.pool and used.cost.pool.name in now.user.spent):
        return 0
    # Two actions may use each other.
    plain = tuple(each for each in used.steps if not any(isinstance(inner, Use) for inner in all_steps((each,))))
    return of_steps(plain, now) if holds(used.aim.when, now) else 0


def _need_of(now: Situation) -> int:
    """Healing is for the fallen first, and not for a scratch."""
    target = now.target
    return 2 if target.down else 1 if target.hp * 2 <= target.max_hp else 0
