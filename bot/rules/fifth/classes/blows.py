"""Features that make a further attack, or change the one in hand."""

import re

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.endings import end_conditions
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Situation
from bot.engine.triggers import Pending, Run, run_steps
from bot.errors import Refusal
from bot.model.abilities import Alter, Apply, Attack, Call, End, Feature, Step, Strike, Trigger
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.model.stats import proficiency
from bot.model.terms import Damage, Lasting, Power
from bot.rules.common.amounts import parts_of, roll_parts
from bot.rules.common.harm import hurt
from bot.rules.common.steps import living_targets, procedure
from bot.rules.fifth.classes.arms import light_weapons, weapon_ability

_THROW = (20, 60)  # feet, of a missile that a monk has caught
_CUNNING = "cunning strike"


def then_take(scene: Scene, run: Run, *steps: Step) -> None:
    run_steps(scene, replace(run, steps=steps))


@procedure("mark")
def mark(scene: Scene, run: Run, call: Call) -> None:
    """Counts as its {usage} for this turn."""
    scene.record(scene[run.actor], str(call.given.get("usage")))


@procedure("tag")
def tag(scene: Scene, _run: Run, call: Call) -> None:
    """The attack is then {name}."""
    if pending := scene.pending(Pending):
        scene.amend(Pending, facts=replace(pending.facts, tags=(*pending.facts.tags, str(call.given.get("name")))))


@procedure("action surge")
def action_surge(scene: Scene, run: Run, _call: Call) -> None:
    """Has one more action this turn."""
    user = scene[run.actor]
    scene.record(user, "action surge")
    scene.record(user, pools.SPARE_ACTION)
    scene.say(f"{user} has one more action this turn.")


def without_modifier(user: Creature, attack: Attack) -> Attack:
    """A penalty still counts."""
    modifier = user.modifier(weapon_ability(user, attack))
    parts = re.fullmatch(r"(.*?)([+-]\d+)?", attack.damage[0].dice) if attack.damage else None
    if parts is None or modifier <= 0:
        return attack
    rest = int(parts[2] or 0) - modifier
    first = replace(attack.damage[0], dice=f"{parts[1]}{rest:+}" if rest else parts[1])
    return replace(attack, damage=(first, *attack.damage[1:]))


@procedure("off-hand attack")
def off_hand_attack(scene: Scene, run: Run, _call: Call) -> None:
    """Attacks with its second light weapon, without the ability modifier on the damage."""
    user = scene[run.actor]
    weapons = [weapon for weapon in light_weapons(user) if not user.dropped(weapon)]
    if len(weapons) < 2:
        raise Refusal(f"{user} needs two light weapons in hand.")
    keeps_modifier = has_trait(scene, user, "two-weapon fighting")
    then_take(scene, run, Strike(own=weapons[1] if keeps_modifier else without_modifier(user, weapons[1])))


@procedure("first weapon")
def first_weapon(scene: Scene, run: Run, call: Call) -> None:
    """Attacks with its first weapon that suits."""
    user = scene[run.actor]
    weapon = next((attack for attack in user.attacks if not (attack.melee and call.given.get("ranged"))), None)
    if weapon is None:
        raise Refusal(f"{user} has no weapon for {run.name}.")
    then_take(scene, run, Strike(weapon.name))


@procedure("throw back")
def throw_back(scene: Scene, run: Run, call: Call) -> None:
    """Throws the missile back, as a monk weapon that deals {dice}."""
    user, missile = scene[run.actor], run.facts.attack
    damage = Damage(
        str(call.given.get("dice")), missile.damage[0].type if missile and missile.damage else "", plus=("dex",)
    )
    bonus = user.modifier("dex") + proficiency(user.level)
    thrown = Attack("caught missile", bonus, (damage,), ("ranged",), range=_THROW[0], long_range=_THROW[1])
    then_take(scene, run, Strike(own=thrown))


def _cunning_strikes(user: Creature) -> list[Condition]:
    return [c for c in user.conditions if c.effect and _CUNNING in c.effect.traits]


@procedure("cunning strike")
def cunning_strike(scene: Scene, run: Run, call: Call) -> None:
    """Gives up {dice} of the dice of its next Sneak Attack, for this effect."""
    user = scene[run.actor]
    chosen = [condition for condition in _cunning_strikes(user) if condition.name != run.name.lower()]
    end_conditions(scene, user, chosen[:-1] if has_trait(scene, user, "two cunning strikes") else chosen)
    follow = Trigger("has hit", (*call.do, End()), when=("against:sneak attack",))
    effect = Feature(run.name, triggers=(follow,), traits=(_CUNNING, f"costs {call.given.get('dice')}"))
    then_take(scene, run, Apply(run.name.lower(), effect, Lasting(until="this turn")))


@procedure("cunning sneak attack")
def cunning_sneak_attack(scene: Scene, run: Run, call: Call) -> None:
    """Adds {dice} to the damage, less the dice that its cunning strikes cost."""
    count, _, sides = str(call.given.get("dice")).partition("d")
    prices = (trait for c in _cunning_strikes(scene[run.actor]) if c.effect for trait in c.effect.traits[1:])
    left = int(count) - sum(int(price.removeprefix("costs ")) for price in prices)
    damage = (Damage(f"{left}d{sides}"),) if left > 0 else ()
    then_take(scene, run, Alter("damage", damage=damage), Call("tag", {"name": "sneak attack"}))


@procedure("half damage")
def half_damage(scene: Scene, run: Run, _call: Call) -> None:
    """The cantrip still deals half its damage."""
    user, attack = scene[run.actor], run.facts.attack
    for target in living_targets(scene, run) if attack and attack.damage else ():
        situation = Situation(scene, user, target, run.facts, power=Power(level=user.level))
        harms = roll_parts(situation, parts_of(attack.damage if attack else (), situation))
        halves = [replace(harm, amount=harm.amount // 2) for harm in harms]
        taken = hurt(scene, target, halves, ("magical",), source=user.id)
        scene.tell(target, f"{strong(run.name)}: {target} takes half, {strong(taken.words)}.")
