"""Areas on the ground, hatched so that the terrain shows through."""

from PIL import Image, ImageDraw

from bot.model.battlemap import Square
from bot.ui.picture.ground import Grid
from bot.ui.picture.palette import FLAME, PLUM, Colour, blank, index_of
from bot.ui.picture.sprites import Sprite, kept
from bot.ui.picture.view import Zone


def _colour(*, lasts: bool) -> Colour:
    return PLUM if lasts else FLAME


@kept(megabytes=1)
def hatching(cell: int, *, lasts: bool) -> Sprite:
    """The two kinds slant opposite ways, so colour is not all that tells them apart."""
    mask = Image.new("1", (cell, cell))
    for shift in (-cell // 2, 0, cell // 2):
        ImageDraw.Draw(mask).line((shift, 0, shift + cell, cell), fill=1, width=1 + cell // 48)
    slanted = mask if lasts else mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return Sprite(blank(cell, cell, _colour(lasts=lasts)), slanted)


def draw_zone(canvas: Image.Image, grid: Grid, zone: Zone) -> None:
    hatch, ink = hatching(grid.cell, lasts=zone.lasts), index_of(_colour(lasts=zone.lasts))
    rim = 2 + grid.cell // 48
    for x, y in zone.squares:
        (left, top), (right, bottom) = grid.corner(x, y), grid.corner(x + 1, y + 1)
        canvas.paste(hatch.image, (left, top), hatch.mask)
        sides = {
            Square(x, y - 1): (left, top, right, top + rim),
            Square(x, y + 1): (left, bottom - rim, right, bottom),
            Square(x - 1, y): (left, top, left + rim, bottom),
            Square(x + 1, y): (right - rim, top, right, bottom),
        }
        for neighbour, side in sides.items():
            if neighbour not in zone.squares:
                canvas.paste(ink, side)
