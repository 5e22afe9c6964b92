"""A disk that is slow, full or shared."""

import asyncio
import sys
from pathlib import Path

import pytest

from bot.service import Service
from bot.store.database import open_database
from tests.process.helpers import BLOW, DUMMY, exit_status, locked, query, shown, wounds
from tests.wire.table import Table, bot_command

BAD_DISK = [sys.executable, str(Path(__file__).with_name("bad_disk.py")), "run"]


@pytest.fixture
async def bad_disk():
    async with Table(BAD_DISK) as table:
        yield table
        assert not table.discord.faults
        assert "Traceback" not in table.log


async def test_on_a_slow_disk_a_burst_is_answered_in_time_and_shares_flushes(bad_disk):
    channels, flushes = [str(5000 + number) for number in range(100)], bad_disk.folder / "flushes"
    await asyncio.gather(*(bad_disk.type("gm", DUMMY, channel) for channel in channels))
    before = flushes.stat().st_size
    await asyncio.gather(*(bad_disk.type("gm", BLOW, channel) for channel in channels * 5))
    assert 0 < flushes.stat().st_size - before < 350  # up to 100 of them note where a tracker was posted
    assert query(bad_disk.database_path, "SELECT count(*) FROM changes") == [(600,)]


async def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(bad_disk):
    await bad_disk.type("gm", DUMMY)
    await bad_disk.type("gm", BLOW)
    (full := bad_disk.folder / "full").touch()
    for line in (BLOW, "/undo", "/character save name:Mira hp:9"):
        refusal = await bad_disk.type("gm", line)
        assert refusal.private
        assert "could not use its database" in refusal.text
        assert "nothing changed" in refusal.text
    assert await wounds(bad_disk) == 1
    full.unlink()
    await bad_disk.type("gm", BLOW)
    assert await wounds(bad_disk) == 2
    await bad_disk.kill()
    await bad_disk.launch()
    assert await wounds(bad_disk) == 2


def test_a_locked_database_changes_nothing_and_play_goes_on_once_it_is_free(game):
    game.play(f"gm> {DUMMY}")
    with locked(game.room.table.database_path):
        refusal = game.play(f"gm> {BLOW}")
    assert refusal.deferred
    assert refusal.messages[-1].private
    assert "(database is locked), so nothing changed" in refusal.messages[-1].text
    game.play(f"? Dummy hp=9000\ngm> {BLOW}\n? Dummy hp=8999")


async def test_a_backup_under_load_holds_all_that_was_answered(table):
    await table.type("gm", DUMMY)
    blows = await asyncio.gather(*(table.type("gm", BLOW) for _ in range(10)))
    backup = await table.spawn(bot_command()[0], "backup", "copy.db")
    while backup.returncode is None and len(blows) < 1500:
        blows += await asyncio.gather(*(table.type("gm", BLOW) for _ in range(5)))
    assert await exit_status(backup) == 0
    await table.settle()
    assert shown(blows) == await wounds(table) == len(blows)
    assert query(table.folder / "copy.db", "PRAGMA integrity_check") == [("ok",)]
    ((revision,),) = query(table.folder / "copy.db", "SELECT max(revision) FROM changes")
    async with open_database(table.folder / "copy.db") as database:
        (dummy,) = await Service(database).current(1000)
    assert 10 <= 9000 - dummy.hp == revision - 1
