"""Putting creatures on squares, with whoever they carry."""

from collections.abc import Mapping

from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.grid.geometry import Board
from bot.grid.ground import Declared, Ground
from bot.grid.map_ground import MapGround
from bot.model.battlemap import Square, square, width_of
from bot.model.creature import Creature

NOTHING_DECLARED = Declared()


def board_of(scene: Scene) -> Board:
    """Who stands where at this moment; make another after anyone moves."""
    return Board(scene.fight, diagonals_alternate=scene.rules.diagonals_alternate)


def ground_under(scene: Scene, *creatures: Creature, declared: Declared = NOTHING_DECLARED) -> Ground:
    """The map if they are all on it, and otherwise what was typed."""
    is_on_map = scene.fight.map.rows and all(creature.at for creature in creatures)
    return MapGround(board_of(scene), scene.rules) if is_on_map else declared


def place(scene: Scene, bodies: Mapping[int, Square | None]) -> None:
    """Sets each, by its id, on a square or off the map."""
    fight = scene.fight
    carried = [creature for creature in fight.creatures.values() if creature.carrier]
    for creature in (*map(scene.__getitem__, bodies), *carried):
        if (body := fight.body(creature).id) in bodies:
            scene.update(creature, at=(at := bodies[body]) and str(at), ran_from=None)


def get_aboard(scene: Scene, passenger: Creature) -> None:
    """Puts a new rider or climber where its carrier is. A mount that is not on the map comes to its rider."""
    body = scene.fight.body(passenger)
    if passenger.mount and passenger.at and not body.at:
        place(scene, {body.id: board_of(scene).nearest_free(square(passenger.at), body)})
    elif body.at or passenger.at:
        place(scene, {body.id: square(body.at) if body.at else None})
    scene.card.shows_map |= bool(body.at or passenger.at)


def require_room(board: Board, creature: Creature, at: Square) -> None:
    width = width_of(creature.size)
    if (wall := board.walls.within(at, width)) and not board.walls.is_gap(at, width):
        why = f"{wall} is a wall" if board.map.holds(wall) else "it would stick out over the edge"
    elif taken := board.occupants(at, width, creature):
        cell, other = taken[0]
        why = f"{cell} is not free" if other.hidden else f"{other} is at {cell}"
    else:
        return
    raise Refusal(f"{creature} does not fit at {at}: {why}. Choose another square.")


def step_aside(scene: Scene, creature: Creature) -> None:
    """Moves one who has no room where it is to the nearest free square, or off the map if there is none."""
    if creature.at and not creature.carrier:
        place(scene, {creature.id: board_of(scene).nearest_free(square(creature.at), creature)})
        scene.card.shows_map = True
