"""How the manoeuvres begin: the checks that they share, and the defender's attack of opportunity."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.features import is_immune
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Stage
from bot.model.creature import Creature
from bot.rules.common.acting import cannot_go_on, opponents, require_attack, require_reach
from bot.rules.common.moving.chances import Reaction
from bot.rules.third.limits import why_out_of_grasp
from bot.rules.third.provoking import provoke, wear_of

STEP_ONE = "Step 1: attack of opportunity"


class Opened(Attempt, frozen=True, kw_only=True):
    wear: int = 0  # the actor's, before the attack of opportunity
    was_down: bool = False  # it was already disabled


Opening = TypeVar("Opening", bound=Opened)


def face(scene: Scene, attempt: Attempt, verb: str, reach: int) -> tuple[Creature, Creature]:
    actor, target = opponents(scene, attempt, verb)
    require_attack(scene, actor, target)
    if why := why_out_of_grasp(scene, actor, target):
        scene.forbid(why)
    require_reach(scene, actor, target, reach)
    return actor, target


def require_match(scene: Scene, actor: Creature, target: Creature, deed: str, harm: str) -> None:
    """`deed` is such as "A trip", and `harm` is what an immunity to it is called."""
    if target.sizes_above(actor) > 1:
        scene.forbid(
            f"{deed} needs a foe at most one size larger, but {target} is {target.size} and {actor} {actor.size}."
        )
    if is_immune(scene, target, harm):
        scene.forbid(f"{deed} cannot work on {target}.")
    require_body(scene, actor)


def require_body(scene: Scene, creature: Creature) -> None:
    if kind := next((tag for tag in ("incorporeal", "swarm") if tag in creature.tags), ""):
        scene.forbid(f"{creature} has no solid body ({kind}), so it can get no grip on a foe or its gear.")


def open_with(scene: Scene, attempt: Opening, reaction: Reaction, spared_by: str, then: Stage[Opening]) -> None:
    """Step 1. `spared_by` names what keeps it from provoking, if anything does."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    if spared_by:
        scene.step(STEP_ONE, f"None, because of {spared_by}.")
    elif not provoke(scene, actor, reaction, [target]):
        scene.step(STEP_ONE, f"{target} is not able to make one.")
    scene.then(then, replace(attempt, wear=wear_of(actor), was_down=actor.down))


def is_stopped(scene: Scene, attempt: Opened, *, by_damage: bool = False) -> bool:
    """Ends the card if the attack of opportunity has spoiled the attempt."""
    actor = scene[attempt.actor]
    is_hurt = wear_of(actor) > attempt.wear
    if cannot_go_on(scene, actor) and (is_hurt or not (attempt.was_down or attempt.force)):
        scene.finish(False, f"{actor} is stopped.")
    elif by_damage and is_hurt:
        scene.finish(False, f"The attack of opportunity hurt {actor}, so the attempt fails.")
    else:
        return False
    return True


def end(scene: Scene, attempt: Attempt, *lines: str, won: bool) -> None:
    scene.rules.after_attack(scene, scene[attempt.actor])
    scene.finish(won, *lines)


def feat(creature: Creature, name: str) -> str:
    """The feat's name as a card shows it, if the creature has it."""
    return name if name.lower() in creature.traits else ""
