"""Text in the font that Pillow carries, which has little beyond ASCII."""

from functools import lru_cache
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.ui.picture.palette import Colour, indexed
from bot.ui.picture.sprites import Sprite, kept

_FREETYPE = Lock()  # a font face serves one thread at a time


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def coverage(text: str, size: int, *, bold: bool) -> Image.Image:
    """A mask as wide as the text, with its capitals in the middle of the height."""
    stroke = size / 32 if bold else 0  # the font has one weight
    height = round(size * 1.3)
    with _FREETYPE:
        font = _font(size)
        mask = Image.new("L", (round(font.getlength(text) + 2 * stroke) + 2, height))
        start = (round(stroke) + 1, round(height / 2 + size * 0.35))
        ImageDraw.Draw(mask).text(start, text, 255, font, anchor="ls", stroke_width=stroke)
    return mask


def fitted(text: str, size: int, room: int) -> Image.Image:
    """A bold mask no wider than `room`. Narrow letters stay readable where small ones would not."""
    mask = coverage(text, size, bold=True)
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.BICUBIC)


@kept(megabytes=3)
def words(text: str, size: int, colour: Colour, ground: Colour, *, bold: bool = False) -> Sprite:
    mask = coverage(text, size, bold=bold)
    image = Image.new("RGB", mask.size, ground)
    image.paste(colour, mask=mask)
    return Sprite(indexed(image))
