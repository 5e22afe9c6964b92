"""Staggered, disabled, dying and dead."""

from bot.engine.checks import Check
from bot.engine.conditions import inflict
from bot.engine.endings import end_conditions, lift
from bot.engine.features import has_trait, is_immune
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Apply, Save
from bot.model.creature import Condition, Creature
from bot.model.terms import MAX_NUMBER
from bot.rules.common.harm import report
from bot.rules.third.content.kinds import DESTROYED

DEAD_AT = -10
MASSIVE = 50
_MASSIVE_SAVE = Save("fortitude", 15, failed=(Apply("dead"),))
_NONLETHAL = "nonlethal"


def lose(scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
    nonlethal = min(amount, facts.nonlethal)
    lethal = amount - nonlethal
    if nonlethal and is_immune(scene, creature, _NONLETHAL):
        scene.aside(creature, f"{creature} is immune to nonlethal damage.")
    elif nonlethal:
        creature = scene.update(creature, nonlethal=min(MAX_NUMBER, creature.nonlethal + nonlethal))
    if lethal:
        set_to(scene, creature, creature.hp - lethal, is_stable=False)
    else:
        weigh_nonlethal(scene, creature)
    creature = scene[creature.id]
    if lethal < MASSIVE or creature.has("dead") or is_immune(scene, creature, "critical hits"):
        return
    if creature.down and not (facts.name or facts.attack):  # a GM may type any large number just to drop it
        massive = f"Massive damage: if it came from one attack, {creature} makes a DC 15 Fortitude save or dies."
        scene.aside(creature, massive)
    else:
        run_steps(scene, Run(actor=creature.id, targets=(creature.id,), name="Massive damage", steps=(_MASSIVE_SAVE,)))


def dead_at(scene: Scene, creature: Creature) -> int:
    return 0 if has_trait(scene, creature, DESTROYED) else DEAD_AT


def set_to(scene: Scene, creature: Creature, hp: int, *, is_stable: bool) -> None:
    scene.update(creature, hp=max(hp, -MAX_NUMBER))
    if hp <= 0 or creature.hp <= 0:
        was_out = ("unconscious",) if creature.hp < 0 else ()
        is_dead = hp <= dead_at(scene, creature)
        lift(scene, creature, "disabled", "dying", "stable", *was_out, *(() if is_dead else ("dead",)))
        for state in ("dead",) if is_dead else _states(scene, creature, hp, is_stable=is_stable):
            inflict(scene, creature, state, unavoidable=True)
    weigh_nonlethal(scene, creature)


def _states(scene: Scene, creature: Creature, hp: int, *, is_stable: bool) -> tuple[str, ...]:
    if hp > 0:
        return ()
    if has_trait(scene, creature, "ferocity"):
        return ("stable",) if is_stable and hp < 0 else ()
    if hp == 0 or "diehard" in creature.traits:
        return ("disabled",)
    return ("unconscious", "stable") if is_stable else ("dying",)


def weigh_nonlethal(scene: Scene, creature: Creature) -> None:
    """Nonlethal damage that equals its hit points staggers it, and any more knocks it out."""
    creature, state = scene[creature.id], ""
    if creature.nonlethal and creature.nonlethal >= creature.hp and not creature.has("dead", "dying"):
        state = "staggered" if creature.nonlethal == creature.hp else "unconscious"
    end_conditions(scene, creature, [c for c in creature.conditions if c.item == _NONLETHAL and c.name != state])
    if state:
        inflict(scene, creature, Condition(state, _NONLETHAL), unavoidable=True)


def is_bleeding_out(scene: Scene, creature: Creature) -> bool:
    fights_on = creature.hp < 0 and has_trait(scene, creature, "ferocity") and not creature.has("stable", "dead")
    return bool(fights_on or creature.has("dying"))


def cling_to_life(scene: Scene, creature: Creature) -> None:
    scene.step("")
    steadies = scene.roll(Check(creature, "clinging to life", sides=100)).total <= 10
    set_to(scene, creature, creature.hp - (not steadies), is_stable=steadies)
    fate = "becomes stable" if steadies else "loses 1 hit point"
    scene.conclude(creature, f"{fate} ({scene.fight.health_of(scene[creature.id])})")


def strain(scene: Scene, creature: Creature) -> None:
    creature = scene[creature.id]
    if creature.has("disabled"):
        set_to(scene, creature, creature.hp - 1, is_stable=False)
        scene.card.asides.append(f"The effort costs {creature}, who was disabled, 1 hit point.")
        report(scene, creature)
