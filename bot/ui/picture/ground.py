"""The squares, their terrain and the coordinates round them."""

from typing import NamedTuple

from PIL import Image

from bot.model.battlemap import CLEAR, COLUMNS, DIFFICULT, RISES, WALL, BattleMap, Square
from bot.ui.picture.lettering import words
from bot.ui.picture.palette import FLOOR, FRAME, GRID, MORTAR, RUBBLE, SCRUB, STEP, STONE, blank, indexed, mix
from bot.ui.picture.sprites import Point, Sketch, Sprite, kept

_PREFERRED_SPAN = 1080  # a phone's screen, in pixels
_SMALLEST_CELL, _LARGEST_CELL = 30, 96
_NARROWEST = 560  # leaves room for the legend


class Grid(NamedTuple):
    """Where the squares fall in the picture."""

    columns: int
    rows: int
    cell: int
    margin: int
    left: int

    @classmethod
    def of(cls, battlemap: BattleMap) -> "Grid":
        columns, rows = battlemap.width, battlemap.height
        cell = min(max(_PREFERRED_SPAN // max(columns, rows, 1) // 2 * 2, _SMALLEST_CELL), _LARGEST_CELL)
        margin = 28 + cell // 4
        return cls(columns, rows, cell, margin, max(margin, (_NARROWEST - columns * cell) // 2))

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.cell + 2 * self.left, self.rows * self.cell + 2 * self.margin

    def corner(self, x: int, y: int) -> tuple[int, int]:
        return self.left + x * self.cell, self.margin + y * self.cell

    def centre(self, at: Square, width: int = 1) -> Point:
        x, y = self.corner(*at)
        return x + width * self.cell / 2, y + width * self.cell / 2


def _bricks(cell: int) -> Image.Image:
    image, joint, half = Image.new("RGB", (cell, cell), STONE), max(1, cell // 24), cell // 2
    for box in (
        (0, 0, cell, joint),
        (0, half, cell, half + joint),
        (0, 0, joint, half),
        (half, half, half + joint, cell),
    ):
        image.paste(MORTAR, box)
    return image


def _rubble(cell: int) -> Image.Image:
    sketch = Sketch(cell, SCRUB)
    for x, y, size in ((0.28, 0.3, 0.13), (0.74, 0.42, 0.1), (0.42, 0.76, 0.11)):
        sketch.polygon([(x - size, y + size * 0.7), (x, y - size), (x + size, y + size * 0.7)], RUBBLE)
    for centre in ((0.62, 0.16), (0.14, 0.62), (0.8, 0.8)):
        sketch.disc(centre, 0.035, RUBBLE)
    return sketch.finished()


def _stairs(cell: int, rise: tuple[int, int]) -> Image.Image:
    dx, dy = rise

    def turned(across: float, up: float) -> Point:
        return 0.5 + up * dx - across * dy, 0.5 + up * dy + across * dx

    sketch = Sketch(cell, STEP)
    for up in (-0.375, -0.125, 0.125, 0.375):
        sketch.line([turned(-0.5, up), turned(0.5, up)], 0.05, mix(STEP, STONE, 2 / 7))
    sketch.line([turned(-0.22, -0.12), turned(0, 0.14), turned(0.22, -0.12)], 0.1, STONE)
    return sketch.finished()


@kept(megabytes=1)
def tile(terrain: str, cell: int) -> Sprite:
    if terrain == WALL:
        return Sprite(indexed(_bricks(cell)))
    if terrain == CLEAR:
        image = Image.new("RGB", (cell, cell), FLOOR)
    else:
        image = (_rubble(cell) if terrain == DIFFICULT else _stairs(cell, RISES[terrain])).convert("RGB")
    rule = 1 + cell // 64
    image.paste(GRID, (0, 0, cell, rule))
    image.paste(GRID, (0, 0, rule, cell))
    return Sprite(indexed(image))


@kept(megabytes=8)
def _bare_sheet(grid: Grid) -> Sprite:
    sheet = blank(*grid.size, FRAME)
    strip = blank(grid.columns * grid.cell, grid.cell, FLOOR)
    size, inset = min(11 + grid.cell // 4, grid.cell // 2 + 1), grid.margin / 2  # "AW" must fit over its column
    right, bottom = grid.corner(grid.columns, grid.rows)
    for x, name in enumerate(COLUMNS[: grid.columns]):
        strip.paste(tile(CLEAR, grid.cell).image, (x * grid.cell, 0))
        for edge in (inset, bottom + inset):
            words(name, size, FLOOR, FRAME, bold=True).stamp(sheet, grid.centre(Square(x, 0))[0], edge)
    for y in range(grid.rows):
        sheet.paste(strip, grid.corner(0, y))
        for edge in (grid.left - inset, right + inset):
            words(str(y + 1), size, FLOOR, FRAME, bold=True).stamp(sheet, edge, grid.centre(Square(0, y))[1])
    return Sprite(sheet)


def draw_ground(canvas: Image.Image, grid: Grid, battlemap: BattleMap) -> None:
    canvas.paste(_bare_sheet(grid).image)
    tiles = {terrain: tile(terrain, grid.cell).image for terrain in set("".join(battlemap.rows))}
    for y, row in enumerate(battlemap.rows):
        for x, terrain in enumerate(row):
            if terrain != CLEAR:
                canvas.paste(tiles[terrain], grid.corner(x, y))
