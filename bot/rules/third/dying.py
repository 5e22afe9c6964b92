"""Disabled, dying and dead."""

from bot.engine.checks import Check
from bot.engine.conditions import inflict, lift
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.terms import MAX_NUMBER
from bot.rules.common.harm import report

DEAD_AT = -10
MASSIVE = 50


def lose(scene: Scene, creature: Creature, amount: int) -> None:
    set_to(scene, creature, creature.hp - amount, is_stable=False)
    if amount >= MASSIVE and not scene[creature.id].has("dead") and not creature.immune_to("critical hits"):
        massive = f"Massive damage: if it came from one attack, {creature} makes a DC 15 Fortitude save or dies."
        scene.aside(creature, massive)


def set_to(scene: Scene, creature: Creature, hp: int, *, is_stable: bool) -> None:
    scene.update(creature, hp=max(hp, -MAX_NUMBER))
    if hp > 0 and creature.hp > 0:
        return
    lift(scene, creature, "disabled", "dying", "dead", "stable", *["unconscious"] * (creature.hp < 0))
    if hp <= DEAD_AT:
        inflict(scene, creature, "dead")
    elif hp <= 0:
        for state in ("disabled",) if hp == 0 else ("unconscious", "stable") if is_stable else ("dying",):
            inflict(scene, creature, state, unavoidable=True)


def cling_to_life(scene: Scene, creature: Creature) -> None:
    scene.step("")
    steadies = scene.roll(Check(creature, "clinging to life", sides=100)).total <= 10
    set_to(scene, creature, creature.hp - (not steadies), is_stable=steadies)
    fate = "becomes stable" if steadies else "loses 1 hit point"
    scene.conclude(creature, f"{fate} ({scene.fight.health_of(scene[creature.id])})")


def strain(scene: Scene, creature: Creature) -> None:
    if creature.has("disabled"):
        set_to(scene, creature, creature.hp - 1, is_stable=False)
        scene.card.asides.append(f"The effort costs {creature}, who was disabled, 1 hit point.")
        report(scene, creature)
