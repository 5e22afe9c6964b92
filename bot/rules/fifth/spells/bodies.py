"""Spells that cure, revive, disarm, or change a creature's size or its hit point maximum."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.endings import end_and_tell, lift
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.stages import STAGES
from bot.engine.ties import fit_new_size
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Apply, Call, Trigger
from bot.model.creature import Condition, Creature
from bot.model.narration import plural, strong
from bot.model.stats import SIZES
from bot.model.terms import Modifier
from bot.rules.common.harm import hurt, report, restore
from bot.rules.common.resting import Rest
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.steps_effects import give
from bot.rules.common.steps_harm import tags_of
from bot.rules.fifth.spells.picking import rolled
from bot.spelling import fold


def _of_kind(creature: Creature, kind: str) -> list[Condition]:
    """By name, or by a trait of the effect such as "curse". Curses and diseases are also named for what they are."""
    stem = kind.removesuffix("e")
    return [c for c in creature.conditions if stem in c.name or (c.effect and kind in c.effect.traits)]


@procedure("cure")
def cure(scene: Scene, run: Run, call: Call) -> None:
    """Every {kind} on the target ends."""
    for target in living_targets(scene, run):
        end_and_tell(scene, target, [c for kind in str(call.given["kind"]).split("|") for c in _of_kind(target, kind)])


@procedure("lose temporary")
def lose_temporary(scene: Scene, run: Run, call: Call) -> None:
    """The temporary hit points that this gave are lost."""
    for target in living_targets(scene, run):
        most = run.power.modifier if call.given.get("most") == "modifier" else target.temporary_hp
        if 0 < target.temporary_hp <= most:  # any more came from elsewhere
            report(scene, scene.update(target, temporary_hp=0))


@procedure("break sway")
def break_sway(scene: Scene, run: Run, call: Call) -> None:
    """The target is no longer charmed, frightened or possessed by any {kinds}."""
    kinds, creatures = str(call.given.get("kinds")).split("|"), scene.fight.creatures
    for target in living_targets(scene, run):
        sways = (c for c in target.conditions if c.name in ("charmed", "frightened", "possessed"))
        end_and_tell(scene, target, [c for c in sways if c.source in creatures and creatures[c.source].type in kinds])


@procedure("cure one")
def cure_one(scene: Scene, run: Run, call: Call) -> None:
    """One of these ends, the first that the target has unless `choice` names another: {of}."""
    kinds = sorted(str(call.given["of"]).split("|"), key=lambda kind: not kind.startswith(fold(run.choice)))
    for target in living_targets(scene, run):
        found = next(filter(None, (_of_kind(target, kind) for kind in kinds)), [])
        if not found:
            scene.tell(target, f"{target} has nothing that {run.name} ends.")
        elif found[0].name == "exhaustion" and found[0].level > 1:
            eased = replace(found[0], level=found[0].level - 1)
            scene.update(target, conditions=tuple(eased if c is found[0] else c for c in target.conditions))
            scene.tell(target, f"{target} loses a level of exhaustion.")
        else:
            end_and_tell(scene, target, found[:1] if found[0].name == "exhaustion" else found)


@procedure("revive")
def revive(scene: Scene, run: Run, call: Call) -> None:
    """A dead target lives again, with {points} of its hit points."""
    for target in map(scene.__getitem__, run.targets):
        if not target.has("dead"):
            scene.tell(target, f"{target} is not dead.")
            continue
        lift(scene, target, "dead")
        scene.rules.set_hit_points(scene, scene[target.id], target.max_hp if call.given["points"] == "all" else 1)
        scene.tell(target, f"{target} returns to life.")
        report(scene, target)
        run_steps(scene, replace(run, steps=call.do, targets=(target.id,)))


@procedure("share healing")
def share_healing(scene: Scene, run: Run, call: Call) -> None:
    """The targets share up to {total} hit points, each healed in full in the order named."""
    left = int(call.given["total"])
    for target in living_targets(scene, run):
        gained = restore(scene, target, left)
        left -= gained
        scene.tell(
            target, f"{target} regains {scene.fight.number(target, strong(plural(gained, 'hit point')), 'hit points')}."
        )


@procedure("splash")
def splash(scene: Scene, run: Run, call: Call) -> None:
    """The target takes half of {dice} {type} damage (+{more} for each higher slot level)."""
    for target in living_targets(scene, run):
        harm = Harm(rolled(scene, run, call) // 2, str(call.given["type"]))
        taken = hurt(scene, target, [harm], tags_of(run), source=run.actor)
        scene.tell(target, f"{target} takes {strong(taken.words)}, which is half.")


def _give_until(scene: Scene, run: Run, call: Call, target: Creature, undo: Call, *shown: Modifier) -> bool:
    """Gives the call's effect, which runs `undo` as it ends. Returns whether it is new, since none counts twice."""
    (step,) = call.do
    assert isinstance(step, Apply)
    assert step.effect
    if target.has(step.condition):
        scene.tell(target, f"{target} is already under {run.name}.")
        return False
    triggers, modifiers = (*step.effect.triggers, Trigger("ends", (undo,))), (*step.effect.modifiers, *shown)
    effect = replace(step.effect, triggers=triggers, modifiers=modifiers)
    give(scene, run, replace(step, effect=effect), target, run.parent)
    return bool(scene[target.id].has(step.condition))


@procedure("raise maximum")
def raise_maximum(scene: Scene, run: Run, call: Call) -> None:
    """Its hit points and their maximum rise by {dice} (+{more} for each higher slot level) while it has this."""
    amount = rolled(scene, run, call)
    undo = Call("lower maximum", {"by": amount}, who="user")
    for target in living_targets(scene, run):
        if _give_until(scene, run, call, target, undo, Modifier(("max hp",), amount)):
            restore(scene, scene.update(target, max_hp=target.max_hp + amount), amount)
            scene.tell(target, f"The maximum hit points of {target} rise{scene.fight.number(target, f' by {amount}')}.")


@procedure("lower maximum")
def lower_maximum(scene: Scene, run: Run, call: Call) -> None:
    """Its hit point maximum falls back by {by}."""
    user = scene[run.actor]
    most = max(1, user.max_hp - int(call.given["by"]))
    scene.update(user, max_hp=most, hp=min(user.hp, most))
    scene.tell(user, f"The maximum hit points of {user} fall back{scene.fight.number(user, f' to {most}')}.")


@procedure("never to nothing")
def never_to_nothing(scene: Scene, run: Run, call: Call) -> None:
    """Stopping at a maximum of 1."""
    for target in living_targets(scene, run):
        damage = min(run.facts.damage, target.max_hp - target.level_of("drained") - 1)
        run_steps(scene, replace(run, steps=call.do, targets=(target.id,), facts=replace(run.facts, damage=damage)))


@procedure("resize")
def resize(scene: Scene, run: Run, call: Call) -> None:
    """The target's size changes by {by} while it has this."""
    sizes = scene.rules.words.sizes
    for target in living_targets(scene, run):
        if _give_until(scene, run, call, target, Call("own size", {"size": target.size}, who="user")):
            size = SIZES[SIZES.index(target.size) + int(call.given["by"])]
            fit_new_size(scene, scene.update(target, size=size if size in sizes else target.size))
            scene.tell(target, f"{target} is now {scene[target.id].size}.")


@procedure("own size")
def own_size(scene: Scene, run: Run, call: Call) -> None:
    """It is {size} again."""
    fit_new_size(scene, scene.update(scene[run.actor], size=call.given["size"]))


@procedure("drop weapon")
def drop_weapon(scene: Scene, run: Run, _call: Call) -> None:
    """It drops the weapon in its hand."""
    for target in living_targets(scene, run):
        if (weapon := target.weapon) and "natural" not in weapon.properties:
            scene.tell(target, inflict(scene, target, Condition("disarmed", weapon.name)))


@procedure("short rest")
def short_rest(scene: Scene, run: Run, _call: Call) -> None:
    """It gains what a short rest gives."""
    for target in living_targets(scene, run):
        scene.then(STAGES["5e.rest.short"], Rest(actor=target.id, kind="short"))
