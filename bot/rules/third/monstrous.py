"""The procedures behind monsters' special attacks and qualities, and behind spells."""

from msgspec.structs import replace

from bot.engine import roster
from bot.engine.bestiary import monster
from bot.engine.checks import Check
from bot.engine.features import action_named, is_immune
from bot.engine.modifiers import modifiers_for
from bot.engine.nearness import near
from bot.engine.placing import step_aside
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Action, Call
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.rules.common.harm import report
from bot.rules.common.steps import procedure
from bot.rules.third.content.kinds import PAST_RESISTANCE
from bot.rules.third.dying import weigh_nonlethal

_CONFUSION = {
    10: "attacks whoever confused it",
    20: "acts normally",
    50: "only babbles",
    70: "flees",
    100: "attacks the nearest creature",
}


@procedure("heal nonlethal")
def _regenerate(scene: Scene, run: Run, call: Call) -> None:
    """Heals {amount} points of nonlethal damage."""
    user = scene[run.actor]
    if healed := min(user.nonlethal, int(call.given["amount"])):
        weigh_nonlethal(scene, scene.update(user, nonlethal=user.nonlethal - healed))
        wakes = ", and comes round" if user.down and not scene[user.id].down else ""
        scene.tell(user, f"{run.name}: {user} heals{scene.fight.number(user, f' {strong(healed)}')}{wakes}.")
        report(scene, user)


@procedure("when it runs out")
def _when_it_runs_out(scene: Scene, run: Run, call: Call) -> None:
    """Does this if it lasted its whole time."""
    ends = run.condition.ends if run.condition else None
    if ends and not ends.starts:
        run_steps(scene, replace(run, steps=call.do, targets=(run.actor,), parent=None))


@procedure("to foes around")
def _to_foes_around(scene: Scene, run: Run, call: Call) -> None:
    """Does this to each foe within {feet} ft. Off a map, that is its target and those in melee with it."""
    user = scene[run.actor]
    around = {*run.targets, *(creature.id for creature in near(scene, user, int(call.given["feet"])))}
    foes = tuple(key for key in scene.fight.order if key in around and scene[key].side != user.side)
    run_steps(scene, replace(run, steps=call.do, targets=foes, aimed=(), facts=Facts(name=run.name)))


def _is_lost_on_a_swarm(action: Action, target: Creature) -> bool:
    has_one_mind = any(feature.name == "Hive mind" for feature in target.features)
    is_of_the_mind = any("mind-affecting" in text for text in action.aim.when)
    return "swarm" in target.tags and not action.aim.is_area and not (has_one_mind and is_of_the_mind)


def resists(scene: Scene, run: Run, target: Creature) -> bool:
    """Spell resistance, against a caster level check. A supernatural ability ignores it."""
    caster, innate = scene[run.actor], modifiers_for(scene, target, ("spell resistance",))
    action, held = action_named(scene, caster, run.name)
    if action and _is_lost_on_a_swarm(action, target):
        scene.tell(target, f"{target} is a swarm, and immune to what picks out single creatures.")
        return True
    if held and PAST_RESISTANCE in held.feature.traits:
        return False
    resistance = target.bonuses.get("spell resistance", max((each.amount for each in innate), default=0))
    if run.power.spell and is_immune(scene, target, "spells"):
        scene.tell(target, f"{target} is immune to magic.")
        return True
    if not (run.power.spell and resistance):
        return False
    scene.tell(target, f"{target} has spell resistance{scene.fight.number(target, f' {resistance}')}.")
    rolled = Check(caster, "caster level", run.power.level or caster.level).roll(scene.dice)
    verdict = "gets through" if rolled.total >= resistance else "no effect"
    scene.tell(target, f"{rolled.describe(is_secret=scene.fight.is_secret(caster))} → {verdict}")
    return rolled.total < resistance


@procedure("change form")
def _change_form(scene: Scene, run: Run, call: Call) -> None:
    """Takes the figures of {name}, and keeps its wounds."""
    user = scene[run.actor]
    if form := monster(str(call.given["name"]), scene.rules.words.key):
        changed = scene.update(user, **roster.sheet_fields(form, name=user.name))
        scene.rules.set_hit_points(scene, changed, user.hp + form.max_hp - user.max_hp)
        scene.tell(user, f"{user} changes shape{scene.fight.number(user, f': {strong(form.name)}')}.")
        if form.sizes_above(user) > 0:
            step_aside(scene, scene[user.id])


@procedure("act confused")
def _act_confused(scene: Scene, run: Run, _call: Call) -> None:
    """Rolls a d100 for what it does this turn."""
    user = scene[run.actor]
    roll = scene.roll(Check(user, "confusion", sides=100)).total
    scene.conclude(user, next(deed for most, deed in _CONFUSION.items() if roll <= most))
