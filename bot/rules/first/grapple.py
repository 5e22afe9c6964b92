"""Grappling, and getting out of a hold."""

from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.endings import end_and_tell, end_conditions
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.stages import Attempt, manoeuvre, recast
from bot.engine.triggers import Run
from bot.model.abilities import Action, Call
from bot.model.creature import Condition, Creature, Ending
from bot.model.narration import strong
from bot.model.terms import SELF
from bot.rules.common.acting import natural_reach, opponents, require_attack, require_reach
from bot.rules.common.steps import procedure
from bot.rules.common.steps_effects import hold
from bot.rules.first.tables import row, score_of
from bot.rules.first.unarmed import batter, gets_hold, has_many_legs, require_seizable, size_modifier

THROW = 9
# By result: the hold if it is the stronger of the two, the hold if it is not, and how much of the damage is real.
_HOLDS = {
    2: ("an arm grab", "an elbow bash", 1),
    5: ("a waist lock", "a leg hold", 1),
    6: ("a rear choke", "a head butt", 2),
    7: ("an arm lock", "a wicked elbow bash", 2),
    8: ("a head lock", "a gouge", 2),
}
_CHOKE = 6
_FLOORING = (7, 8)
_FREEING = (5, 7, 8, THROW)
# For each test of Strength: its die, and the highest face that passes, by score.
_STRENGTH_TESTS = {
    "minor test": (6, {0: 1, 8: 2, 16: 3, 19: 5}),
    "major test": (100, {0: 0, 8: 1, 10: 2, 12: 4, 14: 7, 16: 10, 17: 13, 18: 16, 19: 40}),
}

KEEP_HOLD = Action("Keep hold", (Call("keep hold", who="user"),), aim=SELF, when=("has a wrestling hold",))


@manoeuvre("grapple", "1e", has_odds=True)
def grapple(scene: Scene, attempt: Attempt) -> None:
    """With both hands free, and in place of your attacks, seize a foe. Nothing with four legs or more can grapple or
    be grappled.

    1. The target, and each armed ally beside it, may fend you off with an attack roll that deals no damage.

    2. Your unarmed attack needs 2 on a d20, and 2 more for each point of armour that you wear. Speed counts for both,
    and the target's armour counts against it. Joining a grapple fails only on a 1.

    3. A d8, changed by both sizes, is the damage and the hold. Most of the damage is temporary: it fades by 1 a round,
    and knocks out a creature that has no more hit points than that. 2 or more holds, 6 silences, 7 and 8 bring the
    target down, and 9 throws it, so that it loses its next turn.

    Both can then use only daggers and natural weapons. /use keep hold deals the same damage again. /use escape is a
    grapple in return, which breaks free on a 5, or 7 or more, that beats the hold.
    """
    actor, target = opponents(scene, attempt, "tries to grapple")
    require_attack(scene, actor, target)
    if has_many_legs(actor):
        scene.forbid(f"{actor} has too many legs to grapple. It can /overbear.")
    require_seizable(scene, target, "grappled")
    require_reach(scene, actor, target, natural_reach(actor))
    spend(scene, actor, scene.rules.action_name)
    if gets_hold(scene, attempt):
        wrestle(scene, attempt)


def _hold_on(held: Creature, holder: Creature) -> int:
    return sum(c.level for c in held.conditions if c.name == "grappled" and c.source == holder.id)


def _roll_hold(scene: Scene, actor: Creature, target: Creature, bonus: int) -> int:
    check = Check(actor, "the hold", sides=8)
    check.add(size_modifier(actor) - size_modifier(target), "size")
    check.add(bonus, "a foe thrown down")
    return scene.test(lambda rolled: max(1, min(THROW, rolled.total)), check)


def _release(scene: Scene, held: Creature, holder: Creature) -> None:
    holds = [c for c in scene[held.id].conditions if c.name in ("grappled", "overborne") and c.source == holder.id]
    end_conditions(scene, held, holds)


def wrestle(scene: Scene, attempt: Attempt, bonus: int = 0, *, is_follow_up: bool = False) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    scene.step("The hold")
    result = _roll_hold(scene, actor, target, bonus)
    scene.decided("Success" if result > 1 else "Failure")
    if result == THROW:
        scene.say(f"{actor} throws {target}, who loses its next turn.")
        _release(scene, actor, target)
        batter(scene, actor, target, THROW, 3)
        inflict(scene, target, Condition("stunned", ends=Ending("end", target.id, 1)))
        result = max(2, min(THROW - 1, _roll_hold(scene, actor, target, 2)))
    others = [c for c in scene[actor.id].conditions if c.name == "holding" and c.source != target.id]
    end_conditions(scene, actor, others)
    line = _take_hold(scene, scene[actor.id], scene[target.id], result)
    scene.finish(result > 1 or is_follow_up, line)


def _take_hold(scene: Scene, actor: Creature, target: Creature, result: int) -> str:
    """Returns the line that says what came of it."""
    old = [c for c in target.conditions if c.name == "grappled" and c.source == actor.id]
    scene.update(target, conditions=tuple(c for c in target.conditions if c not in old))
    if result == 1:
        batter(scene, actor, target, 1, 0)
        end_conditions(scene, actor, [c for c in actor.conditions if c.name == "holding"] if old else [])
        return f"{actor} only scuffles with {target}."
    stronger, weaker, real = row(_HOLDS, result)
    controls = result > _hold_on(actor, target)
    batter(scene, actor, target, result, real)
    if scene[target.id].has("dead"):
        return f"{target} is dead."
    inflict(scene, target, Condition("grappled", source=actor.id, level=result, parent=hold(scene, actor, target)))
    if controls and result in _FLOORING:
        scene.say(inflict(scene, target, "prone"))
    elif controls and result == _CHOKE:
        scene.say(f"{target} can neither shout nor cast.")
    elif controls and result < min(_FREEING):
        scene.say(
            f"{actor} may try to disarm it: {target} drops its weapon if it fails a paralysis save, or else is free."
        )
    return f"{actor} has {target} in {strong(stronger if controls else weaker)}."


def _wrestled_by(scene: Scene, holder: Creature) -> Creature | None:
    held = (scene.fight.creatures.get(c.source) for c in holder.conditions if c.name == "holding")
    return next((other for other in held if other and _hold_on(other, holder) and not other.has("dead")), None)


@predicate("has a wrestling hold")
def _has_a_hold(now: Situation) -> bool:
    """It has a foe in a hold."""
    return _wrestled_by(now.scene, now.user) is not None


@procedure("keep hold")
def keep_hold(scene: Scene, run: Run, _call: Call) -> None:
    """Deals the damage of its hold again, with no roll."""
    if target := _wrestled_by(scene, holder := scene[run.actor]):
        result = _hold_on(target, holder)
        batter(scene, holder, target, result, row(_HOLDS, result)[2])


def escape(scene: Scene, run: Run, grip: Condition) -> None:
    held, holder = scene[run.actor], scene.fight.creatures.get(grip.source)
    test = next((name for name in _STRENGTH_TESTS if scene.rules.gives_trait(grip, name)), "minor test")
    if holder and scene.rules.gives_trait(grip, "no escape"):
        scene.finish(False, f"{holder} lets go only when it is killed or cut away.")
        return
    if holder and grip.level:
        if not gets_hold(scene, recast(run, Attempt, target=holder.id)):
            return
        scene.step("The hold")
        result = _roll_hold(scene, held, holder, 0)
        if result not in _FREEING or result <= grip.level:
            scene.finish(False, _take_hold(scene, scene[held.id], scene[holder.id], result), f"{held} is still held.")
            return
        batter(scene, held, holder, result, 3 if result == THROW else row(_HOLDS, result)[2])
        _release(scene, holder, held)
    else:
        sides, passing = _STRENGTH_TESTS[test]
        most = row(passing, score_of(held, "str"))
        scene.step(f"A {test} of Strength{scene.fight.number(held, f', needing {most} or less')}")
        if not scene.test(lambda rolled: rolled.natural <= most, Check(held, "Strength", sides=sides)):
            scene.finish(False, f"{held} is still held.")
            return
    end_and_tell(scene, held, [grip])
    scene.finish(True, f"{held} breaks free.")
