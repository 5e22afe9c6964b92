"""Falling to 0 hit points, and death saves."""

from bot.engine.checks import Check
from bot.engine.conditions import inflict, lift
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.stages import Attempt
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.rules.fifth.conditions import most_hit_points

ENOUGH = 3


def is_dying(creature: Creature) -> bool:
    return creature.hp <= 0 and bool(creature.player) and not creature.has("dead", "stable")


def lose(scene: Scene, creature: Creature, amount: int, *, critical: bool) -> None:
    if creature.player and amount - creature.hp >= most_hit_points(scene, creature):
        scene.aside(creature, f"The damage left over at 0 is at least its full hit points: {creature} dies outright.")
        die(scene, creature)
    elif creature.hp > 0:
        set_to(scene, creature, creature.hp - amount)
    elif creature.player:
        lift(scene, creature, "stable")
        cost = "A critical hit at 0 hit points fails two death saves" if critical else "Damage at 0 fails a death save"
        scene.aside(creature, f"{cost}. {_mark(scene, creature, 0, 1 + critical)}")


def set_to(scene: Scene, creature: Creature, hp: int) -> None:
    if hp > 0:
        scene.update(creature, hp=min(hp, most_hit_points(scene, creature)), death_saves=(0, 0))
        if creature.hp <= 0:
            lift(scene, creature, "unconscious", "stable", "dead")
    elif creature.player or has_trait(scene, creature, "survives at 0"):
        scene.update(creature, hp=0)
        inflict(scene, creature, "unconscious", unavoidable=True)
    else:
        die(scene, creature)


def death_check(scene: Scene, creature: Creature) -> Check:
    check = scene.rules.check(scene, creature, "death save")
    check.label = "a death save"
    return check


def death_save(scene: Scene, check: Check) -> bool:
    creature = check.who
    scene.step("Death save, DC 10")
    rolled = scene.roll(check)
    if rolled.natural >= (18 if has_trait(scene, creature, "defies death") else 20):
        set_to(scene, creature, 1)
        scene.tell(creature, f"A natural {rolled.natural}: {creature} comes round with 1 hit point.")
        return True
    holds = rolled.natural > 1 and rolled.total >= 10
    scene.conclude(
        creature, "succeeds" if holds else "fails twice, for a natural 1" if rolled.natural == 1 else "fails"
    )
    scene.tell(creature, _mark(scene, creature, holds, (not holds) + (rolled.natural == 1)))
    return holds


def save_by_hand(scene: Scene, attempt: Attempt) -> None:
    creature = scene[attempt.actor]
    if not is_dying(creature):
        raise Refusal(f"{creature} is not dying, so it makes no death save.")
    if scene.fight.clock.round:
        scene.note("Fracas also rolls one as each of its turns starts.")
    holds = death_save(scene, attempt.aided(death_check(scene, creature)))
    scene.finish(holds, f"{creature} {'holds on' if holds else 'slips further'}.")


def _mark(scene: Scene, creature: Creature, successes: int, failures: int) -> str:
    successes, failures = creature.death_saves[0] + successes, creature.death_saves[1] + failures
    scene.update(creature, death_saves=(successes, failures))
    if failures >= ENOUGH:
        die(scene, creature)
        return f"That is three failures: {creature} dies."
    if successes >= ENOUGH:
        return f"That is three successes: {inflict(scene, creature, 'stable')}"
    return f"{creature} has {successes} of {ENOUGH} successes to be stable, and {failures} of {ENOUGH} failures to die."


def die(scene: Scene, creature: Creature) -> None:
    scene.update(creature, hp=0, death_saves=(0, 0))
    lift(scene, creature, "unconscious", "stable")
    inflict(scene, creature, "dead")
