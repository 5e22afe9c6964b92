"""Where each token goes, when creatures share squares or carry one another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from PIL import Image

from bot.model.battlemap import Square
from bot.ui.picture.ground import Grid
from bot.ui.picture.sprites import Point
from bot.ui.picture.tokens import Look, spotlight, token
from bot.ui.picture.view import Figure

_SMALLEST_TOKEN = 14
_CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))  # the top right, where conditions are marked, fills last


class Spot(NamedTuple):
    figure: Figure
    centre: Point
    pixels: int


def _side_by_side(grid: Grid, figures: Sequence[Figure]) -> Iterator[Spot]:
    """Those with the very same space shrink to share it."""
    first = figures[0]
    (x, y), span = grid.centre(first.at, first.width), first.width * grid.cell
    if len(figures) == 1:
        yield Spot(first, (x, y), span)
        return
    across = ceil(sqrt(len(figures)))
    pixels = max(round(span * 0.58) if len(figures) == 2 else span // across, _SMALLEST_TOKEN)
    places = [(0, 0), (1, 1)] if len(figures) == 2 else [divmod(n, across) for n in range(len(figures))]
    for figure, place in zip(figures, places, strict=True):
        dy, dx = ((step / (across - 1) - 0.5) * (span - pixels) for step in place)
        yield Spot(figure, (x + dx, y + dy), pixels)


def _badges(grid: Grid, host: Spot, passengers: Sequence[Figure]) -> Iterator[Spot]:
    """Spaced evenly round the host's edge, from its top left."""
    share, overhang = {1: (0.55, 0.18), 2: (0.75, 0.08)}.get(host.figure.width, (0.9, 0))  # of a square
    pixels = round(grid.cell * share)
    reach = (host.pixels - pixels) / 2 + grid.cell * overhang
    for number, figure in enumerate(passengers):
        edge, along = divmod(4 * number / max(4, len(passengers)), 1)
        start, end = _CORNERS[int(edge)], _CORNERS[int(edge) + 1]
        dx, dy = (reach * (a + (b - a) * along) for a, b in zip(start, end, strict=True))
        yield Spot(figure, (host.centre[0] + dx, host.centre[1] + dy), pixels)


def layers(grid: Grid, figures: Sequence[Figure]) -> tuple[list[Spot], list[Spot], list[Spot]]:
    """The dead, the living from the largest down, and the badges of those who are carried."""
    spaces: defaultdict[tuple[bool, int, Square], list[Figure]] = defaultdict(list)
    carried: defaultdict[str, list[Figure]] = defaultdict(list)
    for figure in sorted(figures, key=lambda figure: -figure.width):
        (carried[figure.host] if figure.host else spaces[figure.health == "dead", figure.width, figure.at]).append(
            figure
        )
    spots = [spot for sharing in spaces.values() for spot in _side_by_side(grid, sharing)]
    return (
        [spot for spot in spots if spot.figure.health == "dead"],
        [spot for spot in spots if spot.figure.health != "dead"],
        [
            badge
            for spot in spots
            if spot.figure.name in carried
            for badge in _badges(grid, spot, carried[spot.figure.name])
        ],
    )


def draw_tokens(canvas: Image.Image, grid: Grid, spots: Sequence[Spot]) -> None:
    for figure, centre, pixels in spots:
        if figure.acting and figure.health != "dead":
            spotlight(pixels + 2 * round(min(pixels, grid.cell) * 0.13)).stamp(canvas, *centre)
    for figure, centre, pixels in spots:
        look = Look(figure.team, figure.health, bool(figure.conditions) and figure.health != "dead")
        token(look, str(figure.initials), pixels).stamp(canvas, *centre)
