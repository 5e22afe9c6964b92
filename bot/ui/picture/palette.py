"""The colours, and the one palette that holds them: a byte a pixel is what makes the PNG quick and small."""

from functools import cache
from itertools import chain
from math import dist

from PIL import Image

Colour = tuple[int, int, int]

INK = (28, 30, 38)
WHITE = (255, 255, 255)
FLOOR = (243, 237, 222)
GRID = (205, 196, 175)
FRAME = (44, 48, 60)
STONE = (88, 94, 108)
MORTAR = (64, 69, 82)
SCRUB = (220, 211, 168)
RUBBLE = (150, 136, 88)
STEP = (216, 220, 226)
ASH = (148, 148, 150)
GOLD = (255, 214, 51)
FLAME = (204, 51, 17)
# After Okabe and Ito's set for colour-blind readers; the first two also differ in lightness.
BLUE = (0, 98, 178)
ORANGE = (240, 132, 40)
GREEN = (0, 125, 92)
PINK = (226, 152, 196)
SKY = (110, 196, 240)
PLUM = (104, 52, 140)

_SOLIDS = (INK, WHITE, FLOOR, GRID, FRAME, STONE, MORTAR, SCRUB, RUBBLE, STEP, ASH, GOLD, FLAME)
_SIDES = (BLUE, ORANGE, GREEN, PINK, SKY, PLUM)
_BLEND_STEPS = 7
_LEAST_DIFFERENCE = 9  # Pillow matches colours to six bits a channel, and would confuse closer ones


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def pale(colour: Colour) -> Colour:
    return mix(colour, WHITE, 6 / _BLEND_STEPS)


def lettering_on(colour: Colour) -> Colour:
    red, green, blue = colour
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else WHITE


def _palette() -> bytes:
    """Each colour, then the blends that smooth the edges where colours meet."""
    edges = [(colour, other) for colour in (*_SIDES, GOLD, FLOOR) for other in (INK, WHITE)]
    edges += [(INK, WHITE), (FRAME, FLOOR), (SCRUB, RUBBLE), (STEP, STONE), (GOLD, FLOOR)]
    blends = [mix(*edge, step / _BLEND_STEPS) for edge in edges for step in range(1, _BLEND_STEPS)]
    colours = [*_SOLIDS, *_SIDES]
    for blend in blends:
        if all(dist(blend, colour) >= _LEAST_DIFFERENCE for colour in colours):
            colours.append(blend)
    return bytes(chain.from_iterable(colours))


_SWATCH = Image.new("P", (1, 1))
_SWATCH.putpalette(_PALETTE := _palette())
_SWATCH.load()


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the palette."""
    return image.quantize(palette=_SWATCH, dither=Image.Dither.NONE)


@cache
def index_of(colour: Colour) -> int:
    return indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]


def blank(width: int, height: int, colour: Colour) -> Image.Image:
    image = Image.new("P", (width, height), index_of(colour))
    image.putpalette(_PALETTE)
    return image
