"""Small smooth drawings, made once and stamped on to the picture."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import hypot
from threading import Lock
from typing import NamedTuple, ParamSpec

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.ui.picture.palette import FLOOR, Colour, indexed

Point = tuple[float, float]
Arguments = ParamSpec("Arguments")

_OVERSAMPLING = 4
_OVERHEAD = 1024  # bytes that even the smallest sprite costs
_VISIBLE = [0] * 24 + [255] * 232


class Sprite(NamedTuple):
    """Shared between threads, so never drawn on."""

    image: Image.Image
    mask: Image.Image | None = None

    @classmethod
    def of(cls, drawing: Image.Image, ground: Colour = FLOOR) -> "Sprite":
        """A palette has no half transparency, so soft edges are blended with the ground they mostly lie on."""
        flat = Image.new("RGB", drawing.size, ground)
        flat.paste(drawing, mask=drawing)
        return cls(indexed(flat), drawing.getchannel("A").point(_VISIBLE, "1"))

    def stamp(self, canvas: Image.Image, x: float, y: float) -> None:
        """Centred on the point."""
        width, height = self.image.size
        canvas.paste(self.image, (int(x - width / 2), int(y - height / 2)), self.mask)


def kept(megabytes: int) -> Callable[[Callable[Arguments, Sprite]], Callable[Arguments, Sprite]]:
    """A cache bounded by memory, since one sprite may be a thousand times the size of another."""

    def weight(sprite: Sprite) -> int:
        return sprite.image.width * sprite.image.height * (2 if sprite.mask else 1) + _OVERHEAD

    def keep(make: Callable[Arguments, Sprite]) -> Callable[Arguments, Sprite]:
        return cached(LRUCache(megabytes << 20, weight), lock=Lock())(make)

    return keep


class Sketch:
    """A square drawn oversize and then shrunk, since Pillow's shapes have hard edges. Its sides run from 0 to 1."""

    def __init__(self, pixels: int, ground: Colour | None = None) -> None:
        self._factor = _OVERSAMPLING if pixels < 128 else 2
        self._scale = pixels * self._factor
        self._image = Image.new("RGBA", (self._scale, self._scale), ground or 0)
        self._pen = ImageDraw.Draw(self._image)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._pen.polygon(self._scaled(points), colour)

    def box(self, start: Point, end: Point, colour: Colour, rounding: float = 0) -> None:
        self._pen.rounded_rectangle(self._scaled([start, end]), int(rounding * self._scale), colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._pen.circle(self._scaled([centre])[0], radius * self._scale, colour)

    def line(self, points: list[Point], width: float, colour: Colour) -> None:
        # Pillow's own wide lines lie a pixel to one side of their round ends.
        for (x, y), (to_x, to_y) in pairwise(points):
            share = width / 2 / hypot(to_x - x, to_y - y)
            dx, dy = (y - to_y) * share, (to_x - x) * share
            self.polygon([(x + dx, y + dy), (to_x + dx, to_y + dy), (to_x - dx, to_y - dy), (x - dx, y - dy)], colour)
        for point in points:
            self.disc(point, width / 2, colour)

    def finished(self) -> Image.Image:
        return self._image.reduce(self._factor)
