"""The picture in words, for those who cannot see it."""

from collections import Counter

from bot.model.battlemap import BattleMap, Square
from bot.model.creature import DOWN
from bot.ui.picture.view import TERRAIN_NAMES, Figure, View, Zone

MAX_LENGTH = 1024  # Discord's limit for an attachment's description
_LONGEST_TURN = 130
_LONGEST_ZONE = 24


def _opening(view: View) -> str:
    sentences = [f"Battle map, {view.map.width} by {view.map.height} squares."]
    if view.turn:
        sentences.append(f"Round {view.round}: {view.turn[:_LONGEST_TURN]} to act.")
    if view.movement:
        mover, squares = view.movement
        sentences.append(f"{mover.name} moved from {squares[0]} to {squares[-1]}.")
    return " ".join([*sentences, *map(_zone, view.zones)])


def _zone(zone: Zone) -> str:
    columns, rows = zip(*zone.squares, strict=True)
    first, last = Square(min(columns), min(rows)), Square(max(columns), max(rows))
    return f"{zone.name[:_LONGEST_ZONE].capitalize()} lies within {first}-{last}."


def _terrain(battlemap: BattleMap) -> str:
    counts = Counter("".join(battlemap.rows))
    found = ", ".join(f"{counts[mark]} {name}" for mark, name in TERRAIN_NAMES.items() if counts[mark])
    return f"Terrain in squares: {found}." if found else "Open ground."


def _figure(figure: Figure) -> str:
    where = f"on {figure.host} at {figure.at}" if figure.host else f"at {figure.at}"
    space = [f"{figure.width} squares wide"] if figure.width > 1 and not figure.host else []
    return ", ".join([f"{figure.name} ({figure.initials}) {where}", *space, figure.health, *figure.conditions])


def _roll_call(figures: list[Figure], total: int) -> str:
    sides: dict[str, list[str]] = {}
    for figure in sorted(figures, key=lambda figure: figure.team):
        sides.setdefault(figure.side, []).append(_figure(figure))
    sentences = [f"{side[0].upper()}{side[1:]}: {'; '.join(members)}." for side, members in sides.items()]
    if len(figures) < total:
        sentences.append(f"{total - len(figures)} more not listed.")
    return " ".join(sentences) or "Nobody is on it."


def alt_text(view: View) -> str:
    """When not everyone fits, whoever is acting comes first, then the party, and the fallen last."""
    opening, terrain = _opening(view), _terrain(view.map)

    def text(figures: list[Figure]) -> str:
        return f"{opening} {_roll_call(figures, len(view.figures))} {terrain}"

    listed: list[Figure] = []
    for figure in sorted(view.figures, key=lambda f: (f.name != view.turn, f.team > 0, f.health in DOWN)):
        if len(text([*listed, figure])) > MAX_LENGTH:
            break
        listed.append(figure)
    return text(listed)
