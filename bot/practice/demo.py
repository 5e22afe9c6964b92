"""`fracas demo`: the sample fight played with known dice, and printed."""

import shutil
import textwrap
from collections.abc import Iterable

from bot.practice.sample import BRAK, GM, PIP, sample_table
from bot.practice.table import Table
from bot.practice.terminal import Screen

WIDEST = 100

# Who does what: a command, or a button in brackets.
_FIFTH = (
    (GM, "/encounter show"),
    (BRAK, "/charge target:Ogre dice:7 16 6"),
    (BRAK, "[End turn]"),
    (PIP, "/tumble target:Goblin 1 dice:14 9"),
    (PIP, "[End turn]"),
    (GM, "/overrun target:Brak dice:6 17 8"),
    (GM, "[Prone]"),
    (GM, "/morale targets:Goblin dice:4 15 9"),
)
_THIRD_SET_UP = (
    "/encounter end",
    "/encounter start rules:3.5",
    f"/encounter add name:Brak player:{BRAK} level:3 hp:31 ac:16 str:16 attacks:longsword +6 1d8+3 slashing",
    "/encounter add name:Orc",
)
_THIRD = (
    (GM, "/overrun actor:Orc target:Brak dice:5 6 15 17 4"),
    (BRAK, "[Attack]"),
    (BRAK, "[Block]"),
    (BRAK, "[Counter]"),
)


async def demo() -> None:
    async with sample_table() as table:
        await table.seats[GM].type("/encounter settings player_dice:True")
        _say("A 5e fight, on a map that a terminal cannot show. dice: fixes the rolls; without it Fracas rolls.")
        await _play(table, _FIFTH)
        for line in _THIRD_SET_UP:
            await table.seats[GM].type(line)
        _say("In 3.5 an overrun has four steps, and the defender chooses on buttons.")
        await _play(table, _THIRD)
        _say("`fracas practice` opens the first fight in your browser, with its map, for you to play.")


async def _play(table: Table, script: Iterable[tuple[str, str]]) -> None:
    screen = Screen({seat.id: name for name, seat in table.seats.items()}, _width() - 4)
    for who, action in script:
        seat, is_press = table.seats[who], action.startswith("[")
        _say(f"{who} {'presses' if is_press else 'types'} {action}")
        result = await (seat.press(action.strip("[]")) if is_press else seat.type(action))
        for answer in filter(None, (result.response, *result.followups)):
            _print(textwrap.indent(screen.show(answer.message), "    "))


def _width() -> int:
    return max(30, min(WIDEST, shutil.get_terminal_size().columns))


def _say(text: str) -> None:
    _print(f"\n{textwrap.fill(text, _width())}")


def _print(text: str) -> None:
    print(text, flush=True)
