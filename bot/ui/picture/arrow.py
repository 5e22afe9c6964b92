"""The last movement, pieced together from a sprite a step."""

from itertools import pairwise
from math import hypot

from PIL import Image

from bot.grid.lines import line
from bot.model.battlemap import Square
from bot.ui.picture.ground import Grid
from bot.ui.picture.palette import INK, WHITE, index_of
from bot.ui.picture.sprites import Point, Sketch, Sprite, kept
from bot.ui.picture.view import Movement

_THICKNESS = 0.12  # of a square


def _steps(movement: Movement) -> list[tuple[Square, Square]]:
    """From each square to its neighbour, filling in any leap."""
    squares = [movement.squares[0]]
    for end in movement.squares[1:]:
        squares += line(squares[-1], end)
    return list(pairwise(squares))


@kept(megabytes=1)
def _stroke(dx: int, dy: int, cell: int) -> Sprite:
    sketch = Sketch(2 * cell)
    sketch.line([(0.5 - dx / 4, 0.5 - dy / 4), (0.5 + dx / 4, 0.5 + dy / 4)], _THICKNESS / 2, INK)
    return Sprite.of(sketch.finished())


@kept(megabytes=1)
def _stroke_core(dx: int, dy: int, cell: int) -> Sprite:
    """Only the solid pixels, to cover the pale edge that each stroke leaves on the one before."""
    image, ink = _stroke(dx, dy, cell).image, index_of(INK)
    indices = Image.frombytes("L", image.size, image.tobytes())
    return Sprite(image, indices.point([255 * (index == ink) for index in range(256)], "1"))


@kept(megabytes=1)
def _tail(cell: int) -> Sprite:
    sketch = Sketch(cell)
    sketch.disc((0.5, 0.5), 0.19, INK)
    sketch.disc((0.5, 0.5), 0.09, WHITE)
    return Sprite.of(sketch.finished())


@kept(megabytes=1)
def _head(dx: int, dy: int, cell: int) -> Sprite:
    """Its point is the middle of the sprite. The white edge shows it against a token."""
    x, y = dx / hypot(dx, dy) / 2, dy / hypot(dx, dy) / 2
    corners = ((0, 0), (-0.46, 0.27), (-0.46, -0.27), (0, 0))
    outline = [(0.5 + along * x - across * y, 0.5 + along * y + across * x) for along, across in corners]
    sketch = Sketch(2 * cell)
    sketch.line(outline, 0.045, WHITE)
    sketch.polygon(outline, INK)
    sketch.line([(0.5 - 0.3 * x, 0.5 - 0.3 * y), (0.5 - 0.5 * x, 0.5 - 0.5 * y)], _THICKNESS / 2, INK)
    return Sprite.of(sketch.finished())


def draw_shaft(canvas: Image.Image, grid: Grid, movement: Movement) -> None:
    width, steps = movement.mover.width, _steps(movement)
    for sprite in (_stroke, _stroke_core):
        for start, end in steps:
            dx, dy = end.x - start.x, end.y - start.y
            x, y = grid.centre(start, width)
            sprite(dx, dy, grid.cell).stamp(canvas, x + dx * grid.cell / 2, y + dy * grid.cell / 2)
    start, end = movement.squares[0], movement.squares[-1]
    if max(abs(end.x - start.x), abs(end.y - start.y)) > width // 2:  # any nearer, it would lie under the head
        _tail(grid.cell).stamp(canvas, *grid.centre(start, width))


def draw_head(canvas: Image.Image, grid: Grid, movement: Movement) -> None:
    """Where the way last enters the mover's space, so that it covers no initials."""
    mover, steps = movement.mover, _steps(movement)
    edge = mover.width / 2 - 0.1

    def distance(point: Point) -> float:
        return max(abs(point[0] - mover.at.x), abs(point[1] - mover.at.y))

    # A big creature's short move lies wholly under its token, so the first step is drawn out backward.
    start, end = next((step for step in reversed(steps) if distance(step[0]) > edge), steps[0])
    dx, dy = end.x - start.x, end.y - start.y
    back = 0.0
    while distance((end.x - dx * back, end.y - dy * back)) < edge * (0.85 if dx and dy else 1):
        back += 0.02
    x, y = grid.centre(end, mover.width)
    _head(dx, dy, grid.cell).stamp(canvas, x - dx * back * grid.cell, y - dy * back * grid.cell)
