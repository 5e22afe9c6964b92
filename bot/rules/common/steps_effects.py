"""The steps that give and end conditions, push, and pick out an area."""

from msgspec.structs import replace

from bot.engine.conditions import for_rounds, inflict, with_id
from bot.engine.endings import end_and_tell, end_if_idle, linked_condition
from bot.engine.features import features_on
from bot.engine.nearness import is_affected, near
from bot.engine.scene import Scene
from bot.engine.situation import holds
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Apply, Each, End
from bot.model.creature import Condition, Creature, Ending, Link
from bot.model.narration import strong
from bot.model.terms import Lasting
from bot.rules.common.aiming import area_targets
from bot.rules.common.harm import report, waver
from bot.rules.common.steps import living_targets, remind, take_step

DEATH_WARD = "wards off death"
CLOSE_BY = 10  # feet. Off a map, an area this small is taken to catch only those in melee with its centre


def ending_of(scene: Scene, lasts: Lasting | None, user: Creature, target: Creature) -> Ending | None:
    if lasts is None:
        return None
    rounds = lasts.rounds + (scene.dice.roll(lasts.dice).total if lasts.dice else 0)
    if lasts.until is None:
        return for_rounds(scene, target, max(1, rounds))
    if lasts.until == "this turn":
        return Ending("end", next((creature.id for creature in scene.fight.acting()), user.id))
    return Ending(lasts.until, (user if lasts.whose == "user" else target).id, max(1, rounds))


@take_step.register
def _apply(step: Apply, scene: Scene, run: Run) -> None:
    for target in living_targets(scene, run):
        give(scene, run, step, target, None if step.outlasts else run.parent)


def give(scene: Scene, run: Run, step: Apply, target: Creature, parent: Link | None) -> None:
    user = scene.fight.creatures.get(run.cause, scene[run.actor])
    if parent and not linked_condition(scene, parent):
        return
    if step.condition == "dead":
        kill_outright(scene, run, target)
        return
    is_lasting = step.condition in ("prone", "exhaustion")  # these do not end with what caused them
    ends = ending_of(scene, step.lasts, user, target)
    if ends and run.is_reaction and not scene.fight.clock.round:
        ends = Ending("card")
        scene.card.fleeting.append(target.id)
    if step.held:
        parent = hold(scene, user, target, parent)
    has_aura = bool(step.effect and step.effect.aura)
    condition = Condition(
        step.condition,
        source=0 if is_lasting and not (ends or step.effect) else user.id,
        level=int(step.condition == "exhaustion"),
        ends=ends,
        parent=None if is_lasting and not step.effect else parent,
        effect=step.effect and (step.effect if step.effect.power else step.effect.powered(run.power)),
        escape=step.escape or (run.power.dc if step.escape_by else 0),
        escape_by=step.escape_by,
        at=run.at if has_aura else None,
        within=tuple(key for key in run.aimed if key != user.id) if has_aura and not user.at else (),
    )
    if step.also or has_aura or (condition.level and ends):
        condition = with_id(scene[target.id], condition)
    scene.tell(target, inflict(scene, target, condition))
    if scene[target.id].holds(condition):
        for child in step.also:
            give(scene, run, child, target, Link(target.id, condition.id))
    elif step.held and parent:
        end_if_idle(scene, parent)
    if scene[target.id].down and not target.down:
        waver(scene, target)


def kill_outright(scene: Scene, run: Run, target: Creature) -> None:
    """A death that no damage causes. A ward against that is used up instead."""
    wards = [held.condition for held in features_on(scene, scene[target.id], (DEATH_WARD,)) if held.condition]
    if wards:
        scene.tell(target, f"{run.name} would kill {target}, but its {wards[0]} takes the blow.")
        end_and_tell(scene, scene[target.id], wards[:1])
        return
    scene.rules.slay(scene, scene[target.id])
    scene.tell(target, f"{run.name}: {target} dies.")
    report(scene, target)
    if not target.down:
        waver(scene, target)


def hold(scene: Scene, holder: Creature, target: Creature, parent: Link | None = None) -> Link:
    """Marks the holder, so that what it holds the target with ends when it lets go or cannot act."""
    holding = with_id(scene[holder.id], Condition("holding", source=target.id, parent=parent))
    inflict(scene, holder, holding, unavoidable=True)
    return Link(holder.id, holding.id)


@take_step.register
def _end(step: End, scene: Scene, run: Run) -> None:
    if step.conditions:
        for target in map(scene.__getitem__, run.targets):
            end_and_tell(scene, target, [c for c in target.conditions if c.name in step.conditions])
    elif run.condition and scene[run.actor].holds(run.condition):
        user = scene[run.actor]
        end_and_tell(scene, user, [c for c in user.conditions if c.key == run.condition.key])
    elif run.parent and not run.condition and (parent := linked_condition(scene, run.parent)):
        end_and_tell(scene, scene[run.parent.holder], [parent])


@take_step.register
def _each(step: Each, scene: Scene, run: Run) -> None:
    aim = step.aim
    for centre in map(scene.__getitem__, run.targets):
        if centre.at:
            is_aimed = centre.id == run.actor and aim.shape != "around" and run.at
            caught = area_targets(scene, aim, centre, run.at if is_aimed else None, side_of=scene[run.actor])
        else:
            caught = [c for c in near(scene, centre) if is_affected(aim, scene[run.actor], c)]
            caught += [centre] if aim.shape == "sphere" and centre.id != run.actor else []
            line = f"{strong(run.name)} reaches {aim.size} ft from {centre}. Off a map, Fracas counts only those in"
            if aim.size > CLOSE_BY or not caught:
                remind(scene, scene[run.actor], f"{line} melee with it: use /area for anyone else.")
        targets = tuple(c.id for c in caught if holds(aim.when, run.situation(scene, c.id)))
        run_steps(scene, replace(run, steps=step.do, targets=targets[: aim.count or None], aimed=()))
