"""Lines between squares, and the squares of a space. A space is a top left square and a width."""

from functools import lru_cache

from bot.model.battlemap import Square


@lru_cache(maxsize=8192)
def _strides(delta: int, length: int, steps: int) -> tuple[int, ...]:
    """How far along one axis a line is after each step. Halves go toward the start, so a mirror changes nothing."""
    sign = 1 if delta > 0 else -1
    return tuple(sign * ((2 * abs(delta) * step + length - 1) // (2 * length)) for step in range(1, steps + 1))


def line(start: Square, end: Square, steps: int = 0) -> list[Square]:
    """The squares after `start` on the way to `end`, and beyond it if `steps` is more."""
    dx, dy = end.x - start.x, end.y - start.y
    length = max(abs(dx), abs(dy))
    steps = length and (steps or length)
    strides = zip(_strides(dx, length, steps), _strides(dy, length, steps), strict=True)
    return [Square(start.x + across, start.y + down) for across, down in strides]


def cells(at: Square, width: int) -> list[Square]:
    return [at] if width == 1 else [Square(at.x + dx, at.y + dy) for dy in range(width) for dx in range(width)]


def offsets(at: Square, width: int, other: Square, other_width: int) -> tuple[int, int]:
    """Columns and rows between two spaces: 1 if they touch, 0 if they overlap."""
    dx = max(0, other.x - at.x - width + 1, at.x - other.x - other_width + 1)
    dy = max(0, other.y - at.y - width + 1, at.y - other.y - other_width + 1)
    return dx, dy
