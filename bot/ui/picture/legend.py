"""The band under the map: whose turn it is, who is who, and the marks that are in use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.model.creature import DOWN
from bot.ui.picture.ground import tile
from bot.ui.picture.initials import romanised
from bot.ui.picture.lettering import words
from bot.ui.picture.palette import FLOOR, INK
from bot.ui.picture.sprites import Sprite
from bot.ui.picture.tokens import QUARTERS_LEFT, Look, condition_mark, spotlight, token
from bot.ui.picture.view import TERRAIN_NAMES, Figure, View
from bot.ui.picture.zones import hatching

_MOST_KINDS = 24
_MOST_SIDES = 14
_MOST_CONDITIONS = 6
_MOST_BEARERS = 4
_LONGEST_TEXT = 26
_NO_SPELLING = "see alt text"


class Entry(NamedTuple):
    icon: Sprite
    text: str


def _printable(name: str) -> str:
    text = romanised(name) or _NO_SPELLING
    text = text if name.isascii() else text[0].upper() + text[1:]
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1].rstrip() + "…"


def _turn(view: View, icon: int) -> Iterator[Entry]:
    if view.turn:
        letters = next((str(figure.initials) for figure in view.figures if figure.name == view.turn), view.turn)
        whose = _printable(view.turn if romanised(view.turn) else letters)
        yield Entry(spotlight(icon * 3 // 4), f"Round {view.round}: {whose} to act")


def _roster(figures: Sequence[Figure], icon: int) -> Iterator[Entry]:
    """An entry for each kind of creature or, in a crowd, only for each side."""
    ordered = sorted(figures, key=lambda figure: figure.team)
    kinds = {(figure.team, figure.initials.letters): figure for figure in ordered}
    if len(kinds) > _MOST_KINDS:
        for team, side in [*{figure.team: figure.side for figure in ordered}.items()][:_MOST_SIDES]:
            yield Entry(token(Look(team), "", icon), _printable(side))
        return
    for (team, letters), figure in kinds.items():
        side = f" ({_printable(figure.side)})" if team > 1 and romanised(figure.side) else ""
        yield Entry(token(Look(team), letters, icon), _printable(figure.initials.kind) + side)


def _states(figures: Sequence[Figure], icon: int) -> Iterator[Entry]:
    teams = {figure.health: figure.team for figure in figures}
    for health in (*QUARTERS_LEFT, *reversed(DOWN)):
        if health in teams:
            yield Entry(token(Look(teams[health], health), "", icon), health)
    bearers: defaultdict[str, list[str]] = defaultdict(list)
    for figure in figures:
        for condition in figure.conditions if figure.health != "dead" else ():
            bearers[condition].append(str(figure.initials))
    for condition, who in [*bearers.items()][:_MOST_CONDITIONS]:
        listed = ", ".join(who) if len(who) <= _MOST_BEARERS else f"{len(who)} creatures"
        yield Entry(condition_mark(icon), f"{_printable(condition)}: {listed}")
    if len(bearers) > _MOST_CONDITIONS:
        yield Entry(condition_mark(icon), f"{len(bearers) - _MOST_CONDITIONS} more")


def _terrain(view: View, icon: int) -> Iterator[Entry]:
    present = set("".join(view.map.rows))
    for terrain, name in TERRAIN_NAMES.items():
        if terrain in present:
            yield Entry(tile(terrain, icon * 7 // 8), name)
    for name, lasts in dict.fromkeys((zone.name, zone.lasts) for zone in view.zones):
        yield Entry(hatching(icon * 7 // 8, lasts=lasts), _printable(name))


class Legend:
    """Laid out first, since the picture's height depends on it."""

    def __init__(self, view: View, width: int) -> None:
        size = max(18, width // 48)  # in step with the picture, which a screen shrinks to fit
        icon, gap = size * 8 // 5, size // 2
        self._pieces: list[tuple[Sprite, float, float]] = []
        self.height = 0
        marks = [*_states(view.figures, icon), *_terrain(view, icon)]
        for entries, bold in (([*_turn(view, icon)], True), ([*_roster(view.figures, icon)], False), (marks, False)):
            x = width
            for entry in entries:
                text = words(entry.text, size, INK, FLOOR, bold=bold)
                length = icon + gap // 2 + text.image.width
                if x + length > width - gap:
                    x, self.height = size, (self.height or gap) + icon + gap
                y = self.height - gap - icon / 2
                self._pieces += [(entry.icon, x + icon / 2, y), (text, x + length - text.image.width / 2, y)]
                x += length + size

    def draw(self, canvas: Image.Image, top: int) -> None:
        for sprite, x, y in self._pieces:
            sprite.stamp(canvas, x, top + y)
