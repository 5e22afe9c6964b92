"""The panel's screens for moving: by what the move is for, or by column and then square."""

from discord import ButtonStyle

from bot.errors import Refusal
from bot.grid.pathfinding import Reached
from bot.model.battlemap import COLUMNS
from bot.model.narration import strong
from bot.rules.offers.planning import Repertoire
from bot.ui.message import Button, Entry, Menu, Message
from bot.ui.panel.place import PER_MENU, Place, back, screen
from bot.ui.panel.wording import joined, what_is_left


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
        entries, asking, kind = [Entry(str(at), str(at), cost(to)) for at, to in squares], "Go to a square", "go"
    else:
        columns = dict.fromkeys(at.x for at, _ in squares)
        entries, asking, kind = (
            [Entry(f"Column {COLUMNS[x]}", str(x)) for x in columns],
            "By square: its column",
            "ways",
        )
    menus = [
        Menu(asking, kind, (place, f"from {start}"), entries[start : start + PER_MENU], row=1 + start // PER_MENU)
        for start in range(0, len(entries), PER_MENU)
    ]
    message = screen(able.scene, f"Where does {able.actor} go?", lines, [*buttons, back(place, 4)], menus)
    message.map_of = able.scene.fight
    return message
