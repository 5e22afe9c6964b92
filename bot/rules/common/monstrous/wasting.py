"""Harm beyond hit points: sudden death, drained life and strength, and corroded gear."""

from msgspec.structs import replace

from bot.engine.conditions import for_rounds, inflict
from bot.engine.scene import Scene
from bot.engine.situation import Situation, quantity
from bot.engine.triggers import Run
from bot.model.abilities import Call, End, Feature, Hurt, Trigger
from bot.model.creature import Condition
from bot.model.narration import strong
from bot.model.stats import ABILITIES, modifier_of
from bot.model.terms import Modifier
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.steps_effects import kill_outright

_DRAINED = Feature("drained", "its maximum hit points are that much lower", traits=("ends on long rest",))
_A_DAY = 14_400  # rounds
_RUINED_AT = 5  # points of corrosion
_DEEPEST = 20  # hits that add to one wound


@procedure("die")
def die(scene: Scene, run: Run, _call: Call) -> None:
    """Dies."""
    for target in living_targets(scene, run):
        kill_outright(scene, run, target)


@procedure("stay up")
def stay_up(scene: Scene, run: Run, _call: Call) -> None:
    """Drops to 1 hit point instead."""
    user = scene.update(scene[run.actor], hp=1)
    scene.tell(user, f"{strong(run.name)}: {user} stays on its feet.")


@procedure("stabilize")
def stabilize(scene: Scene, run: Run, _call: Call) -> None:
    """The target is stable."""
    for target in (target for target in living_targets(scene, run) if target.hp <= 0 and not target.has("stable")):
        scene.tell(target, inflict(scene, scene.update(target, death_saves=(0, 0)), "stable"))


@quantity("dealt")
def _dealt(now: Situation, kind: str) -> int:
    """The {} damage dealt."""
    return dict(now.facts.by_type).get(kind, 0)


@procedure("drain")
def drain(scene: Scene, run: Run, call: Call) -> None:
    """Lowers the target's maximum hit points by the damage or by its dice, until a long rest. It dies at 0."""
    kind = str(call.given.get("type", ""))
    amount = _dealt(run.situation(scene), kind) if kind else run.facts.damage
    if "dice" in call.given:
        amount = max(0, scene.dice.roll(str(call.given["dice"])).total)
    for target in living_targets(scene, run) if amount else ():
        most = target.max_hp - target.level_of("drained") - amount
        if most <= 0:
            kill_outright(scene, run, target)
            continue
        inflict(scene, target, Condition("drained", level=amount, effect=_DRAINED))
        scene.update(target, hp=min(target.hp, most))
        now = scene.fight.number(target, f" by {amount}, to {strong(most)}")
        scene.tell(target, f"{run.name} lowers the maximum hit points of {target}{now}.")


@procedure("deepen")
def deepen(scene: Scene, run: Run, call: Call) -> None:
    """The wound does {dice} more each turn."""
    more = str(call.given.get("dice", 1))
    for target in living_targets(scene, run):
        for wound in (c for c in target.conditions if (c.name, c.source) == (call.given.get("wound"), run.actor)):
            match wound.effect:
                case Feature(triggers=(Trigger(do=(Hurt(damage=(first, *_)) as hurt, *after)) as bleeding, *others)):
                    hurt = replace(hurt, damage=(*hurt.damage, replace(first, dice=more))[:_DEEPEST])
                    triggers = (replace(bleeding, do=(hurt, *after)), *others)
                    inflict(scene, target, replace(wound, effect=replace(wound.effect, triggers=triggers)))
                    scene.tell(target, f"The wound of {target} deepens.")


def _lowering(ability: str, score: int, left: int) -> tuple[Modifier, ...]:
    change = modifier_of(left) - modifier_of(score)
    return (
        Modifier((f"{ability} check", f"{ability} save"), change),
        Modifier(("attack", "damage"), change, when=(f"uses:{ability}",)),
    )


@procedure("enfeeble")
def enfeeble(scene: Scene, run: Run, call: Call) -> None:
    """The target's Strength falls to {score} for {days} days."""
    left = int(call.given.get("score", 1))
    for target in living_targets(scene, run):
        if (score := target.scores.get("str", 10)) > left:
            ends = for_rounds(scene, target, _A_DAY * max(1, scene.dice.roll(str(call.given.get("days", 1))).total))
            effect = Feature("enfeebled", f"its Strength is {left}", _lowering("str", score, left))
            scene.tell(target, inflict(scene, target, Condition("enfeebled", ends=ends, effect=effect)))


@procedure("sap")
def sap(scene: Scene, run: Run, call: Call) -> None:
    """Lowers the target's {ability} score by {dice}, until a rest. It dies at 0."""
    ability = str(call.given.get("ability"))
    name = f"lost {ABILITIES.get(ability, ability)}".lower()
    for target in living_targets(scene, run):
        roll, score = scene.dice.roll(str(call.given.get("dice", 1))), target.scores.get(ability, 10)
        left = score - target.level_of(name) - roll.total
        scene.tell(target, f"{target} loses {strong(roll.total)} {ABILITIES.get(ability, ability)}: {roll.text}")
        modifiers, rest = _lowering(ability, score, left), Trigger("short rest", (End(),))
        effect = Feature(name, modifiers=modifiers, triggers=(rest,), traits=("ends on long rest",))
        inflict(scene, target, Condition(name, level=max(1, roll.total), effect=effect))
        if left <= 0:
            kill_outright(scene, run, target)


@procedure("corrode armour")
def corrode_armour(scene: Scene, run: Run, _call: Call) -> None:
    """Armour that the target wears gives 1 less AC, for good."""
    name = "corroded armour"
    for target in living_targets(scene, run):
        lost = target.level_of(name) + 1
        # A sheet does not say what is worn, so a humanoid's AC beyond its Dexterity is taken to be armour.
        if target.type == "humanoid" and target.ac - lost >= 10 + target.modifier("dex"):
            inflict(
                scene, target, Condition(name, level=1, effect=Feature(name, modifiers=(Modifier(("ac",), -lost),)))
            )
            scene.tell(target, f"The armour of {target} corrodes, to {-lost} AC. If it is magical, remove {name}.")


@procedure("corrode weapon")
def corrode_weapon(scene: Scene, run: Run, call: Call) -> None:
    """The weapon that hit it takes -1 to {rolls} rolls, and is ruined at -5."""
    weapon, rolls = run.facts.attack, str(call.given.get("rolls", "damage"))
    for wielder in living_targets(scene, run):
        if weapon is None:
            return
        lost = 1 + sum(c.level for c in wielder.conditions if (c.name, c.item) == ("corroded", weapon.name))
        penalty = Modifier((rolls,), -lost, when=(f"attack is:{weapon.name.replace(' or ', ' ')}",))
        inflict(
            scene,
            wielder,
            Condition("corroded", weapon.name, level=1, effect=Feature("corroded", modifiers=(penalty,))),
        )
        scene.tell(wielder, f"{run.name}: the {weapon.name} of {wielder} corrodes, to {-lost} on {rolls} rolls.")
        if lost >= _RUINED_AT:
            inflict(scene, wielder, Condition("disarmed", weapon.name))
            scene.tell(wielder, "It falls to pieces.")
