"""One attack, in stages: roll, hit, damage, riders. Every rule that attacks comes through here."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.barriers import ATTACKING, SEEING, barriers_between, stopped_by
from bot.engine.checks import Check
from bot.engine.features import has_trait, is_watched, may_bear
from bot.engine.modifiers import add_to_check, changes_to, modifiers_for
from bot.engine.nearness import note_melee
from bot.engine.placing import ground_under
from bot.engine.ruleset import AttackRoll, Harm, Part
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import NO_POWER, Facts, Situation
from bot.engine.stages import Attempt, stage
from bot.engine.triggers import Pending, Run, fire, run_steps
from bot.model.abilities import Attack, Event, Steps
from bot.model.creature import Creature, Link
from bot.model.narration import secret, strong
from bot.model.terms import Power
from bot.rules.common.amounts import parts_of
from bot.rules.common.harm import Blunting, Taken, hurt


class Blow(Pending, frozen=True, kw_only=True):
    """An attack under way. `facts` may start with `gap`, `ran`, and tags such as "opportunity" and "charging"."""

    attack: Attack
    thrown: bool = False
    at_charger: bool = False
    multiplier: int = 1
    multiplied_by: str = ""
    counts: bool = False  # whether a hit is added to the `hits` of the stage that follows it
    power: Power = NO_POWER
    parent: Link | None = None  # what its riders' conditions end with
    extra: tuple[Part, ...] = ()
    armour: int = 0  # what features added to the target's AC when it was rolled
    was_hit: bool = False  # by the roll, before anyone reacted
    is_halved: bool = False
    softening: tuple[tuple[str, str], ...] = ()  # dice to take off the damage once it is rolled, each with its cause


def blow_of(attempt: Attempt, attack: Attack) -> Blow:
    """The actor's attack on the target, with what was typed."""
    return Blow(
        actor=attempt.actor,
        target=attempt.target,
        attack=attack,
        force=attempt.force,
        edge=attempt.edge,
        bonus=attempt.bonus,
    )


def strike(scene: Scene, blow: Blow) -> None:
    """Schedules the attack. What must come after it is scheduled with `scene.then`."""
    scene.then(_declare, blow)


def aim(scene: Scene, blow: Blow) -> AttackRoll:
    """The attack roll, with all that bears on it."""
    attacker, target, attack = scene[blow.actor], scene[blow.target], blow.attack
    facts = _facts(scene, blow)
    bonus = attack.bonus + (blow.power.attack if "spell" in attack.properties else 0)
    check = blow.altered(blow.aided(Check(attacker, attack.name, bonus)))
    swing = AttackRoll(check, target, attack, facts, blow.multiplier, blow.multiplied_by, blow.at_charger)
    add_to_check(
        scene, check, attacker, modifiers_for(scene, attacker, scene.rules.attack_selectors(swing), target, facts)
    )
    add_to_check(scene, check, target, modifiers_for(scene, target, ("attacked",), attacker, facts), "target ")
    if is_watched(scene):
        _aim_past_barriers(scene, swing)
    scene.rules.aim(scene, swing)
    return swing


def _aim_past_barriers(scene: Scene, swing: AttackRoll) -> None:
    check, attacker, target = swing.check, swing.check.who, swing.target
    for barrier in barriers_between(scene, ATTACKING, attacker, target, swing.facts):
        check.add(barrier.modifier.amount, barrier.name)
    for watcher, other, way in ((attacker, target, -1), (target, attacker, 1)) if scene.rules.has_advantage else ():
        if (screen := stopped_by(scene, SEEING, watcher, other)) and not can_see(scene, watcher, other):
            check.lean(way, screen, screen)


def _facts(scene: Scene, blow: Blow) -> Facts:
    attacker, target, attack, facts = scene[blow.actor], scene[blow.target], blow.attack, blow.facts
    ranged, gap = blow.thrown or not attack.melee, facts.gap
    if gap is None and (gap := ground_under(scene, attacker, target).gap(attacker, target)) is not None:
        gap = gap if ranged else min(gap, attack.reach)
    return replace(facts, name=facts.name or attack.name, attack=attack, ranged=ranged, gap=gap)


def armour_from_features(scene: Scene, target: Creature, attacker: Creature, facts: Facts) -> list[tuple[int, str]]:
    return changes_to(target.ac, modifiers_for(scene, target, ("ac",), attacker, facts))


def _fire_both(scene: Scene, blow: Blow, attackers: Event, targets: Event) -> None:
    fire(scene, attackers, scene[blow.actor], blow.target, blow.facts)
    fire(scene, targets, scene[blow.target], blow.actor, blow.facts)


@stage("attack.declare", lapses=False)
def _declare(scene: Scene, blow: Blow) -> None:
    attacker, blow = scene[blow.actor], replace(blow, facts=_facts(scene, blow))
    scene.record(attacker, "attack")
    if blow.attack.cost and blow.attack.cost.pool:
        pools.draw(scene, attacker, blow.attack.cost.pool)
    _fire_both(scene, blow, "attacks", "attacked")
    scene.then(_roll, blow)


@stage("attack.roll", lapses=False)
def _roll(scene: Scene, blow: Blow) -> None:
    if blow.is_settled and not blow.succeeds:
        scene.say(f"The attack on {scene[blow.target]} is lost.")
        return
    if not blow.force and (barrier := stopped_by(scene, ATTACKING, scene[blow.actor], scene[blow.target], blow.facts)):
        scene.say(f"{strong(barrier)} stops the attack on {scene[blow.target]}.")
        return
    swing = aim(scene, blow)
    swing.armour = armour_from_features(scene, swing.target, swing.check.who, swing.facts)
    hit = scene.rules.hits(scene, swing)
    facts = replace(swing.facts, natural=scene.last_roll.natural if scene.last_roll else 0)
    if not swing.ranged:
        note_melee(scene, swing.check.who, swing.target)
    blow = replace(
        blow,
        facts=replace(facts, edge=swing.check.edge, critical=swing.critical, margin=swing.margin),
        is_rolled=True,
        rerolls=False,
        succeeds=hit,
        is_settled=swing.margin is None,
        armour=sum(amount for amount, _ in swing.armour),
        multiplier=swing.multiplier,
        multiplied_by=swing.multiplied_by,
    )
    if hit:
        fire(scene, "would be hit", swing.target, blow.actor, blow.facts)
    else:
        fire(scene, "would miss", swing.check.who, blow.target, blow.facts)
    scene.then(_land, replace(blow, was_hit=hit))


@stage("attack.land", lapses=False)
def _land(scene: Scene, blow: Blow) -> None:
    attacker, target, facts = scene[blow.actor], scene[blow.target], blow.facts
    if blow.rerolls:
        scene.then(_roll, replace(blow, is_settled=False))
        return
    hit = blow.succeeds
    if hit and not blow.is_settled and facts.margin is not None and target.conditions and may_bear(scene, target, "ac"):
        raised = sum(amount for amount, _ in armour_from_features(scene, target, attacker, facts)) - blow.armour
        hit = raised <= 0 or facts.margin >= raised
    if hit != blow.was_hit:
        scene.say(f"That makes it a {strong('hit' if hit else 'miss')}.")
    if not hit:
        _follow_with(scene, blow, blow.attack.on_miss)
        _fire_both(scene, blow, "has missed", "was missed")
        return
    if blow.counts and (waiting := scene.pending(Attempt)):
        scene.amend(Attempt, hits=waiting.hits + 1)
        scene.decided("Success")
    _fire_both(scene, blow, "hits", "is hit")
    scene.then(_damage, blow)


@stage("attack.damage", lapses=False)
def _damage(scene: Scene, blow: Blow) -> None:
    attacker, target, attack = scene[blow.actor], scene[blow.target], blow.attack
    taken = Taken(0, "")
    if harms := _roll_damage(scene, blow):
        is_magical = blow.power.magical or has_trait(scene, attacker, "magical attacks")
        qualities = (*scene.rules.qualities_of(scene, attacker, attack), *(["magical"] if is_magical else []))
        blunting = Blunting(blow.is_halved, _softened(scene, blow))
        taken = hurt(scene, target, harms, qualities, source=attacker.id, facts=blow.facts, blunting=blunting)
        rolled = scene.fight.number(attacker, f": {' + '.join(harm.dice for harm in harms)}")
        times = f" (counting ×{blow.multiplier} for {blow.multiplied_by})" if blow.multiplier > 1 else ""
        scene.say(f"{target} takes {strong(taken.words)}{rolled}{times}")
    elif not (attack.on_hit or any(t.on == "has hit" for feature in attacker.features for t in feature.triggers)):
        scene.say(f"{attack.name} deals no damage: the GM applies its effect.")
    faces = harms[0].faces if harms else ()
    blow = replace(blow, facts=replace(blow.facts, damage=taken.amount, by_type=taken.by_type, faces=faces))
    _follow_with(scene, blow, attack.on_hit)
    _fire_both(scene, blow, "has hit", "was hit")


def _softened(scene: Scene, blow: Blow) -> int:
    target, points = scene[blow.target], 0
    for dice, cause in blow.softening:
        roll = scene.dice.roll(dice)
        points += roll.total
        figure = f"{roll.total} [{roll.text}]" if roll.on_dice else str(roll.total)
        scene.tell(target, f"{cause} takes {scene.fight.number(target, figure, 'some')} off the damage.")
    return points


def _roll_damage(scene: Scene, blow: Blow) -> list[Harm]:
    attacker, target, facts = scene[blow.actor], scene[blow.target], blow.facts
    situation = Situation(scene, attacker, target, facts, power=blow.power)
    own = parts_of(blow.attack.damage, situation)
    for modifier, *_ in modifiers_for(scene, attacker, ("damage die",), target, facts) if own else ():
        own[0] = Part(re.sub(r"^\d*d\d+", modifier.dice, own[0].dice), modifier.type or own[0].type)
    swing = AttackRoll(Check(attacker, ""), target, blow.attack, facts, blow.multiplier, critical=facts.critical)
    is_boosted = blow.power.spell and not blow.power.has_hurt
    selectors = [*scene.rules.damage_selectors(swing), *(["spell damage"] if is_boosted else [])]
    counted = modifiers_for(scene, attacker, selectors, target, facts) if own else []
    bonuses, added = [], []
    for modifier, amount, cause, _ in counted:
        if amount and not modifier.type:
            bonuses.append((amount, cause))
        if modifier.dice or (amount and modifier.type):
            added.append(Part(modifier.dice or str(amount), modifier.type, cause))
    if not (parts := [*own, *added, *blow.extra]):
        return []
    kind = parts[0].type or "physical"
    harms = scene.rules.damage(scene, swing, [replace(part, type=part.type or kind) for part in parts], bonuses)
    for modifier, _, cause, _ in counted:
        if modifier.times != 1:
            harms = [replace(harm, amount=int(harm.amount * modifier.times)) for harm in harms]
            scene.say(f"{cause} changes the damage, ×{modifier.times:g}.")
    return harms


def _follow_with(scene: Scene, blow: Blow, steps: Steps) -> None:
    if steps:
        run = Run(actor=blow.actor, targets=(blow.target,), name=blow.attack.name, steps=steps, facts=blow.facts)
        run_steps(scene, replace(run, power=blow.power, parent=blow.parent, force=blow.force))


def against(scene: Scene, target: Creature, ac: int, adjustments: Sequence[tuple[int, str]] = ()) -> str:
    """Words for the armour class that was attacked, with the causes that moved it."""
    if not adjustments:
        return scene.fight.number(target, f" against AC {ac}")
    terms = "".join(f" {amount:+} {cause}" for amount, cause in adjustments if amount)
    causes = ", ".join(cause for _, cause in adjustments)
    full = f" against AC {ac}{terms and f' ({target.ac}{terms})'}"
    return secret(full, causes and f" (AC changed by: {causes})") if scene.fight.is_secret(target) else full
