"""Cowing a foe into a morale save."""

from typing import Literal

from bot.engine.features import incapacity
from bot.engine.placing import ground_under
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import Run
from bot.model.creature import Creature
from bot.rules.common.acting import is_charmed_by, opponents
from bot.rules.common.checks import saves
from bot.rules.common.morale import AGAINST_FEAR, morale_dc, turn, what_turned_means
from bot.rules.common.saving import Saving, roll_save
from bot.rules.fifth.contest import PREVAILS
from bot.rules.fifth.morale import Failures, offer_a_last_chance

Language = Literal["shared", "none", "waived"]


class Threat(Attempt, frozen=True):
    language: Language | None = None


@manoeuvre("threaten", "5e", has_odds=True)
def threaten(scene: Scene, attempt: Threat) -> None:
    """As a bonus action, make an Intimidation check against 10 plus the Wisdom save bonus of a foe who can see and
    hear you. With no shared language you have disadvantage, unless language is waived for a threat that needs no words.

    Meeting the DC forces a morale save. A foe that fails spends its reaction, if it has one, to flee or cower, and is
    turned.
    """
    actor, foe = opponents(scene, attempt, "threatens")
    if senseless := foe.has("blinded", "deafened", "unconscious", "petrified"):
        scene.forbid(f"A threat must be seen and heard, and {foe} is {senseless}.")
    if not can_see(scene, foe, actor) or ground_under(scene, actor, foe).wall_between(actor, foe):
        scene.forbid(f"A threat must be seen and heard, and {foe} cannot see {actor}.")
    if is_charmed_by(actor, foe):
        scene.forbid(f"{actor} is charmed by {foe}, and cannot threaten it.")
    spend(scene, actor, "bonus action")
    dc = 10 + scene.rules.check(scene, foe, "wis save", actor, AGAINST_FEAR).modifier
    shown = scene.fight.number(foe, f": DC {dc}")
    scene.step("The threat", f"Intimidation must meet 10 plus the Wisdom save bonus of {foe}{shown}.")
    check = Saving(
        actor=actor.id,
        ability="intimidation",
        dc=dc,
        edge=attempt.edge,
        bonus=attempt.bonus,
        advantages=("target charmed",) if is_charmed_by(foe, actor) else (),
        disadvantages=("no shared language",) if (attempt.language or _language(actor, foe)) == "none" else (),
        run=Run(actor=actor.id),
        passed=(PREVAILS,),
    )
    roll_save(scene, check)
    scene.then(_result, attempt)


@stage("5e.threaten.result")
def _result(scene: Scene, attempt: Threat) -> None:
    actor, foe = scene[attempt.actor], scene[attempt.target]
    if not attempt.hits:
        scene.finish(False, f"{foe} is unimpressed.")
    elif why := scene.rules.morale_exemption(scene, foe):
        scene.finish(False, f"The threat is well made, but {foe} {why}.")
    else:
        morale, words = morale_dc(scene)
        scene.step("Morale", f"The threat lands, so {foe} must make a Wisdom save against {words}.")
        holds = saves(scene, scene.rules.check(scene, foe, "wis save", actor, AGAINST_FEAR), morale)
        if not holds:
            offer_a_last_chance(scene, foe, morale)
        scene.then(_cow, Failures(actor=actor.id, target=foe.id, broken=() if holds else (foe.id,)))


def _language(actor: Creature, foe: Creature) -> Language:
    if not (actor.languages and foe.languages):
        return "shared"
    mine, theirs = ({*creature.languages} - {"none"} for creature in (actor, foe))
    is_open = mine and theirs and any(known.split()[0] in ("any", "all") for known in mine | theirs)
    return "shared" if is_open or mine & theirs else "none"


@stage("5e.threaten.cow")
def _cow(scene: Scene, failures: Failures) -> None:
    actor, foe = scene[failures.actor], scene[failures.target]
    if not failures.broken:
        scene.finish(False, f"{foe} is rattled, but holds.")
        return
    reacts = not (scene.since_its_turn(foe, "reaction") or foe.has("turned") or incapacity(scene, foe))
    scene.record(foe, "reaction")
    turn(scene, foe, actor.id)
    how = "spends its reaction to flee or cower, and is turned" if reacts else "has no reaction left, but is turned"
    scene.finish(True, f"{foe} {how}.", what_turned_means(actor))
