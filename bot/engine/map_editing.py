"""The GM's work on the map: making it, painting it, and setting creatures on it."""

import re
from collections.abc import Sequence

from bot.engine.placing import board_of, place, require_room
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.grid.lines import cells
from bot.model.battlemap import CLEAR, WALL, BattleMap, Square, width_of
from bot.model.creature import Creature
from bot.model.encounter import Encounter, Trail
from bot.model.narration import listing


def require_map(fight: Encounter) -> BattleMap:
    if not fight.map.rows:
        raise Refusal("This fight has no map. The GM can make one with /map new.")
    return fight.map


def note_if_unplaced(scene: Scene, creature: Creature) -> None:
    if scene.fight.map.rows and not creature.at:
        scene.note("Not on the map yet: the GM sets it down with /map place.")


def lay_out(scene: Scene, width: int, height: int) -> None:
    """A blank map with nobody on it; at 0 by 0, none."""
    if any(frame.state.get("squares") for question in scene.fight.questions for frame in question.frames):
        raise Refusal("Someone is halfway across this map, waiting on a question. Answer it, or /encounter cancel.")
    for creature in [c for c in scene.fight if c.at]:
        scene.update(creature, at=None)
    scene.change(map=BattleMap((CLEAR * width,) * height), trail=Trail())


def paint(scene: Scene, area: str, terrain: str) -> None:
    before = battlemap = require_map(scene.fight)
    for part in re.split("[,;]", area.strip(",; ")):
        battlemap = battlemap.painted(battlemap.area(part), terrain)
    scene.change(map=battlemap)
    board = board_of(scene)
    for creature in (c for c in scene.fight if c.at and terrain == WALL):
        changed = (at for at in cells(*board.space(creature)) if battlemap.terrain(*at) != before.terrain(*at))
        if wall := next(changed, None):
            raise Refusal(f"{creature} is at {wall}, and cannot be walled in. Move it first with /map place.")


def set_down(scene: Scene, creatures: Sequence[Creature], area: str) -> None:
    """One creature on a square, or any number wherever they fit in an area."""
    region = require_map(scene.fight).area(area)
    bodies = list({(body := scene.fight.body(creature)).id: body for creature in creatures}.values())
    place(scene, {body.id: None for body in bodies})
    board, spots, taken = board_of(scene), dict[int, Square](), set[Square]()
    # One pass over the area for each width: a space that one creature could not use is no use to the next.
    untried = {width: iter(region.spaces(width)) for width in {width_of(body.size) for body in bodies}}
    for body in sorted(bodies, key=lambda body: (body.hidden, -width_of(body.size))):  # or the seen would leave gaps
        width = width_of(body.size)
        if len(region.columns) == len(region.rows) == len(bodies) == 1:
            require_room(board, body, found := region.spaces(1)[0])
        else:
            fits = (at for at in untried[width] if taken.isdisjoint(cells(at, width)) and board.is_free(at, body))
            if (first := next(fits, None)) is None:
                raise Refusal(f"There is no room left for {body} in {area.upper()}. Give a larger area, such as A1-D6.")
            taken.update(cells(found := first, width))
        spots[body.id] = found
    place(scene, spots)
    if scene.fight.trail.creature in scene.touched:
        scene.change(trail=Trail())
    shown = [c for c in creatures if scene.card.audience == "gm" or not c.hidden]
    scene.card.title = f"On the map: {listing([f'{c}{scene.fight.where(scene[c.id])}' for c in shown], most=3)}"
