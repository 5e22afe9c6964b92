"""Tumbling through a foe's square, or past it."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.pools import note_out_of_turn
from bot.engine.scene import Scene
from bot.engine.stages import Many, Opening, manoeuvre, stage
from bot.rules.common.acting import opponents
from bot.rules.common.passage import Through, get_through, stop_short, walk_up
from bot.rules.common.reactions import offer_reactions, openings
from bot.rules.third.opportunity import AT_A_TUMBLER

How = Literal["through", "past"]


class Tumble(Through, frozen=True):
    how: How = "through"
    passing: Many = ()
    full_speed: bool = False
    foes: tuple[Opening, ...] = ()  # in the order they are met
    met: int = 0
    stumbled: bool = False


@manoeuvre("tumble", "3.5", has_odds=True)
def tumble(scene: Scene, attempt: Tumble) -> None:
    """Only the trained can tumble: the sheet must state a tumble bonus. It is part of a move at half speed, or at full
    speed for -10.

    Going through a foe's square is DC 25, and going past it DC 15. Each foe takes a check of its own, at 2 more for
    every foe before it: the target first, then those in passing who are standing. A failure gives that foe an
    attack of opportunity, and failing to go through also stops you. Bad footing is left to the GM.
    """
    mover, foe = opponents(scene, attempt, f"tumbles {'past' if attempt.how == 'past' else 'through the square of'}")
    if "tumble" not in mover.bonuses:
        scene.forbid(f"Tumble is for the trained only, and {mover} has no tumble bonus. /encounter edit can add one.")
    if "overloaded" in mover.traits:
        scene.forbid(f"{mover} is overloaded, and cannot tumble.")
    attempt, passed = walk_up(scene, attempt, cost=1 if attempt.full_speed else 2)
    note_out_of_turn(scene, mover)
    pace = "full speed, for -10" if attempt.full_speed else "half speed"
    scene.say(f"It moves at {pace}. Rough or slippery footing is the GM's call, by the bonus option.")
    on_the_way = openings(scene, attempt, AT_A_TUMBLER.key, (), passed)
    standing = {i for i in attempt.passing if not scene[i].down}
    named = openings(scene, attempt, AT_A_TUMBLER.key, standing - {foe.id, *(each.foe for each in passed)}, ())
    target = Opening(foe.id, AT_A_TUMBLER.key, attempt.squares[-1] if attempt.squares else None)
    scene.then(_next_foe, replace(attempt, foes=(*on_the_way, target, *named)))


@stage("3.5.tumble.next")
def _next_foe(scene: Scene, attempt: Tumble) -> None:
    mover = scene[attempt.actor]
    for index, opening in enumerate(attempt.foes[attempt.met :], attempt.met):
        if (foe := scene.fight.creatures.get(opening.foe)) is None:
            continue
        is_through = foe.id == attempt.target and attempt.how == "through"
        dc = (25 if is_through else 15) + 2 * index
        scene.step(f"{'Through' if is_through else 'Past'} {foe}, DC {dc}")
        check = attempt.aided(scene.rules.check(scene, mover, "tumble"))
        check.add(-10 * attempt.full_speed, "full speed")
        clears = scene.test(lambda rolled, dc=dc: bool(rolled.total >= dc), check)
        scene.conclude(mover, "gets by" if clears else "stumbles")
        if not clears:
            scene.decided("Failure")
            attempt = replace(attempt, met=index + 1, stumbled=True)
            offer_reactions(scene, attempt, [opening], then=_stopped if is_through else _next_foe)
            return
    how = "stumbles, but keeps going" if attempt.stumbled else "tumbles clear, giving no attack of opportunity"
    scene.finish(not attempt.stumbled, f"{mover} {how}{get_through(scene, attempt)}.")


@stage("3.5.tumble.stopped")
def _stopped(scene: Scene, attempt: Tumble) -> None:
    scene.finish(False, f"{scene[attempt.actor]} stops short of {scene[attempt.target]}{stop_short(scene, attempt)}.")
