"""What monsters' special attacks need beyond the common steps."""

from msgspec.structs import replace

from bot.engine.conditions import inflict, with_id
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate, quantity
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Apply, Call
from bot.model.creature import Condition, Creature, Link, Usage
from bot.model.narration import plural, strong
from bot.model.stats import ABILITIES
from bot.model.terms import Lasting
from bot.rules.common.harm import Fall, report
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.steps_effects import ending_of, give
from bot.rules.first.dying import share_of_levels
from bot.rules.first.tables import LOSSES, class_levels, level_of, score_of


@predicate("rolled at least")
def _rolled_at_least(now: Situation, face: int) -> bool:
    """The attack's die is {} or more."""
    return now.facts.natural >= face


@predicate("in view")
def _in_view(now: Situation) -> bool:
    """It is not hidden."""
    return not now.user.hidden


@predicate("hit by")
def _hit_by(now: Situation, points: int) -> bool:
    """The attack roll is {} or more above what it needed."""
    return (now.facts.margin or 0) >= points


@predicate("target level under")
def _target_level_under(now: Situation, level: int) -> bool:
    """The target is under level {}."""
    return level_of(now.target) < level


@quantity("full hit points")
def _full_hit_points(now: Situation) -> int:
    """Its full hit points."""
    return now.owner.max_hp


@quantity("hit points left")
def _hit_points_left(now: Situation) -> int:
    """The hit points that it has left."""
    return max(0, now.owner.hp)


def face_once(scene: Scene, run: Run) -> list[Creature]:
    """The targets that have not faced this from its user before. From now on they have."""
    what = f"faced {run.name} of {run.cause}"
    fresh = [target for target in living_targets(scene, run) if what not in target.usage]
    for target in fresh:
        scene.update(target, usage=target.usage | {what: Usage(0, 0, 1)})  # `scene.record` forgets in free play
    return fresh


@procedure("once a fight")
def once_a_fight(scene: Scene, run: Run, call: Call) -> None:
    """Once for each creature."""
    if fresh := face_once(scene, run):
        run_steps(scene, replace(run, steps=call.do, targets=tuple(target.id for target in fresh)))


@procedure("drain levels")
def drain_levels(scene: Scene, run: Run, call: Call) -> None:
    """Drains {levels} of its levels, each with its share of hit points. With none left, it dies."""
    levels = int(call.given.get("levels", 1))
    for target in living_targets(scene, run):
        if target.type in ("undead", "construct"):
            scene.tell(target, f"{target} has no life to drain.")
        elif levels >= (sum(class_levels(target).values()) or level_of(target)):
            give(scene, run, Apply("dead"), target, None)
        else:
            inflict(scene, target, Condition("drained", level=levels))
            lost = min(max(0, target.hp - 1), share_of_levels(target, levels))
            scene.update(target, hp=target.hp - lost)
            points = scene.fight.number(target, f" and {plural(lost, 'hit point')}")
            scene.tell(target, f"{run.name}: {target} loses {strong(plural(levels, 'level'))}{points}.")
            report(scene, target)


@procedure("lose score")
def lose_score(scene: Scene, run: Run, call: Call) -> None:
    """Takes {points} from its {ability} score. At 0 Strength or Intelligence, it dies."""
    ability, points = str(call.given.get("ability")), str(call.given.get("points", 1))
    lasts = Lasting(dice=str(call.given["rounds"])) if "rounds" in call.given else None
    for target in living_targets(scene, run) if ability in LOSSES else ():
        lost = score_of(target, ability) // 2 if points == "half" else scene.dice.roll(points).total
        if lost <= 0:
            continue
        loss = Condition(LOSSES[ability], level=lost, ends=ending_of(scene, lasts, scene[run.actor], target))
        inflict(scene, target, with_id(target, loss) if lasts else loss)
        scene.tell(target, f"{run.name}: {target} loses {scene.fight.number(target, f'{lost} ')}{ABILITIES[ability]}.")
        if ability in ("str", "int") and not score_of(scene[target.id], ability):
            give(scene, run, Apply("dead"), target, None)


@procedure("die in")
def die_in(scene: Scene, run: Run, call: Call) -> None:
    """It dies in {rounds} rounds, unless it is freed or cured first."""
    for target in living_targets(scene, run):
        grip = next((c for c in scene[run.actor].conditions if (c.name, c.source) == ("holding", target.id)), None)
        if call.given.get("held") and not grip:
            continue
        if not target.has("doomed"):
            _doom(scene, target, str(call.given.get("rounds", 1)), Link(run.actor, grip.id) if grip else None)


def _doom(scene: Scene, target: Creature, dice: str, parent: Link | None) -> None:
    rounds = max(1, scene.dice.roll(dice).total)
    inflict(scene, target, Condition("doomed", level=rounds, parent=parent))
    scene.tell(target, f"{target} will die in {plural(rounds, 'round')}.")


@procedure("doom nears")
def doom_nears(scene: Scene, run: Run, _call: Call) -> None:
    """Counts a round off, and dies after the last."""
    user = scene[run.actor]
    counted = (replace(c, level=c.level - 1) if c.name == "doomed" and c.level else c for c in user.conditions)
    if user.level_of("doomed") == 1:
        scene.update(user, conditions=tuple(c for c in user.conditions if c.name != "doomed"))
        give(scene, replace(run, name="Time runs out"), Apply("dead"), user, None)
    else:
        scene.update(user, conditions=tuple(counted))


@procedure("fight on")
def fight_on(scene: Scene, run: Run, call: Call) -> None:
    """It fights on for {rounds} rounds, or until it is {limit} hit points past 0."""
    user, fall = scene[run.actor], scene.pending(Fall)
    if fall and not user.has("doomed") and (left := int(call.given.get("limit", 0)) + fall.hp - fall.amount) > 0:
        scene.update(user, hp=min(left, user.max_hp))
        scene.tell(user, f"{run.name}: {user} fights on, mortally wounded.")
        _doom(scene, user, str(call.given.get("rounds", 1)), None)
