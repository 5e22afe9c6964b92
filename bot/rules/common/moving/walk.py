"""The one procedure that moves a creature square by square, for /move, every manoeuvre, and being pushed.

A rule plans a way and calls `set_out`. The walk pays for each square, stops wherever a foe has a chance to strike or an
aura is entered, and looks at the map afresh after each stop. The token never rests on a square that is not free: while
the mover is in an ally's space, it waits on the last one that was.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.features import incapacity
from bot.engine.modifiers import speed_of
from bot.engine.placing import place
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Stage, State, stage
from bot.grid.footing import Footing
from bot.model.battlemap import Square, square
from bot.model.creature import Creature
from bot.model.encounter import Trail
from bot.rules.common.moving import budget, zones
from bot.rules.common.moving.chances import OFFERS, Chance
from bot.rules.common.moving.dragging import break_holds, drag_along
from bot.rules.common.moving.formation import Formation, places


class Walk(State, frozen=True, kw_only=True):
    """The actor is the mover. Off a map there are no squares, and only the chances are gone through."""

    squares: tuple[str, ...] = ()
    until: int | None = None  # the index of the square where this part ends, if the rule has more to do there
    chances: tuple[Chance, ...] = ()  # in the order that they come
    crosses: tuple[int, ...] = ()  # foes whose space it may enter
    along: tuple[int, ...] = ()  # those who move with it, and keep their places around it
    pace: int = 1  # feet of speed that a foot takes
    credit: int = 0  # feet that its action adds to its speed
    prepaid: int = 0  # the index of the last square that format 1 had already paid for
    trodden: int = 0  # the index of the last square on which auras have acted
    is_pushed: bool = False  # so it pays nothing, and cannot stop
    troubles: tuple[str, ...] = ()  # what ailed it as it set out; any new one stops it
    mount: int = 0  # losing it stops the rider


class Moving(Attempt, frozen=True, kw_only=True):
    """A manoeuvre that waits for a walk."""

    is_halted: bool = False


M = TypeVar("M", bound=Moving)


def after_walk(name: str) -> Callable[[Callable[[Scene, M], None]], Stage[M]]:
    """A stage that is skipped if the walk before it was cut short, which has then finished the card."""

    def register(run: Callable[[Scene, M], None]) -> Stage[M]:
        @wraps(run)
        def unless_halted(scene: Scene, attempt: M) -> None:
            if not attempt.is_halted:
                run(scene, attempt)

        return stage(name)(unless_halted)

    return register


def set_out(scene: Scene, attempt: M, walk: Walk, then: Stage[M]) -> None:
    chances = tuple(sorted(walk.chances, key=lambda chance: chance.step))
    walk = replace(walk, actor=attempt.actor, force=attempt.force, chances=chances)
    mover = scene[attempt.actor]
    scene.then(go_on, replace(walk, troubles=tuple(_troubles(scene, mover, mover.mount)), mount=mover.mount))
    scene.then(then, attempt)


def names(way: Iterable[Square]) -> tuple[str, ...]:
    return tuple(map(str, way))


def _troubles(scene: Scene, mover: Creature, mount: int) -> dict[str, Creature]:
    steed = scene.fight.steed(mover)
    found = {"unhorsed": mover} if mount and mount != mover.mount else {}
    for each in (steed, mover):
        if not each.conditions:
            continue
        states = {"down": each.down, "unable": incapacity(scene, each), "prone": each.has("prone")}
        found |= {f"{each.id} {state}": each for state, holds in states.items() if holds}
    return found if speed_of(scene, steed) else found | {"held": steed}


@stage("walk")
def go_on(scene: Scene, walk: Walk) -> None:
    if not walk.is_pushed and (waiting := scene.pending(Moving)) and waiting.is_halted:
        return
    troubles = {} if walk.is_pushed else _troubles(scene, scene[walk.actor], walk.mount)
    if stopped := next((who for trouble, who in troubles.items() if trouble not in walk.troubles), None):
        halt(scene, f"{stopped} is stopped{scene.fight.where(stopped)}, and goes no further.")
        return
    chances = walk.chances
    for index, chance in enumerate(chances):
        if (moved := _advance(scene, replace(walk, chances=chances[index:]), chance.step)) is None:
            return
        walk = moved
        if OFFERS[chance.reaction](scene, scene[walk.actor], chance, walk.squares):
            scene.card.shows_map |= bool(walk.squares)
            scene.then(go_on, replace(walk, chances=chances[index + 1 :]))
            return
    _advance(scene, replace(walk, chances=()), len(walk.squares) - 1 if walk.until is None else walk.until)


def halt(scene: Scene, line: str) -> None:
    """Ends the manoeuvre that is waiting for the walk."""
    scene.amend(Moving, is_halted=True)
    scene.finish(False, line)


def _advance(scene: Scene, walk: Walk, goal: int) -> Walk | None:
    """Goes on to the square with that index. Returns None if the walk has ended, or will go on after an aura acts."""
    mover = scene[walk.actor]
    body = scene.fight.body(mover)
    if not walk.squares or body.at == walk.squares[goal]:
        return walk
    if body.at not in walk.squares or (mover.carrier and not mover.mount):
        _stop_short(scene, walk, None)
        return None
    here, way = walk.squares.index(body.at), [*map(square, walk.squares[: goal + 1])]
    if here > goal:
        return walk
    footing = _footing(scene, walk, way[here:])
    ahead = range(here + 1, goal + 1)
    clear = [*takewhile(lambda step: not _is_barred(walk, footing, way[step - 1], way[step]), ahead)]
    stops = [step for step in clear if footing.may_stop(way[step])]
    for step in clear if zones.any_to_enter(scene) else stops[-1:]:
        before, after = (places(scene.fight, body, walk.along, at) for at in way[step - 1 : step + 1])
        auras = {key: zones.auras_over(scene, scene[key], at) for key, at in before.items()}
        entered = []
        if step in stops:
            walk, here = _set_on(scene, walk, way[step], footing.halves(way[max(here, walk.prepaid) : step + 1])), step
            entered.append(_bring_the_held(scene, walk))
        if step > walk.trodden:
            walk = replace(walk, trodden=step)
            entered += [zones.enter(scene, scene[key], auras[key], at) for key, at in after.items()]
        if any(entered):
            scene.then(go_on, walk)
            return None
    is_last = goal == len(walk.squares) - 1
    if len(clear) < len(ahead) or (is_last and here < goal and not walk.force):
        occupants = footing.occupants(way[min(ahead.start + len(clear), goal)])
        _stop_short(scene, walk, next((other for _, other in occupants if other.hidden), None))
        return None
    return walk


def _footing(scene: Scene, walk: Walk, way: list[Square]) -> Footing:
    mover = scene[walk.actor]
    board = zones.board_for(scene, mover, shows_hidden=True)
    if walk.along:
        return Formation(board, scene.rules, mover, walk.along)
    form = () if walk.is_pushed else zones.form_of(scene, mover)
    return Footing(board, scene.rules, mover, walk.crosses, board.along(way, mover), form)


def _is_barred(walk: Walk, footing: Footing, a: Square, b: Square) -> bool:
    if walk.is_pushed:
        return not (footing.clears_walls(a, b) and footing.tread(b).is_free)
    return not walk.force and (footing.tread(b).is_barred or not footing.clears_walls(a, b))


def _set_on(scene: Scene, walk: Walk, at: Square, halves: int) -> Walk:
    body = scene.fight.body(scene[walk.actor])
    place(scene, places(scene.fight, body, walk.along, at))
    if not body.hidden:  # even an arrow that vanished would tell the table something
        so_far = walk.squares[: walk.squares.index(str(at)) + 1]
        scene.change(trail=Trail(body.id, so_far, scene.fight.trail.area if walk.is_pushed else ()))
    scene.card.shows_map |= not body.hidden or scene.card.audience == "gm"
    if not walk.is_pushed:
        walk = replace(walk, credit=budget.pay(scene, body, halves, walk.pace, walk.credit))
        if walk.actor != body.id:  # so a rider cannot ride up, get down and charge
            budget.use(scene, scene[walk.actor], budget.MOVED)
    return walk


def _bring_the_held(scene: Scene, walk: Walk) -> bool:
    """Or ends the hold. Returns whether one was dragged into an aura."""
    body = scene.fight.body(scene[walk.actor])
    has_entered = not walk.is_pushed and drag_along(scene, body)
    for creature in [c for c in scene.fight.creatures.values() if c.at == body.at and c.conditions]:
        break_holds(scene, creature)  # its own, and those of whoever it carries
    return has_entered


def _stop_short(scene: Scene, walk: Walk, unseen: Creature | None) -> None:
    mover = scene[walk.actor]
    where = scene.fight.where(mover)
    if walk.is_pushed:
        return
    if unseen:
        scene.whisper(f"{mover} has run into {unseen}.")
        halt(scene, f"{mover} runs into something unseen, and stops short{where}.")
    else:
        halt(scene, f"The map has changed meanwhile, and {mover} ends its move{where}.")
