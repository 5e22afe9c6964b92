"""The end of an overrun that wins, with the hoof attack that Trample earns."""

from bot.engine.scene import Scene
from bot.engine.stages import stage
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.moving.budget import what_is_left
from bot.rules.common.moving.passage import Through, stopping, walk_on
from bot.rules.common.moving.walk import after_walk
from bot.rules.common.strike import Blow, strike
from bot.rules.common.weapons import can_strike


def tramples(mover: Creature) -> bool:
    return bool(mover.mount) and "trample" in mover.traits


def _hoof_of(steed: Creature) -> Attack | None:
    return next((a for a in steed.attacks if a.melee and ("hoof" in a.name.lower() or "hoov" in a.name.lower())), None)


def _hoof(scene: Scene, attempt: Through) -> Attack | None:
    mover = scene[attempt.actor]
    steed = scene.fight.steed(mover)
    return (
        _hoof_of(steed) if tramples(mover) and scene[attempt.target].has("prone") and can_strike(scene, steed) else None
    )


def ride_over(scene: Scene, attempt: Through) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    steed = scene.fight.steed(mover)
    if tramples(mover) and not _hoof_of(steed):
        scene.say(f"Trample allows a hoof attack, but {steed} has none.")
    choices = {"hoof": "Hoof", "hold": "Hold"} if _hoof(scene, attempt) else {"hold": "Hold"}
    scene.ask(
        _move_on, attempt, mover.id, "hoof", f"Does {steed} strike the fallen {foe} with a hoof?", choices, "hoof"
    )


@stage("3.5.overrun.hoof")
def _move_on(scene: Scene, attempt: Through) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if attempt.answer == "hoof" and (hoof := _hoof(scene, attempt)):
        scene.step("Trample")
        strike(scene, Blow(actor=scene.fight.steed(mover).id, target=foe.id, attack=hoof))
    walk_on(scene, attempt, then=_out)


@after_walk("3.5.overrun.out")
def _out(scene: Scene, attempt: Through) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    over = f"knocks {foe} prone" if foe.has("prone") else f"barges past {foe}"
    scene.finish(True, f"{mover} {over} and moves on{stopping(scene, attempt)}.", what_is_left(scene, mover))
