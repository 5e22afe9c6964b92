"""Opening, migrating and copying the file."""

import asyncio
import contextlib
import shutil
import sqlite3

import pytest

from bot.store import database as module
from bot.store.database import APPLICATION_ID, StorageError, back_up, migrations, open_database
from tests.process.helpers import query

FULL = 2


@pytest.fixture
async def path(tmp_path):
    async with open_database(tmp_path / "new folder" / "fracas.db"):
        return tmp_path / "new folder" / "fracas.db"


async def open_and_close(path):
    async with open_database(path):
        pass


async def is_refused_untouched(path, reason):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=reason):
        await open_and_close(path)
    return path.read_bytes() == before


async def test_every_commit_is_flushed(path):
    async with open_database(path) as database:
        assert await database.run("PRAGMA synchronous") == [(FULL,)]
        assert await database.run("PRAGMA fullfsync") == [(1,)]
        assert await database.run("PRAGMA journal_mode") == [("wal",)]


async def test_a_newer_database_is_refused_untouched(path):
    query(path, "PRAGMA user_version = 999")
    assert await is_refused_untouched(path, "newer Fracas")


async def test_so_is_one_that_a_newer_version_left_in_a_crash(path, tmp_path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
        shutil.copytree(path.parent, tmp_path / "crashed")
    assert await is_refused_untouched(tmp_path / "crashed" / path.name, "newer Fracas")


@pytest.mark.parametrize(
    "sql",
    ["CREATE TABLE recipes (name)", "PRAGMA user_version = 1", "PRAGMA user_version = 99", "PRAGMA application_id = 7"],
)
async def test_another_programs_database_is_refused_untouched(tmp_path, sql):
    query(tmp_path / "other.db", sql)
    assert await is_refused_untouched(tmp_path / "other.db", "another program")


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("The ogre knows the way. " * 50)
    assert await is_refused_untouched(tmp_path / "notes.txt", "not a database")


async def test_a_failing_migration_is_rolled_back_with_those_before_it(path, monkeypatch):
    steps = [*migrations(), "CREATE TABLE first (a);", "DROP TABLE servers;\nINSERT INTO nowhere VALUES (1);\n"]
    monkeypatch.setattr(module, "migrations", lambda: steps)
    assert await is_refused_untouched(path, "no such table: nowhere")


async def test_a_migration_runs_once_however_many_start_together(tmp_path, monkeypatch):
    steps = [*migrations(), "INSERT INTO servers VALUES (1, NULL);"]
    monkeypatch.setattr(module, "migrations", lambda: steps)
    await asyncio.gather(*(open_and_close(tmp_path / "fracas.db") for _ in range(6)))
    assert query(tmp_path / "fracas.db", "PRAGMA user_version") == [(len(steps),)]
    assert query(tmp_path / "fracas.db", "PRAGMA journal_mode") == [("wal",)]


async def test_a_transaction_that_fails_leaves_nothing(path):
    async with open_database(path) as database:
        with pytest.raises(StorageError):
            await database.run_together(("INSERT INTO servers VALUES (1, NULL)", ()), ("DELETE FROM nowhere", ()))
        await database.run("INSERT INTO servers VALUES (2, NULL)")
    assert query(path, "SELECT guild FROM servers") == [(2,)]


async def test_damage_to_the_file_is_a_storage_error(path):
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'servers'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    async with open_database(path) as database:
        with pytest.raises(StorageError, match="malformed"):
            await database.run("SELECT * FROM servers")


def test_a_backup_is_one_file_that_fracas_knows_as_its_own(path, tmp_path):
    back_up(path, tmp_path / "copy.db")
    assert {file.name for file in tmp_path.iterdir()} == {"copy.db", "new folder"}
    assert query(tmp_path / "copy.db", "PRAGMA application_id") == [(APPLICATION_ID,)]


@pytest.mark.parametrize(
    ("source", "copy", "reason"),
    [
        ("fracas.db", "fracas.db", "already exists"),
        ("fracas.db", "nowhere/copy.db", "No such file"),
        ("missing.db", "copy.db", "there is no database"),
        ("notes.txt", "copy.db", "not a database"),
    ],
)
def test_a_backup_that_fails_says_why_and_leaves_nothing(path, source, copy, reason):
    (path.parent / "notes.txt").write_text("The ogre knows the way. " * 50)
    with pytest.raises(StorageError, match=reason):
        back_up(path.parent / source, path.parent / copy)
    assert {file.name for file in path.parent.iterdir()} == {"fracas.db", "notes.txt"}


def test_an_interrupted_backup_leaves_nothing_and_does_not_pass_for_done(path, monkeypatch):
    def interrupt(_descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(module.os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        back_up(path, path.parent / "copy.db")
    assert {file.name for file in path.parent.iterdir()} == {"fracas.db"}
