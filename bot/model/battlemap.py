"""The battle map: its squares, their names and their terrain."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.errors import Refusal
from bot.model.stats import Size

MAX_SIDE = 52
FEET = 5
CLEAR, WALL, DIFFICULT = ".", "#", "~"
Compass = Literal["north", "east", "south", "west"]
STAIRS: dict[Compass, str] = {"north": "^", "east": ">", "south": "v", "west": "<"}  # by the way they rise
RISES = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}
NEIGHBOURS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))  # straight before diagonal
WIDTHS: dict[Size, int] = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
COLUMNS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.x]}{self.y + 1}"


class Area(NamedTuple):
    columns: range
    rows: range

    def spaces(self, width: int) -> list[Square]:
        """The top left square of every space of that width inside it, row by row."""
        columns, rows = (range(span.start, span.stop - width + 1) for span in self)
        return [Square(x, y) for y in rows for x in columns]


@lru_cache(maxsize=4096)
def square(name: str) -> Square:
    match = re.fullmatch(r"\s*(A?[A-Z])\s*(\d{1,3})\s*", name.upper())
    if not match or int(match[2]) == 0:
        raise Refusal(f'"{name.strip()[:20]}" is not a square. Give a column and a row, such as C4.')
    return Square(COLUMNS.index(match[1]), int(match[2]) - 1)


def width_of(size: Size) -> int:
    return WIDTHS.get(size, 1)


Row = Annotated[str, Meta(pattern=r"\A[.#~^>v<]+\Z", max_length=MAX_SIDE)]


class BattleMap(Struct, frozen=True):
    """One character a square. An encounter with no map has one with no rows."""

    rows: Annotated[tuple[Row, ...], Meta(max_length=MAX_SIDE)] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    def terrain(self, x: int, y: int) -> str:
        """Beyond the edge is wall."""
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else WALL

    def holds(self, at: Square) -> bool:
        return 0 <= at.x < self.width and 0 <= at.y < self.height

    def name(self, at: Square) -> str:
        return str(at) if self.holds(at) else "the edge of the map"

    def find(self, name: str) -> Square:
        found = square(name)
        if not self.holds(found):
            raise Refusal(f"{found} is off the map, which runs from A1 to {Square(self.width - 1, self.height - 1)}.")
        return found

    def area(self, typed: str) -> Area:
        """From "C3" or "C3-E5"."""
        corners = [self.find(name) for name in re.split(r"[-–—−:]|\.\.|\b(?i:to)\b", typed, maxsplit=1)]
        xs, ys = sorted(c.x for c in corners), sorted(c.y for c in corners)
        return Area(range(xs[0], xs[-1] + 1), range(ys[0], ys[-1] + 1))

    def painted(self, area: Area, terrain: str) -> "BattleMap":
        left, right, stroke = area.columns.start, area.columns.stop, terrain * len(area.columns)
        rows = (row[:left] + stroke + row[right:] if y in area.rows else row for y, row in enumerate(self.rows))
        return BattleMap(tuple(rows))

    def roughened(self, squares: Iterable[Square]) -> "BattleMap":
        """With difficult ground on each of those squares that is not a wall."""
        grid = [list(row) for row in self.rows]
        for x, y in squares:
            grid[y][x] = WALL if grid[y][x] == WALL else DIFFICULT
        return BattleMap(tuple(map("".join, grid)))

    def walled(self, squares: Iterable[Square]) -> "BattleMap":
        grid = [list(row) for row in self.rows]
        for x, y in squares:
            grid[y][x] = WALL
        return BattleMap(tuple(map("".join, grid)))

    def without_pillars(self) -> "BattleMap":
        """A pillar is a wall square that touches no other."""
        walls = {(x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark == WALL}
        grid = [list(row) for row in self.rows]
        for x, y in walls:
            if not any((x + dx, y + dy) in walls for dx, dy in NEIGHBOURS):
                grid[y][x] = CLEAR
        return BattleMap(tuple(map("".join, grid)))
