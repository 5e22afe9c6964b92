"""Falling to 0 hit points, and death saves."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.endings import lift
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, recast, stage
from bot.engine.triggers import Pending, fire
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.rules.fifth.conditions import most_hit_points

ENOUGH = 3
_PAST_ANY_BONUS = -19  # the margin of a natural 1, which only a reroll can turn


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


class DeathSave(Pending, frozen=True, kw_only=True):
    is_typed: bool = False  # as a command, whose card it ends


def death_save(scene: Scene, saving: DeathSave) -> None:
    creature = scene[saving.actor]
    check = saving.altered(saving.aided(scene.rules.check(scene, creature, "death save")))
    check.label = "death save"
    scene.step("Death save, DC 10")
    rolled = scene.roll(check)
    margin = _PAST_ANY_BONUS if rolled.natural == 1 else rolled.total - 10
    facts = Facts(natural=rolled.natural, margin=margin)
    if margin < 0 and not _comes_round(scene, creature, rolled.natural):
        fire(scene, "fails save", creature, 0, facts)
    scene.then(_result, replace(saving, facts=facts, succeeds=margin >= 0, is_rolled=True, rerolls=False))


def _comes_round(scene: Scene, creature: Creature, natural: int) -> bool:
    return natural >= (18 if has_trait(scene, creature, "defies death") else 20)


@stage("5e.death save", lapses=False)
def _result(scene: Scene, saving: DeathSave) -> None:
    creature, natural, holds = scene[saving.actor], saving.facts.natural, saving.succeeds
    if not is_dying(creature):  # it was healed, or died, while a question was open
        return
    if saving.rerolls:
        death_save(scene, saving)
        return
    if _comes_round(scene, creature, natural):
        holds = True
        set_to(scene, creature, 1)
        scene.tell(creature, f"A natural {natural}: {creature} comes round with 1 hit point.")
    else:
        failures = 0 if holds else 2 if natural == 1 else 1
        scene.conclude(creature, ("succeeds", "fails", "fails twice, for a natural 1")[failures])
        scene.tell(creature, _mark(scene, creature, int(holds), failures))
    if saving.is_typed:
        scene.finish(holds, f"{creature} {'holds on' if holds else 'slips further'}.")


def save_by_hand(scene: Scene, attempt: Attempt) -> None:
    creature = scene[attempt.actor]
    if not is_dying(creature):
        raise Refusal(f"{creature} is not dying, so it makes no death save.")
    if scene.fight.clock.round:
        scene.note("Fracas also rolls one as each of its turns starts.")
    death_save(scene, recast(attempt, DeathSave, is_typed=True))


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
