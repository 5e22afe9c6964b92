"""Being killed, stopped and raced."""

import asyncio
import os
import signal

import pytest

from tests.process.helpers import BLOW, DUMMY, exit_status, locked, query, shown, wounds
from tests.wire.loopback import Failure
from tests.wire.table import until

HOSTILE_DICE = ["1000d6" + "k>0" * 10, "9999999d9", "1d1e1", "1/0", "(" * 500 + "1" + ")" * 500, "9" * 5000, "1d0"]
either_signal = pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])


async def test_a_crash_under_traffic_loses_nothing_that_was_shown(table):
    await table.type("gm", DUMMY)
    before = 0
    for answered in (1, 20, 55):
        blows = [await table.type("gm", BLOW, waits=False) for _ in range(60)]
        await blows[answered].answered.wait()
        await table.kill()
        await table.launch()
        after = await wounds(table)
        assert 0 < shown(blows) <= after - before <= len(blows)
        before = after
    assert query(table.database_path, "PRAGMA integrity_check") == [("ok",)]


async def crash_while_answering(table, line):
    """The change is on disk, and Discord never takes its answer."""
    table.discord.failures.append(Failure("POST .*callback", None))
    stored = query(table.database_path, "SELECT count(*) FROM changes")
    await table.type("gm", line, waits=False)
    await until(lambda: query(table.database_path, "SELECT count(*) FROM changes") != stored)
    await table.kill()
    table.discord.failures.clear()
    await table.launch()


def told_of_a_restart(table):
    return [message for message in table.discord.history if "was restarted" in message.text]


async def test_a_change_that_a_crash_kept_from_being_shown_is_posted_once(table):
    await table.type("gm", DUMMY)
    await table.type("gm", "/damage target:Dummy amount:5")
    await crash_while_answering(table, BLOW)
    await table.kill()
    await table.launch()
    (message,) = told_of_a_restart(table)
    assert not message.private
    assert "takes 1 damage" in message.text.replace("*", "")
    assert "takes 5" not in message.text.replace("*", "")
    assert await wounds(table) == 6


async def test_only_the_gm_is_told_of_a_hidden_one(table):
    await table.type("gm", "/encounter add name:Ghoul hidden:True")
    await crash_while_answering(table, "/damage target:Ghoul amount:1")
    assert not told_of_a_restart(table)
    await table.type("gm", "/encounter log")
    await until(lambda: told_of_a_restart(table))
    assert all(message.private and "Ghoul" in message.text for message in told_of_a_restart(table))


async def test_racing_commands_all_count(table):
    await table.type("gm", DUMMY)
    blows = await asyncio.gather(*(table.type(who, BLOW) for who in ["gm", "ana"] * 50))
    await table.settle()
    assert await wounds(table) == len(blows)


async def test_racing_clicks_count_once_even_after_a_crash(table):
    await table.type("gm", "/encounter start rules:3.5")
    await table.type("gm", "/encounter add name:Mover hp:90 ac:5")
    await table.type("gm", "/encounter add name:Sentry hp:9 player:ana attacks:spear +3 1d8 piercing")
    await table.type("gm", "/overrun actor:Mover target:Sentry dice:15 4")
    await until(lambda: table.button("Attack"))
    button = table.button("Attack")
    await table.kill()
    await table.launch()
    presses = await asyncio.gather(*(table.press(who, *button) for who in ["ana", "gm"] * 10))
    assert sum("already answered" in press.text for press in presses) == 19
    assert (await table.export())["creatures"][0]["hp"] == 86


@pytest.mark.parametrize("expression", HOSTILE_DICE, ids=lambda text: text[:12])
def test_hostile_dice_are_refused_in_time(game, expression):
    answer = game.play(f"ana> /roll expression:{expression}")
    assert answer.private
    assert not answer.deferred


@either_signal
async def test_a_stop_under_traffic_answers_all_that_it_committed(table, number):
    await table.type("gm", DUMMY)
    blows = [await table.type("gm", BLOW, waits=False) for _ in range(20)]
    await blows[0].answered.wait()
    table.process.send_signal(number)
    for _ in range(200):  # more keep coming while it stops
        if table.discord.gateway.sessions[0].socket.closed:
            break
        blows.append(await table.type("gm", BLOW, waits=False))
        await asyncio.sleep(0.01)
    assert await exit_status(table.process) == 0
    assert len(table.log.splitlines()) <= 2
    assert query(table.database_path, "SELECT max(revision) - 1 FROM changes") == [(shown(blows),)]


@pytest.mark.parametrize(("number", "stalled"), [(signal.SIGTERM, "GET users/@me"), (signal.SIGINT, "PUT .*commands")])
async def test_a_stop_while_discord_keeps_it_waiting_to_start(unstarted, number, stalled):
    unstarted.discord.failures.append(Failure(stalled, None))
    process = await unstarted.spawn()
    await until(lambda: unstarted.discord.called(stalled))
    process.send_signal(number)
    assert await exit_status(process) == 0
    assert not unstarted.log


async def test_a_stop_while_the_database_keeps_it_waiting_to_start(unstarted):
    with locked(unstarted.database_path):
        process = await unstarted.spawn(LOG_LEVEL="DEBUG")
        await until(lambda: "Opening" in unstarted.log)
        process.terminate()
        assert await exit_status(process) == 0
    assert not unstarted.discord.calls


@either_signal
async def test_a_stop_before_discord_py_is_even_loaded(unstarted, number):
    os.mkfifo(pipe := unstarted.folder / ".env")  # holds the bot at its first step
    process = await unstarted.spawn()
    with await asyncio.to_thread(pipe.open, "w"):
        process.send_signal(number)
    assert await exit_status(process) == 0
    assert not unstarted.log
