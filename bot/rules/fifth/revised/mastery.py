"""The weapon masteries that need more than steps. The rest are in data/5e-2024/classes/general.toml."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.nearness import near
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run
from bot.model.abilities import Call, Feature, Strike
from bot.model.creature import Condition, Creature, Ending
from bot.model.narration import strong
from bot.model.terms import Modifier
from bot.rules.common.harm import hurt
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.volley import Volley, why_not
from bot.rules.fifth.classes.arms import weapon_ability
from bot.rules.fifth.classes.blows import then_take, without_modifier


@predicate("mastery")
def _mastery(now: Situation, name: str) -> bool:
    """It has mastered the weapon, whose mastery is {}."""
    return now.facts.attack is not None and now.facts.attack.mastery == name


@predicate("last melee blow")
def _last_melee_blow(now: Situation) -> bool:
    """No further melee blow of its multiattack is to come."""
    volley = now.scene.pending(Volley)
    return volley is None or volley.actor != now.user.id or not any(blow.attack.melee for blow in volley.blows)


def _second_foe(now: Situation) -> Creature | None:
    scene, user, weapon = now.scene, now.user, now.facts.attack
    if not (user.at and now.target.at and weapon):
        return None
    foes = (c for c in near(scene, now.target) if c.side != user.side and not (c.down or c.hidden))
    return next((foe for foe in foes if not why_not(scene, user, foe, weapon, thrown=False)), None)


@predicate("second foe in reach")
def _second_foe_in_reach(now: Situation) -> bool:
    """On a map, another foe in its reach is within 5 ft of the target."""
    return _second_foe(now) is not None


@procedure("cleave")
def cleave(scene: Scene, run: Run, _call: Call) -> None:
    """Attacks a second foe with that weapon, without the ability modifier on the damage."""
    user = scene[run.actor]
    if second := _second_foe(run.situation(scene)):
        scene.say(f"{strong(run.name)} carries on to {second}.")
        run = replace(run, targets=(second.id,), aimed=())
    cleavers = [weapon for weapon in user.attacks if weapon.mastery == "cleave" and not user.dropped(weapon)]
    if weapon := run.facts.attack or next(iter(cleavers), None):
        then_take(scene, run, Strike(own=without_modifier(user, weapon)))


@procedure("graze")
def graze(scene: Scene, run: Run, _call: Call) -> None:
    """Deals its ability modifier as the weapon's damage."""
    user, attack = scene[run.actor], run.facts.attack
    if attack and attack.damage and (modifier := user.modifier(weapon_ability(user, attack))) > 0:
        for target in living_targets(scene, run):
            taken = hurt(scene, target, [Harm(modifier, attack.damage[0].type)], attack.properties, source=user.id)
            scene.tell(target, f"{strong('Graze')}: {target} takes {strong(taken.words)}.")


@procedure("opening")
def opening(scene: Scene, run: Run, call: Call) -> None:
    """Has advantage on its next attack on the target, until the end of its next turn."""
    user, name = scene[run.actor], str(call.given.get("name"))
    effect = Feature(name, modifiers=(Modifier(("attack",), edge="advantage", once=True, when=("target is source",)),))
    for target in living_targets(scene, run):
        inflict(scene, user, Condition(name.lower(), source=target.id, ends=Ending("end", user.id, 1), effect=effect))
        scene.tell(user, f"{strong(name)}: {user} has advantage on its next attack on {target}.")
