"""Putting creatures on squares, with whoever they carry."""

from collections.abc import Sequence

from bot.engine.battlemap import Square, square, width_of
from bot.engine.board import Board
from bot.engine.creature import Creature
from bot.engine.encounter import Trail
from bot.engine.scene import Scene
from bot.errors import Refusal


def board_of(scene: Scene) -> Board:
    """Who stands where at this moment; make another after anyone moves."""
    return Board(scene.fight, diagonals_alternate=scene.rules.diagonals_alternate)


def place(scene: Scene, body: Creature, at: Square | None) -> None:
    name = at and str(at)
    scene.update(body, at=name)
    for other in [c for c in scene.fight.creatures.values() if c.carrier and scene.fight.body(c).id == body.id]:
        scene.update(other, at=name)


def get_aboard(scene: Scene, passenger: Creature) -> None:
    """Puts a new rider or climber where its carrier is."""
    body = scene.fight.body(passenger)
    if body.at or passenger.at:
        place(scene, body, square(body.at) if body.at else None)
        scene.card.shows_map = True


def require_room(board: Board, creature: Creature, at: Square) -> None:
    width = width_of(creature.size)
    if wall := board.wall_in(at, width):
        why = f"{wall} is a wall" if board.map.holds(wall) else "it would stick out over the edge"
    elif taken := board.occupants(at, width, creature):
        cell, other = taken[0]
        why = f"{cell} is not free" if other.hidden else f"{other} is at {cell}"
    else:
        return
    raise Refusal(f"{creature} does not fit at {at}: {why}. Choose another square.")


def step_aside(scene: Scene, creature: Creature) -> None:
    """Moves one who has no room where it is to the nearest free square, or off a full map."""
    if creature.at and not creature.carrier:
        place(scene, creature, board_of(scene).nearest_free(square(creature.at), creature))
        scene.card.shows_map = True


def travel(scene: Scene, creature: Creature, squares: Sequence[str], *, may_share: bool = False) -> str:
    """Moves it along a way worked out earlier, as far as there is still room. Returns words for where it stops."""
    body = scene.fight.body(scene[creature.id])
    if not (squares and body.at):
        return ""
    board, way = board_of(scene), [*squares]
    width = board.space(body)[1]
    while way and not (board.is_free(at := square(way[-1]), body) or (may_share and not board.wall_in(at, width))):
        way.pop()
    if way and way[-1] != body.at:
        place(scene, body, square(way[-1]))
        scene.change(trail=Trail(body.id, tuple(way)))
        scene.card.shows_map = True
    return scene.fight.where(scene[body.id])
