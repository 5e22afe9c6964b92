"""What every manoeuvre checks before it begins."""

from bot.engine.barriers import REACHING, stopped_by
from bot.engine.features import has_trait, incapacity
from bot.engine.nearness import is_shut_off
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.stages import Attempt
from bot.engine.ties import unseat
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.battlemap import FEET
from bot.model.creature import INSIDE, Creature
from bot.model.narration import listing
from bot.rules.common.conditions import CAN_WALK
from bot.rules.common.moving.budget import require_speed


def opponents(scene: Scene, attempt: Attempt, verb: str) -> tuple[Creature, Creature]:
    """Titles the card and returns an actor who is able and a target who is there."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    if actor.id == target.id:
        raise Refusal(f"{actor} cannot be its own target. Choose another, or add actor to say who else acts.")
    scene.card.title = f"{actor} {verb} {target}"
    if scene.fight.map.rows and (absent := [str(c) for c in (actor, target) if not c.at]):
        scene.note(f"Not on the map, so distances are the table's call: {listing(absent)}.")
    require_able(scene, actor)
    if target.has("dead"):
        scene.forbid(f"{target} is already dead.")
    return actor, target


def require_able(scene: Scene, creature: Creature) -> None:
    if cause := incapacity(scene, creature):
        scene.forbid(f"{creature} cannot act while {cause}.")


def require_able_to_walk(scene: Scene, creature: Creature) -> None:
    causes = (c for c in creature.conditions if scene.rules.gives_trait(c, "cannot act"))
    if not all(scene.rules.gives_trait(cause, CAN_WALK) for cause in causes):
        require_able(scene, creature)


def require_action(scene: Scene, actor: Creature) -> None:
    if stopper := has_trait(scene, actor, "only moves"):
        state = stopper if stopper.islower() else f"under {stopper}"  # a condition, or a spell's effect
        scene.forbid(f"{actor} is {state}, and can only try to get away.")


def require_attack(scene: Scene, attacker: Creature, target: Creature) -> None:
    require_action(scene, attacker)
    if is_charmed_by(attacker, target):
        scene.forbid(f"{attacker} is charmed by {target}, and cannot attack it.")
    if cause := has_trait(scene, attacker, "cannot attack"):
        scene.forbid(f"{attacker} cannot attack: {cause}.")
    if cause := has_trait(scene, target, "absent"):
        scene.forbid(f"{target} cannot be reached: {cause}.")
    if barrier := stopped_by(scene, REACHING, attacker, target):
        scene.forbid(f"{barrier} is between {attacker} and {target}.")
    if why := why_shut_off(scene, attacker, target):
        scene.forbid(why)
    scene.rules.before_attack(scene, attacker)


def why_shut_off(scene: Scene, actor: Creature, target: Creature) -> str:
    if not is_shut_off(actor, target):
        return ""
    if actor.is_absent:
        return f"{actor} cannot reach anyone: {has_trait(scene, actor, 'absent')}."
    if target.is_absent:
        return f"{target} cannot be reached: {has_trait(scene, target, 'absent')}."
    if target.inside:
        return f"{target} is {target.has(*INSIDE)}, and cannot be reached from outside."
    return f"{actor} is {actor.has(*INSIDE)}, and cannot reach anyone outside."


def is_charmed_by(creature: Creature, other: Creature) -> bool:
    return creature.has_from("charmed", other)


def require_mobile(scene: Scene, mover: Creature) -> Creature:
    """Returns whose legs it moves on."""
    steed = scene.fight.steed(mover)
    if steed.id != mover.id:
        require_able(scene, steed)
    if mover.has("clinging"):
        scene.forbid(f"{mover} is clinging to {scene[mover.carrier]}. Use /climb off first.")
        unseat(scene, mover)
        steed = scene[mover.id]
    require_speed(scene, steed)
    scene.rules.before_moving(scene, mover)
    return steed


def natural_reach(creature: Creature) -> int:
    """Its own reach, not a weapon's."""
    return max((attack.reach for attack in creature.attacks if "natural" in attack.properties), default=FEET)


def require_reach(scene: Scene, actor: Creature, target: Creature, reach: int) -> None:
    ground = ground_under(scene, actor, target)
    if ground.out_of_reach(actor, target, reach):
        wall = ground.wall_between(actor, target)
        why = f"the wall at {wall} is between them" if wall else f"they are {ground.gap(actor, target)} ft apart"
        scene.forbid(f"{target} is out of reach of {actor}: {why}. Use /move first.")


def require_range(scene: Scene, actor: Creature, target: Creature, weapon: Attack) -> None:
    """For a weapon that is shot or thrown."""
    scene.rules.before_shooting(scene, actor, weapon)
    ground, weapon = ground_under(scene, actor, target), scene.rules.with_range(weapon)
    if wall := ground.wall_between(actor, target):
        scene.forbid(f"The wall at {wall} shields {target}.")
    gap, farthest = ground.gap(actor, target), weapon.long_range or weapon.range
    if gap and farthest and gap > farthest:
        scene.forbid(f"{target} is {gap} ft away, and {weapon.name} carries {farthest} ft.")


def cannot_go_on(scene: Scene, creature: Creature) -> bool:
    return creature.down or bool(incapacity(scene, creature))
