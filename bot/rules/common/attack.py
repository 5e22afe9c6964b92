"""The plain attack."""

from collections.abc import Iterator

from bot.engine.placing import ground_under
from bot.engine.ruleset import AttackRoll
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.names import fold
from bot.model.narration import plural
from bot.rules.common.acting import opponents, require_attack, require_range, require_reach
from bot.rules.common.strike import aim, choose_attack, routine_of, spend_attack, strike_all

ROUTINE_WORDS = ("multiattack", "multi-attack", "multi", "full attack", "routine")


class PlainAttack(Attempt, frozen=True):
    attack: str = ""
    thrown: bool = False


@manoeuvre("attack", has_odds=True)
def attack(scene: Scene, attempt: PlainAttack) -> None:
    """One attack roll against the target's AC; a hit deals its damage at once, after resistances.

    The first melee attack is the default. A creature with a routine lists it among its attacks, and makes it
    against one target until that target falls. On a map the target must be in reach or range with no wall between,
    and a weapon that can be thrown is thrown at a target out of reach.
    """
    actor, target = opponents(scene, attempt, "attacks")
    require_attack(scene, actor, target)
    attacks = _attacks(scene, actor, attempt.attack)
    throws = [_is_thrown(scene, attempt, each, actor, target) for each in attacks]
    spend_attack(scene, actor, len(attacks))
    scene.step("Attack" if len(attacks) == 1 else scene.rules.routine_name)

    def swings() -> Iterator[AttackRoll]:
        for each, thrown in zip(attacks, throws, strict=True):
            swing = aim(scene, actor, target, each, thrown=thrown)
            attempt.aided(swing.check)
            yield swing

    hits = strike_all(scene, swings())
    scene.rules.after_attack(scene, scene[actor.id])
    scene.finish(bool(hits), hit_or_miss(actor, target, hits))


def hit_or_miss(actor: Creature, target: Creature, hits: int) -> str:
    times = f" {plural(hits, 'time')}" if hits > 1 else ""
    return f"{actor} {'hits' if hits else 'misses'} {target}{times}."


def _attacks(scene: Scene, actor: Creature, typed: str) -> list[Attack]:
    if fold(typed) not in ROUTINE_WORDS:
        return [choose_attack(scene, actor, typed)]
    if routine := routine_of(actor):
        return routine
    raise Refusal(f"{actor} has no {scene.rules.routine_name.lower()} it can make. Use /attack once for each attack.")


def _is_thrown(scene: Scene, attempt: PlainAttack, weapon: Attack, actor: Creature, target: Creature) -> bool:
    """Whether a melee weapon leaves the hand. Refuses a target that the weapon cannot get to."""
    ground = ground_under(scene, actor, target)
    throwable = "thrown" in weapon.properties
    if attempt.thrown and weapon.melee and not throwable:
        scene.forbid(f"{weapon.name} is not a weapon for throwing.")
    thrown = attempt.thrown or (throwable and ground.out_of_reach(actor, target, weapon.reach))
    if weapon.melee and not thrown:
        require_reach(scene, actor, target, weapon.reach)
    else:
        require_range(scene, actor, target, weapon)
    return thrown
