"""The whole picture, from the ground up."""

from io import BytesIO

from bot.ui.picture.arrow import draw_head, draw_shaft
from bot.ui.picture.crowd import draw_tokens, layers
from bot.ui.picture.ground import Grid, draw_ground
from bot.ui.picture.legend import Legend
from bot.ui.picture.palette import FLOOR, blank
from bot.ui.picture.view import View
from bot.ui.picture.zones import draw_zone

_ZLIB_EFFORT = 3


def draw(view: View) -> bytes:
    """A PNG of the map as the table may see it. Safe to call from any thread."""
    grid = Grid.of(view.map)
    width, height = grid.size
    legend = Legend(view, width)
    canvas = blank(width, height + legend.height, FLOOR)
    draw_ground(canvas, grid, view.map)
    for zone in reversed(view.zones):
        draw_zone(canvas, grid, zone)
    dead, living, carried = layers(grid, view.figures)
    draw_tokens(canvas, grid, dead)
    if movement := view.movement:
        draw_shaft(canvas, grid, movement)
        draw_tokens(canvas, grid, [spot for spot in living if spot.figure == movement.mover])
        draw_head(canvas, grid, movement)
        living = [spot for spot in living if spot.figure != movement.mover]  # over the arrow, to stay readable
    draw_tokens(canvas, grid, living)
    draw_tokens(canvas, grid, carried)
    legend.draw(canvas, height)
    file = BytesIO()
    canvas.save(file, "PNG", compress_level=_ZLIB_EFFORT)
    return file.getvalue()
