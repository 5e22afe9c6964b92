"""d20 is loaded only for dice that need it, and never on the event loop."""

import sys

import pytest

from tests.process.helpers import DUMMY, wounds
from tests.wire.table import Table

WATCHED = """
import sys, threading
from bot.cli import main

def note(event, values):
    if event == "import" and values[0] == "d20":
        print("d20 is loaded by", threading.current_thread().name)

sys.addaudithook(note)
main()
"""
FIGHT = (DUMMY, "/encounter add name:Orc hp:9000", "/init roll")


@pytest.fixture
async def table():
    async with Table([sys.executable, "-uc", WATCHED, "run"]) as table:
        yield table
        assert "Traceback" not in table.log
        assert "MainThread" not in table.log


async def play(table, *lines):
    return [await table.type("gm", line) for line in lines][-1]


async def test_plain_sums_do_not_need_it(table):
    await play(table, *FIGHT, "/roll expression:2d6+3")
    attack = await play(table, "/attack actor:Orc target:Dummy bonus:-1d4 force:True dice:15 3")
    assert "-1d4 (3" in attack.text
    assert "d20 is loaded" not in table.log


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["/roll expression:3d1kh2"], "= **2**"),
        ([*FIGHT, "/odds manoeuvre:attack actor:Orc target:Dummy bonus:2d4kh1"], "%"),
        (["/encounter add name:Bob player:ana hp:9 attacks:axe +1 2d6ro<3"], "Bob joins"),
        (["/character save name:Mira hp:30", "/check skill:stealth bonus:2d1kh1"], "2d1kh1"),
    ],
)
async def test_the_first_command_that_needs_it_is_answered_as_usual(table, lines, told):
    assert told in (await play(table, *lines)).text
    assert "d20 is loaded" in table.log


async def test_a_change_that_needs_it_is_made_once(table):
    await play(table, DUMMY, "/damage target:Dummy amount:3d6kh2 dice:6 1 4")
    assert await wounds(table) == 10
    assert "d20 is loaded" in table.log
