"""The steps that attack, call for a save, hurt and heal, and the one that alters a roll in progress."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.dice import distribution
from bot.engine.features import has_trait, is_immune
from bot.engine.modifiers import modifiers_for
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.situation import Facts, total
from bot.engine.triggers import Pending, Run, fire, run_steps
from bot.model.abilities import Alter, Apply, Heal, Hurt, If, Save, Steps, Strike
from bot.model.creature import Creature
from bot.model.narration import plural, secret, strong
from bot.model.terms import Damage
from bot.rules.common.amounts import dice_of, parts_of, roll_parts
from bot.rules.common.checks import label_of, save_key
from bot.rules.common.harm import hurt, note_harm_by, report, restore
from bot.rules.common.saving import Saving, roll_save
from bot.rules.common.steps import living_targets, say_of, take_step
from bot.rules.common.strike import Blow, strike
from bot.rules.common.volley import why_not
from bot.rules.common.weapons import attack_named


def tags_of(run: Run) -> tuple[str, ...]:
    return ("magical", "spell") if run.power.spell else ("magical",) if run.power.magical else ()


@take_step.register
def _strike(step: Strike, scene: Scene, run: Run) -> None:
    user = scene[run.actor]
    attack = step.own or (attack_named(user, step.attack) if step.attack else user.weapon)
    if attack is None or user.dropped(attack):
        scene.say(f"{user} has no {step.attack or 'weapon'} to attack with.")
        return
    targets = living_targets(scene, run)
    if len(targets) > 1:  # one by one, so that each blow is told under its own target
        for target in targets:
            run_steps(scene, replace(run, steps=(step,), targets=(target.id,)))
        return
    for target in targets:
        thrown = "thrown" in attack.properties and bool(why_not(scene, user, target, attack, thrown=False))
        if not (step.own or run.force) and (why := why_not(scene, user, target, attack, thrown=thrown)):
            scene.say(why)
            continue
        if len(run.aimed) > 1:
            scene.say(f"At {target}:")
        blow = Blow(actor=user.id, target=target.id, attack=attack, thrown=thrown, edge=run.edge, bonus=run.bonus)
        facts = Facts(name=run.name if step.own else "", tags=tags_of(run) if step.own else ())
        strike(scene, replace(blow, facts=facts, power=run.power, parent=run.parent, force=run.force))


def _rolled(scene: Scene, run: Run, damage: tuple[Damage, ...], targets: list[Creature]) -> list[Harm]:
    if not damage:
        return []
    situation = run.situation(scene, targets[0].id)
    harms = roll_parts(situation, parts_of(damage, situation))
    if harms and run.power.spell and not run.power.has_hurt:
        facts = Facts(name=run.name, tags=(*tags_of(run), *(harm.type for harm in harms)))
        for _, amount, cause, _ in modifiers_for(scene, situation.owner, ("spell damage",), targets[0], facts):
            harms[0] = harms[0].plus(amount, cause)
    return harms


def _how(scene: Scene, run: Run, harms: list[Harm]) -> str:
    dice = " + ".join(harm.dice for harm in harms)
    return _figure(scene, run, f": {dice}") if "d" in dice else ""


def _figure(scene: Scene, run: Run, text: str) -> str:
    """A number of whoever is behind the run. One that has left the fight keeps its secrets."""
    if run.source and run.source not in scene.fight.creatures and scene.fight.setup.secret_stats:
        return secret(text)
    return scene.fight.number(run.situation(scene).owner, text)


def _conditions_in(steps: Steps) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Apply):
            yield from (step.condition, *_conditions_in(step.also), *(step.effect.implies if step.effect else ()))
        elif isinstance(step, If):
            yield from _conditions_in((*step.then, *step.otherwise))


@take_step.register
def _save(step: Save, scene: Scene, run: Run) -> None:
    targets = living_targets(scene, run)
    if not step.damage and step.failed and all(isinstance(each, Apply) for each in step.failed):
        names = [each.condition for each in step.failed if isinstance(each, Apply)]
        for target in [t for t in targets if all(is_immune(scene, t, name) for name in names)]:
            scene.tell(target, f"{target} is immune to being {names[0]}.")
            targets.remove(target)
    if not targets:
        return
    if len(targets) > 1:
        place = {key: index for index, key in enumerate(scene.fight.order)}
        targets.sort(key=lambda target: place[target.id])
    situation, harms = run.situation(scene), _rolled(scene, run, step.damage, targets)
    dc = step.dc + total(step.plus, situation) or run.power.dc or None
    keys = [save_key(scene.rules.words, key) for key in step.ability.split("|")]
    if dc is None and any(scene.rules.to_meet(target, keys[0]) is None for target in targets):
        dc = scene.rules.usual_dc(situation.owner)
    terms = " or ".join(map(label_of, keys)) + (_figure(scene, run, f", DC {dc}") if dc else "")
    if harms:
        amounts = " and ".join(f"{harm.amount} {harm.type}".strip() for harm in harms)
        terms = f"{strong(amounts)} damage{_how(scene, run, harms)}. {terms}, for {'half' if step.half else 'none'}"
    say_of(scene, targets, f"{strong(run.name[:1].upper() + run.name[1:])}: {terms}." if run.name else f"{terms}.")
    tags = [*tags_of(run), *step.against, *(harm.type for harm in harms), *_conditions_in(step.failed)]
    if run.condition:  # a repeated save is against what it would end
        tags.append(run.condition.name)
    saving = Saving(
        ability="|".join(keys),
        dc=dc,
        forced_by=run.cause,
        facts=Facts(name=run.name, at=run.at, tags=tuple(tags)),
        special=step.modifiers,
        harms=tuple(harms),
        half=step.half,
        qualities=tags_of(run),
        run=run if step.failed or step.passed else None,
        failed=step.failed,
        passed=step.passed,
    )
    for target in targets:
        roll_save(scene, replace(saving, actor=target.id))


@take_step.register
def _hurt(step: Hurt, scene: Scene, run: Run) -> int:
    targets, dealt = living_targets(scene, run), 0
    harms = _rolled(scene, run, step.damage, targets) if targets else []
    for target in targets if harms else ():
        facts = Facts(name=run.name, tags=tags_of(run))
        taken = hurt(scene, target, harms, tags_of(run), source=run.cause, facts=facts)
        scene.tell(target, f"{target} takes {strong(taken.words)} from {run.name}{_how(scene, run, harms)}")
        dealt += taken.amount
    if dealt:
        note_harm_by(scene, run.cause)
    return dealt


@take_step.register
def _heal(step: Heal, scene: Scene, run: Run) -> None:
    targets = [
        target
        for target in living_targets(scene, run)
        if step.temporary or target.hp - target.nonlethal < target.max_hp or run.power.spell
    ]
    if not targets:
        is_blank = not any(part.lines for part in scene.card.steps)
        if is_blank and run.facts.name:  # it was chosen, unlike a turn's regeneration, and the card would say nothing
            for target in living_targets(scene, run):
                scene.tell(target, f"{target} is unhurt, so {run.name} heals nothing.")
        return
    situation = run.situation(scene, targets[0].id)
    dice = dice_of(step.amount, situation)
    roll = scene.dice.roll(dice)
    rolled = Harm(roll.total, "", roll.text)
    if not step.temporary:
        facts = Facts(name=run.name, tags=tags_of(run), damage=run.power.slot)
        for _, amount, cause, _ in modifiers_for(scene, situation.owner, ("healing",), targets[0], facts):
            rolled = rolled.plus(amount, cause)
    for target in targets:
        amount, fight = max(0, rolled.amount), scene.fight
        if step.temporary:
            report(scene, scene.update(target, temporary_hp=max(amount, target.temporary_hp)))
            gain = f"gains {fight.number(target, f'{strong(amount)} ')}temporary hit points"
        else:
            if has_trait(scene, target, "most healing") or (
                run.power.spell and has_trait(scene, situation.owner, "heals most")
            ):
                amount += max(distribution(dice)) - roll.total
            gained = restore(scene, target, amount)
            if run.power.spell and run.power.slot and gained:
                fire(scene, "healed", target, target.id, Facts(name=run.name, damage=gained))
            gain = f"regains {fight.number(target, strong(plural(gained, 'hit point')), 'hit points')}"
            gain = f"cannot be healed ({cause})" if (cause := has_trait(scene, target, "cannot heal")) else gain
        scene.tell(target, f"{run.name}: {target} {gain}{_how(scene, run, [rolled]).replace(':', ',', 1)}")


@take_step.register
def _alter(step: Alter, scene: Scene, run: Run) -> None:
    if (pending := scene.pending(Pending)) is None:
        return
    match step.what:
        case "advantage":
            scene.amend(Pending, advantages=(*pending.advantages, run.name))
        case "disadvantage":
            scene.amend(Pending, disadvantages=(*pending.disadvantages, run.name))
        case "reroll":
            scene.amend(Pending, rerolls=True)
        case "succeed" | "fail":
            scene.amend(Pending, succeeds=step.what == "succeed", is_settled=True)
        case "roll" | "ac":
            amount = _amount(scene, run, step, "AC" if step.what == "ac" else "the roll")
            _shift(scene, pending, -amount if step.what == "ac" else amount, run.name)
        case _ if isinstance(pending, Blow):
            _alter_damage(scene, run, step, pending)


def _amount(scene: Scene, run: Run, step: Alter, what: str) -> int:
    roll, user = scene.dice.roll(dice_of(step.amount, run.situation(scene))), scene[run.actor]
    how = f" [{roll.text}]" if roll.on_dice else ""
    if not scene.fight.is_secret(user) or roll.on_dice:
        scene.tell(user, f"{run.name}: {roll.total:+}{how} to {what}.")
    return roll.total


def _shift(scene: Scene, pending: Pending, amount: int, cause: str) -> None:
    if not pending.is_rolled:
        scene.amend(Pending, modifiers=(*pending.modifiers, (amount, cause)))
    elif pending.facts.margin is not None and not pending.is_settled:
        margin = pending.facts.margin + amount
        scene.amend(Pending, facts=replace(pending.facts, margin=margin), succeeds=margin >= 0)


def _alter_damage(scene: Scene, run: Run, step: Alter, blow: Blow) -> None:
    if step.what == "damage":
        extra = parts_of(step.damage, run.situation(scene), run.name)
        if extra and not run.is_announced:
            detail = f" ({run.detail})" if run.detail else ""
            scene.tell(scene[run.actor], f"{strong(run.name)} adds to the damage{detail}.")
        scene.amend(Blow, extra=(*blow.extra, *extra))
    elif step.what == "critical":
        scene.amend(Blow, facts=replace(blow.facts, critical=True))
        scene.say(f"{strong('Critical hit')} ({run.name}).")
    elif step.what == "halve":
        scene.amend(Blow, is_halved=True)
        scene.say(f"{run.name} halves the damage.")
    else:
        scene.amend(Blow, softening=(*blow.softening, (dice_of(step.amount, run.situation(scene)), run.name)))
