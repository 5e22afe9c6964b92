"""The way into a foe's space and out again, which overruns and tumbles share."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.stages import Stage
from bot.grid import passages
from bot.grid.footing import Footing
from bot.grid.passages import Passage
from bot.model.creature import Creature
from bot.rules.common.acting import require_mobile
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import Chance, provoked_by
from bot.rules.common.moving.dread import Dread, forbid_approach
from bot.rules.common.moving.walk import Moving, Walk, names, set_out
from bot.rules.common.moving.zones import board_for


class Through(Moving, frozen=True, kw_only=True):
    squares: tuple[str, ...] = ()  # the whole way, on a map
    entry: int = 0  # the index of the last square before the foe's space
    later: tuple[Chance, ...] = ()  # those that come only if it gets through
    prepaid: int = 0  # as in a Walk


T = TypeVar("T", bound=Through)


def overrunning(scene: Scene, attempt: T) -> T:
    """To overrun a rider is to overrun its mount."""
    foe = scene[attempt.target]
    if not foe.mount or foe.id == attempt.actor:
        return attempt
    scene.note(f"{foe} is riding, so it is {scene.involve(scene[foe.mount])} that stands in the way.")
    return replace(attempt, target=foe.mount)


def find_passage(
    scene: Scene, attempt: Through, *, slowness: int = 1, is_past: bool = False, may_go_on: bool = False
) -> Passage:
    """Checks the whole way, out to the far side, against the mover's speed. Off a map it is empty."""
    mover, foe = scene[attempt.actor], scene[attempt.target]
    steed = require_mobile(scene, mover)
    mover = scene[mover.id]
    if steed.has("prone"):
        scene.note(f"{steed} is prone, so this is done at a crawl.")
    if not (mover.at and foe.at):
        return Passage()
    board = board_for(scene, mover, shows_hidden=foe.hidden)
    if is_past:
        passage = passages.past(board, scene.rules, mover, foe)
    else:
        passage = passages.through(board, scene.rules, mover, foe, may_go_on=may_go_on)
    if passage.obstacle:
        scene.forbid(passage.obstacle)
    if way := passage.way:
        if not Dread(scene, mover).allows(way[0], way[-1]):
            forbid_approach(scene, mover)
        feet = budget.in_feet(
            scene, steed, Footing(board, scene.rules, mover, passage.entries, board.along(way, mover)).halves(way)
        )
        most = budget.feet_left(scene, steed) // (slowness * budget.pace_of(scene, steed))
        budget.require_feet(scene, steed, feet, f"to {way[-1]}, beyond {foe}", most)
    return passage


def walk_up(scene: Scene, attempt: T, then: Stage[T], entering: Sequence[Chance] = ()) -> None:
    """Walks to the edge of the foe's space. With chances for `entering`, it leaves that square even if it fails."""
    passage, mover = find_passage(scene, attempt), scene[attempt.actor]
    foe = scene.fight.body(scene[attempt.target])
    entry = passage.entries.get(foe.id, 0)
    chances = provoked_by(scene, mover, passage.way, scene.rules.opportunity)
    struck = {chance.foe for chance in entering}
    last = entry if entering else entry - 1
    now = [c for c in chances if c.step <= last and c.foe not in struck] + [replace(c, step=entry) for c in entering]
    later = tuple(c for c in chances if c.step > last and c.foe not in (foe.id, attempt.target))
    attempt = replace(attempt, squares=names(passage.way), entry=entry, later=later)
    walk = Walk(squares=attempt.squares, until=entry, chances=tuple(now), pace=_pace(scene, mover))
    set_out(scene, attempt, walk, then)


def walk_on(scene: Scene, attempt: T, then: Stage[T]) -> None:
    """Through the foe's space, and only that foe's, to the end of the way."""
    crosses = (scene.fight.body(scene[attempt.target]).id,)
    walk = Walk(
        squares=attempt.squares,
        chances=attempt.later,
        crosses=crosses,
        pace=_pace(scene, scene[attempt.actor]),
        prepaid=attempt.prepaid,
        trodden=attempt.entry,
    )
    set_out(scene, attempt, walk, then)


def _pace(scene: Scene, mover: Creature) -> int:
    return budget.pace_of(scene, scene.fight.steed(mover))


def stopping(scene: Scene, attempt: Through) -> str:
    """Words for where it has come out."""
    where = scene.fight.where(scene[attempt.actor]) if attempt.squares else ""
    return where and f", stopping{where}"
