"""Actions that are aimed at an empty square, such as a teleport or a wall."""

from collections.abc import Iterator

from bot.grid.lines import offsets
from bot.model.battlemap import FEET, MAX_SIDE, Square
from bot.rules.offers.listing import Offer
from bot.rules.offers.planning import Repertoire

_PROCEDURES = ("teleport", "raise wall", "move zone")


def takes_a_square(able: Repertoire, offer: Offer) -> bool:
    return bool(able.actor.at and not offer.option and offer.call_to(*_PROCEDURES))


def columns_for(able: Repertoire, offer: Offer) -> list[int]:
    board = able.board
    box = board.box(*board.space(able.actor), _range_of(offer) // FEET)
    return [x for x in box.columns if any(squares_for(able, offer, x))]


def squares_for(able: Repertoire, offer: Offer, column: int) -> Iterator[Square]:
    """Those that are free and in range. One with a range of its own must be in sight too."""
    board, most = able.board, _range_of(offer)
    space, needs_sight = board.space(able.actor), offer.action and offer.action.aim.range
    for at in (Square(column, y) for y in range(board.map.height)):
        is_open = at != space[0] and board.feet(*offsets(*space, at, 1)) <= most and board.is_free(at, able.actor)
        if is_open and not (needs_sight and board.walls.between(*space, at, 1)):
            yield at


def _range_of(offer: Offer) -> int:
    leap = offer.call_to("teleport")
    feet = int(leap.given.get("feet", 0)) if leap else 0
    return feet or (offer.action and offer.action.aim.range) or 2 * MAX_SIDE * FEET
