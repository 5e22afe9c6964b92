"""How one creature looks: a shape and colour for its side, its initials, and marks for its state."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image

from bot.model.creature import DOWN
from bot.ui.picture import palette
from bot.ui.picture.lettering import fitted
from bot.ui.picture.palette import ASH, GOLD, INK, STEP, STONE, WHITE, Colour, lettering_on, pale
from bot.ui.picture.sprites import Point, Sketch, Sprite, kept

QUARTERS_LEFT = {"hurt": 3, "bloodied": 2, "near death": 1}

# Outlines round the origin, reaching 1 at the edge of the creature's space.
_CIRCLE = [(cos(tau * step / 64), sin(tau * step / 64)) for step in range(64)]
_SQUARE = [
    (0.8 * (1 if x > 0 else -1) + 0.14 * x, 0.8 * (1 if y > 0 else -1) + 0.14 * y)
    for x, y in ((cos(tau * (step + 0.5) / 24), sin(tau * (step + 0.5) / 24)) for step in range(24))
]
_HEXAGON = [(0, -1.06), (0.95, -0.52), (0.95, 0.52), (0, 1.06), (-0.95, 0.52), (-0.95, -0.52)]
_SHIELD = [(-0.94, -0.92), (0.94, -0.92), (0.94, 0.3), (0, 1.06), (-0.94, 0.3)]
_STAR = [((r := 0.84 if step % 2 else 1.06) * cos(tau * step / 16), r * sin(tau * step / 16)) for step in range(16)]
_MAIN_SIDES = ((_CIRCLE, palette.BLUE), (_SQUARE, palette.ORANGE))
# Three shapes against four colours give twelve other sides before one repeats.
_OTHER_SHAPES = (_HEXAGON, _SHIELD, _STAR)
_OTHER_COLOURS = (palette.GREEN, palette.PINK, palette.PLUM, palette.SKY)
_LARGEST_KEPT_FACE = 128


class Look(NamedTuple):
    team: int
    health: str = "unhurt"
    marked: bool = False  # has a condition


def _livery(team: int) -> tuple[list[Point], Colour]:
    other = team - len(_MAIN_SIDES)
    if other < 0:
        return _MAIN_SIDES[team]
    return _OTHER_SHAPES[other % len(_OTHER_SHAPES)], _OTHER_COLOURS[other % len(_OTHER_COLOURS)]


def _colours(look: Look) -> tuple[Colour, Colour]:
    """Of the rim and of the face."""
    colour = _livery(look.team)[1]
    if look.health == "dead":
        return ASH, STEP
    return (colour, pale(colour)) if look.health in DOWN else (INK, colour)


def _unit(pixels: int) -> float:
    """The size of marks as a share of the token: a giant's grow more slowly than it does."""
    return min(1, (48 / pixels) ** 0.5)


def _health_bar(sketch: Sketch, quarters: int, unit: float) -> None:
    top, rim = 0.98 - 0.22 * unit, 0.045 * unit
    sketch.box((0.08, top), (0.92, 0.98), INK, 0.06 * unit)
    pitch = (0.84 - rim) / 4
    for quarter in range(4):
        left = 0.08 + quarter * pitch
        sketch.box((left + rim, top + rim), (left + pitch, 0.98 - rim), WHITE if quarter < quarters else palette.MORTAR)


def _condition_mark(sketch: Sketch, radius: float, centre: Point) -> None:
    x, y = centre
    sketch.disc(centre, radius, INK)
    sketch.disc(centre, radius * 0.8, WHITE)
    sketch.line([(x, y - radius * 0.42), (x, y + radius * 0.02)], radius * 0.3, INK)
    sketch.disc((x, y + radius * 0.45), radius * 0.16, INK)


def _face(look: Look, pixels: int) -> Image.Image:
    sketch, unit, outline = Sketch(pixels), _unit(pixels), _livery(look.team)[0]
    rim, face = _colours(look)
    thickness = (0.08 if look.health in DOWN else 0.05) * unit
    for radius, colour in ((0.47, rim), (0.47 - thickness, face)):
        sketch.polygon([(0.5 + x * radius, 0.5 + y * radius) for x, y in outline], colour)
    # Only the ends of each stroke are drawn, which leaves the initials clear.
    ends = [(-1, 1), (1, -1), (1, 1), (-1, -1)] if look.health == "dead" else [(-1, 1), (1, -1)]
    for x, y in ends if look.health in DOWN else ():
        stroke = [(0.5 + x * reach, 0.5 + y * reach) for reach in (0.22, 0.42)]
        sketch.line(stroke, 0.11 * unit, STONE if look.health == "dead" else INK)
    if look.health in QUARTERS_LEFT:
        _health_bar(sketch, QUARTERS_LEFT[look.health], unit)
    if look.marked:
        radius = 0.18 * unit
        _condition_mark(sketch, radius, (0.99 - radius, radius + 0.01))
    return sketch.finished()


_kept_face = lru_cache(maxsize=64)(_face)


@kept(megabytes=6)
def token(look: Look, initials: str, pixels: int) -> Sprite:
    image = _kept_face(look, pixels).copy() if pixels <= _LARGEST_KEPT_FACE else _face(look, pixels)
    if initials:
        size = round(pixels * (0.5 if len(initials) < 3 else 0.44) * _unit(pixels) ** 0.5)
        mask = fitted(initials, size, round(pixels * 0.74))
        colour = STONE if look.health == "dead" else lettering_on(_colours(look)[1])
        image.paste(colour, ((pixels - mask.width + 1) // 2, (pixels - mask.height) // 2), mask)
    return Sprite.of(image)


@kept(megabytes=2)
def spotlight(pixels: int) -> Sprite:
    """Goes under whoever is acting."""
    sketch, rim = Sketch(pixels), 0.04 * _unit(pixels)
    sketch.box((0, 0), (0.99, 0.99), INK, 0.18)
    sketch.box((rim, rim), (0.99 - rim, 0.99 - rim), GOLD, 0.18 - rim)
    return Sprite.of(sketch.finished())


@kept(megabytes=1)
def condition_mark(pixels: int) -> Sprite:
    sketch = Sketch(pixels)
    _condition_mark(sketch, 0.36, (0.5, 0.5))
    return Sprite.of(sketch.finished())
