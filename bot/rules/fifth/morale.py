"""Foes who may break and run."""

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Many, manoeuvre, stage
from bot.engine.triggers import Pending, fire
from bot.model.creature import Creature
from bot.rules.common.checks import makes_save, saves
from bot.rules.common.morale import (
    AGAINST_FEAR,
    MoraleSave,
    finish_morale,
    morale_dc,
    roll_each,
    turn,
    what_turned_means,
    who_checks,
)


class Failures(Attempt, frozen=True, kw_only=True):
    """Those whose morale saves have failed. It waits while a feature can still turn one."""

    broken: Many = ()


class Faltering(Pending, frozen=True, kw_only=True):
    dc: int


@manoeuvre("morale", "5e", has_odds=True, by_gm=True)
def morale(scene: Scene, attempt: MoraleSave) -> None:
    """Each foe makes a Wisdom save against 10 plus the proficiency bonus of the party's average level (halves round
    up). With group, one die serves all and each adds its own bonus. Those immune to fear do not roll.

    One that fails is turned for 10 rounds or until it takes damage: it must flee, cannot come within 30 ft, takes no
    reactions, and uses its action only to dash, escape or, when cornered, dodge.

    When a foe first drops to half its hit points, or a leader falls, the GM is offered a check. It is never automatic.
    """
    dc, words = morale_dc(scene) if attempt.dc is None else (attempt.dc, f"DC {attempt.dc}")
    scene.step("Wisdom saves", f"{'One roll serves all, against' if attempt.group else 'Each must meet'} {words}.")
    checks = [scene.rules.check(scene, each, "wis save", facts=AGAINST_FEAR) for each in who_checks(scene, attempt)]
    broken = []
    for creature, holds in roll_each(scene, attempt, checks, lambda rolled: makes_save(scene, rolled, dc)):
        scene.conclude(creature, "holds" if holds else "breaks")
        if not holds:
            offer_a_last_chance(scene, creature, dc)
            broken.append(creature.id)
    scene.then(_turn_the_broken, Failures(broken=tuple(broken)))


def offer_a_last_chance(scene: Scene, creature: Creature, dc: int) -> None:
    """Such as Legendary Resistance. One that takes it leaves the `Failures` that is scheduled next."""
    facts = replace(AGAINST_FEAR, margin=scene.last_roll.total - dc if scene.last_roll else None)
    if fire(scene, "fails save", creature, 0, facts):
        scene.then(_rally, Faltering(actor=creature.id, facts=facts, is_rolled=True, dc=dc))


@stage("5e.morale.rally", lapses=False)
def _rally(scene: Scene, faltering: Faltering) -> None:
    creature, holds = scene[faltering.actor], faltering.succeeds
    if faltering.rerolls:
        holds = saves(scene, scene.rules.check(scene, creature, "wis save", None, AGAINST_FEAR), faltering.dc)
    if holds and (failures := scene.pending(Failures)):
        scene.amend(Failures, broken=tuple(key for key in failures.broken if key != creature.id))
        scene.tell(creature, f"{creature} holds after all.")


@stage("5e.morale.result", lapses=False)
def _turn_the_broken(scene: Scene, failures: Failures) -> None:
    broken = [scene[key] for key in failures.broken if key in scene.fight.creatures]
    for creature in broken:
        turn(scene, creature)
    finish_morale(scene, broken, what_turned_means("the party"))
