"""Moving a whole grapple."""

from bot.engine.scene import Scene
from bot.grid.lines import line
from bot.model.battlemap import FEET, MAX_SIDE, Square, square
from bot.model.creature import Creature
from bot.rules.common.moving.chances import provoked_by
from bot.rules.common.moving.formation import Formation
from bot.rules.common.moving.walk import Walk, names
from bot.rules.common.moving.zones import board_for
from bot.rules.third.provoking import DRAGGING


def half_speed(mover: Creature) -> int:
    """The grapple itself leaves it no speed, so this goes by its sheet."""
    return max(FEET, mover.base_speed // 2 // FEET * FEET)


def dragging_walk(scene: Scene, mover: Creature, others: list[Creature], to: str | None) -> Walk:
    """Straight toward a square, as far as there is room for all. With none named, it backs away from the first."""
    if not (mover.at and all(other.at for other in others)):
        return Walk()
    body, most = scene.fight.body(mover), half_speed(mover)
    along = tuple({scene.fight.body(other).id for other in others} - {body.id})
    footing = Formation(board_for(scene, mover), scene.rules, mover, along)
    start, first = footing.start, square(others[0].at or "")
    goal = square(to) if to else Square(2 * start.x - first.x, 2 * start.y - first.y)
    way = [start]
    for at in line(start, goal, 0 if to else min(most // FEET, MAX_SIDE)) if goal != start else ():
        is_too_far = footing.halves([*way, at]) // 2 * FEET > most
        if is_too_far or not (footing.clears_walls(way[-1], at) and footing.may_stop(at)):
            break
        way.append(at)
    chances = provoked_by(scene, mover, way, DRAGGING.key)
    return Walk(squares=names(way), chances=tuple(chances), along=along, credit=most)
