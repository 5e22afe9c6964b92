"""Moving a whole grapple on the map."""

from bot.engine.placing import board_of, place
from bot.engine.scene import Scene
from bot.grid.lines import cells, line
from bot.model.battlemap import FEET, Square, square
from bot.model.creature import Creature
from bot.model.encounter import Trail
from bot.model.narration import listing


def drag(scene: Scene, mover: Creature, others: list[Creature], to: str | None) -> str:
    """Takes them all straight toward a square, up to half the mover's speed, and returns the line that says so.

    With no square named, it backs away from the first of them.
    """
    names, most = listing([str(other) for other in others]), max(FEET, mover.base_speed // 2 // FEET * FEET)
    if not (mover.at and all(other.at for other in others)):
        return f"{mover} drags {names} up to {scene.fight.number(mover, f'{most} ft', 'half its speed')}."
    board, start, first = board_of(scene), square(mover.at), square(others[0].at or "")
    goal = square(to) if to else Square(2 * start.x - first.x, 2 * start.y - first.y)
    bodies = {body.id: board.space(body) for body in map(scene.fight.body, (mover, *others))}

    def spaces(at: Square) -> dict[int, Square]:
        return {key: Square(own.x + at.x - start.x, own.y + at.y - start.y) for key, (own, _) in bodies.items()}

    def has_room(before: Square, at: Square) -> bool:
        for key, there in spaces(at).items():
            width = bodies[key][1]
            taken = (c for cell in cells(there, width) for c in board.standing.get(cell, ()))
            if board.walls.on_step(spaces(before)[key], there, width) or any(c.id not in bodies for c in taken):
                return False
        return True

    way = [start]
    for at in line(start, goal, 0 if to else most // FEET):
        if board.length([*way, at]) > most or not has_room(way[-1], at):
            break
        way.append(at)
    if len(way) == 1:
        return f"{mover} has no room to drag {names} that way."
    place(scene, spaces(way[-1]))
    if not mover.hidden:
        scene.change(trail=Trail(mover.id, tuple(map(str, way))))
    scene.card.shows_map = True
    return f"{mover} drags {names} {board.length(way)} ft, and stops{scene.fight.where(scene[mover.id])}."
