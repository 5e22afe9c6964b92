"""The panel's screens for choosing a square: by what a move is for, or by column and then square."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.errors import Refusal
from bot.grid.pathfinding import Reached
from bot.model.battlemap import COLUMNS
from bot.model.narration import strong
from bot.rules.offers.listing import Offer
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.spots import columns_for, squares_for
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.panel.place import PER_MENU, Place, back, screen, short_key
from bot.ui.panel.wording import describe, joined, what_is_left


def ways(able: Repertoire, place: Place, column: int | None = None) -> Message:
    squares = sorted(able.moves.squares.items()) if able.may_walk else []
    if not squares:
        raise Refusal(f"{able.actor} cannot move now.")

    def cost(to: Reached) -> str:
        return joined(f"{able.moves.feet(to)} ft", "provokes" if able.moves.provokes(str(to.at)) else "")

    intents = [*able.moves.intents(able.foes)]
    lines = [*what_is_left(able.scene, able.actor)[:2], *(f"{strong(n)}: {to.at} · {cost(to)}" for n, to in intents)]
    buttons = [Button(n, "go", (place, i, to.at), ButtonStyle.primary, 0) for i, (n, to) in enumerate(intents)]
    if column is not None:
        squares = [(at, to) for at, to in squares if at.x == column] or squares
    if len(squares) <= PER_MENU or len({at.x for at, _ in squares}) == 1:
        menus = _menus("Go to a square", "go", (place,), [Entry(str(at), str(at), cost(to)) for at, to in squares])
    else:
        menus = _column_menus("ways", (place,), dict.fromkeys(at.x for at, _ in squares))
    message = screen(able.scene, f"Where does {able.actor} go?", lines, [*buttons, back(place, 4)], menus)
    message.map_of = able.scene.fight
    return message


def spots(able: Repertoire, place: Place, offer: Offer, column: int | None = None) -> Message:
    """For a teleport or a wall."""
    values = (place, short_key(offer))
    if column is not None and (squares := [*squares_for(able, offer, column)]):
        menus = _menus("Choose a square", "spot", values, [Entry(str(at), str(at)) for at in squares])
    else:
        menus = _column_menus("spot", values, columns_for(able, offer))
    message = screen(able.scene, f"{offer.name}: where?", [describe(able, offer)], [back(place, 4)], menus)
    message.map_of = able.scene.fight
    return message


def _column_menus(kind: str, values: tuple[object, ...], columns: Iterable[int]) -> list[Menu]:
    return _menus("By square: its column", kind, values, [Entry(f"Column {COLUMNS[x]}", str(x)) for x in columns])


def _menus(asking: str, kind: str, values: tuple[object, ...], entries: Sequence[Entry]) -> list[Menu]:
    return [
        Menu(asking, kind, (*values, f"from {start}"), entries[start : start + PER_MENU], row=1 + start // PER_MENU)
        for start in range(0, len(entries), PER_MENU)
    ]
