"""Bearing a foe to the ground."""

from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.features import has_trait
from bot.engine.nearness import near
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import Run
from bot.model.abilities import Apply, Feature
from bot.model.creature import Condition, Creature, Ending
from bot.model.terms import Lasting, Modifier
from bot.rules.common.acting import natural_reach, opponents, require_attack, require_reach
from bot.rules.common.steps_effects import give
from bot.rules.common.strike import Blow, strike
from bot.rules.first.grapple import wrestle
from bot.rules.first.tables import level_of, row, score_of
from bot.rules.first.unarmed import batter, gets_hold, has_many_legs, require_seizable, size_modifier

CLUTCHES, STAGGERS, FLOORS, FLATTENS = 2, 3, 5, 7
_BY_STRENGTH = {0: 0, 16: 1, 19: 2}
_BY_HIT_DICE = {0: 0, 4: 1, 9: 2}
_CLUTCHED = Apply("clutched", Feature("clutched", "30 ft slower", (Modifier(("speed",), -30),)), held=True)


class FollowUp(Attempt, frozen=True):
    result: int = 0


@manoeuvre("overbear", "1e", has_odds=True)
def overbear(scene: Scene, attempt: Attempt) -> None:
    """In place of your attacks, and with your hands full or not, bear a foe down. Nothing with four legs or more can
    be overborne. The foe may fend you off, and you then make an unarmed attack, both as for /grapple.

    On a hit roll a d6, changed by both sizes, by Strength or Hit Dice, and by +2 for four legs. On 1 you fall, and on
    2 you fall clutching its feet. 3 or 4 staggers it, 5 or 6 knocks it prone, and 7 also costs it its next turn. From
    5 the roll is also damage, most of it temporary.

    From 3 it is overborne, and cannot recover while you stay on your feet beside it. You may then attack it at once,
    or take a grappling hold with no attack roll.
    """
    actor, target = opponents(scene, attempt, "tries to overbear")
    require_attack(scene, actor, target)
    require_seizable(scene, target, "overborne")
    require_reach(scene, actor, target, natural_reach(actor))
    spend(scene, actor, scene.rules.action_name)
    if not gets_hold(scene, attempt):
        return
    scene.step("The result")
    check = Check(actor, "overbearing", sides=6)
    check.add(size_modifier(actor) - size_modifier(target), "size")
    check.add(_might(actor), "might")
    check.add(2 if has_many_legs(actor) else 0, "four legs")
    resistance = _might(target)
    result = scene.test(lambda rolled: int(rolled.total - resistance), check)
    if resistance:
        scene.say(f"The might of {target} counts against that{scene.fight.number(target, f', making it {result}')}.")
    scene.decided("Success" if result >= STAGGERS else "Failure")
    if result >= STAGGERS:
        _bear_down(scene, actor, target, result)
        return
    scene.say(inflict(scene, actor, "prone"))
    if result == CLUTCHES:
        give(scene, Run(actor=actor.id), _CLUTCHED, target, None)
    scene.finish(False, f"{target} keeps its feet.")


def _might(creature: Creature) -> int:
    if creature.player or creature.classes or "str" in creature.scores:
        return row(_BY_STRENGTH, score_of(creature, "str"))
    return row(_BY_HIT_DICE, level_of(creature))


def _bear_down(scene: Scene, actor: Creature, target: Creature, result: int) -> None:
    is_alone = all(other.id == actor.id or other.side == target.side or other.down for other in near(scene, target))
    lasts = Lasting(1) if target.sizes_above(actor) > 0 and is_alone else None
    off_balance = Apply("staggered" if result < FLOORS else "prone")
    give(scene, Run(actor=actor.id), Apply("overborne", lasts=lasts, also=(off_balance,), held=True), target, None)
    if result >= FLOORS:
        batter(scene, actor, target, result, 2 if result >= FLATTENS else 1)
    if result >= FLATTENS and not scene[target.id].down:
        scene.say(inflict(scene, target, Condition("stunned", ends=Ending("end", target.id, 1))))
    choices = {"attack": "Attack"} if actor.weapon else {}
    if not (has_many_legs(actor) or has_trait(scene, target, "cannot be grappled")):
        choices["grapple"] = "Grapple"
    state = FollowUp(actor=actor.id, target=target.id, result=result)
    if choices and not scene[target.id].down:
        prompt = f"{actor} has overborne {target}. Does it follow up?"
        scene.ask(_follow_up, state, actor.id, "follow-up", prompt, choices | {"hold": "Hold"}, next(iter(choices)))
    else:
        scene.then(_follow_up, state)


@stage("1e.overbear.follow up")
def _follow_up(scene: Scene, state: FollowUp) -> None:
    actor, target = scene[state.actor], scene[state.target]
    if state.answer == "grapple":
        wrestle(scene, state, 2 if state.result >= FLATTENS else 0, is_follow_up=True)
        return
    if state.answer == "attack" and actor.weapon:
        scene.step("The follow-up")
        strike(scene, Blow(actor=actor.id, target=target.id, attack=actor.weapon))
    scene.finish(True, f"{actor} overbears {target}.")
