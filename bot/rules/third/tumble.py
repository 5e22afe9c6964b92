"""Tumbling through a foe's square, or past it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.engine.pools import note_out_of_turn
from bot.engine.scene import Scene
from bot.engine.stages import Many, State, manoeuvre, stage
from bot.grid.passages import Passage
from bot.model.creature import Creature
from bot.rules.common.acting import opponents
from bot.rules.common.moving.budget import pace_of, what_is_left
from bot.rules.common.moving.chances import OFFERS, Chance, provoked_by, with_named
from bot.rules.common.moving.passage import Through, find_passage, stopping
from bot.rules.common.moving.walk import Walk, after_walk, halt, names, set_out
from bot.rules.third.opportunity import AT_A_TUMBLER

How = Literal["through", "past"]
THROUGH, PAST = "3.5.tumble.through", "3.5.tumble.past"  # the chances at which it makes a check


class Tumble(Through, frozen=True):
    how: How = "through"
    passing: Many = ()
    full_speed: bool = False
    met: int = 0  # foes so far
    stumbled: bool = False


@manoeuvre("tumble", "3.5", has_odds=True)
def tumble(scene: Scene, attempt: Tumble) -> None:
    """Only the trained can tumble: the sheet must state a tumble bonus. It is part of a move at half speed, or at full
    speed for -10.

    Going through a foe's square is DC 25, and going past it DC 15. Each foe takes a check of its own, at 2 more for
    every foe before it: on a map in the order they are met, and otherwise the target first, then those in passing who
    are standing. A failure gives that foe an attack of opportunity, and failing to go through also stops you. Where
    there is no room beyond the target, you go on through further foes. Bad footing is left to the GM.
    """
    mover, _ = opponents(scene, attempt, f"tumbles {'past' if attempt.how == 'past' else 'through the square of'}")
    if "tumble" not in mover.bonuses:
        scene.forbid(f"Tumble is for the trained only, and {mover} has no tumble bonus. /encounter edit can add one.")
    if "overloaded" in mover.traits:
        scene.forbid(f"{mover} is overloaded, and cannot tumble.")
    slowness = 1 if attempt.full_speed else 2
    passage = find_passage(scene, attempt, slowness=slowness, is_past=attempt.how == "past", may_go_on=True)
    note_out_of_turn(scene, mover)
    pace = "full speed, for -10" if attempt.full_speed else "half speed"
    scene.say(f"It moves at {pace}. Rough or slippery footing is the GM's call, by the bonus option.")
    walk = Walk(
        squares=names(passage.way),
        chances=tuple(_checks(scene, attempt, passage)),
        crosses=tuple(passage.entries),
        pace=slowness * pace_of(scene, scene.fight.steed(mover)),
    )
    set_out(scene, replace(attempt, squares=walk.squares), walk, then=_out)


def _checks(scene: Scene, attempt: Tumble, passage: Passage) -> list[Chance]:
    """One for each foe."""
    mover, target = scene[attempt.actor], scene[attempt.target]
    crossed = dict(passage.entries)
    step = crossed.pop(scene.fight.body(target).id, 0)
    checks = {chance.foe: chance for chance in provoked_by(scene, mover, passage.way, PAST)}
    passing = checks.pop(target.id, Chance(target.id, PAST))
    checks[target.id] = own = Chance(target.id, THROUGH, step) if attempt.how == "through" else passing
    checks |= {foe: Chance(foe, THROUGH, entry) for foe, entry in crossed.items()}
    standing = (key for key in attempt.passing if not scene[key].down and key not in checks)
    return [*checks.values(), *(replace(c, step=own.step) for c in with_named(scene, mover, [], standing, PAST))]


def _check(scene: Scene, mover: Creature, chance: Chance, squares: Sequence[str]) -> bool:
    attempt, foe = scene.pending(Tumble), scene.fight.creatures.get(chance.foe)
    if attempt is None or foe is None:
        return False
    is_through = chance.reaction == THROUGH
    dc = (25 if is_through else 15) + 2 * attempt.met
    scene.step(f"{'Through' if is_through else 'Past'} {foe}, DC {dc}")
    check = attempt.aided(scene.rules.check(scene, mover, "tumble"))
    check.add(-10 if attempt.full_speed else 0, "full speed")
    clears = scene.test(lambda rolled: bool(rolled.total >= dc), check)
    scene.conclude(mover, "gets by" if clears else "stumbles")
    scene.amend(Tumble, met=attempt.met + 1, stumbled=attempt.stumbled or not clears)
    if clears:
        return False
    scene.decided("Failure")
    AT_A_TUMBLER.offer(scene, mover, replace(chance, reaction=AT_A_TUMBLER.key), squares)
    if is_through:
        scene.then(_stopped, State(actor=mover.id, target=foe.id, force=attempt.force))
    return True


OFFERS[THROUGH] = OFFERS[PAST] = _check


@stage("3.5.tumble.stopped", lapses=False)
def _stopped(scene: Scene, state: State) -> None:
    mover = scene[state.actor]
    halt(scene, f"{mover} stops short of {scene[state.target]}{scene.fight.where(mover)}.")


@after_walk("3.5.tumble.out")
def _out(scene: Scene, attempt: Tumble) -> None:
    mover = scene[attempt.actor]
    how = "stumbles, but keeps going" if attempt.stumbled else "tumbles clear, giving no attack of opportunity"
    scene.finish(not attempt.stumbled, f"{mover} {how}{stopping(scene, attempt)}.", what_is_left(scene, mover))
