"""The SQLite connection: opening, migrating, transactions and backups."""

import asyncio
import contextlib
import os
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite

APPLICATION_ID = 0x46524143  # "FRAC"
BUSY_SECONDS = 2
PATIENT_SECONDS = 30  # for starting and backing up, which no player waits on
# The log is reused from its start after this many pages. Flushing a file that does not grow is much cheaper.
CHECKPOINT_PAGES = 64
CACHE_KB = 256  # fights in play are kept above the store, and the system caches the file
KEPT_LOG_BYTES = 8 * 2**20  # a long backup holds checkpoints off, and the log would keep the size it grew to
_WAL_RESET_FIXED = (((3, 44, 6), (3, 45)), ((3, 50, 7), (3, 51)), ((3, 51, 3), (4,)))

Statement = tuple[str, Sequence[object]]


class StorageError(Exception):
    """The database could not be read or written. Nothing was half done."""


class Conflict(StorageError):
    """Another writer got in first."""


def migrations() -> list[str]:
    files = resources.files(__package__).joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name) if file.name.endswith(".sql")]


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()  # keeps other work out of an open transaction

    async def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """One statement, which is a transaction of its own."""
        async with self._lock:
            try:
                return list(await self._connection.execute_fetchall(sql, values))
            except sqlite3.Error as error:
                _blame_storage(error)
                raise

    async def run_together(self, *statements: Statement) -> None:
        async with self._lock:
            try:
                for sql, values in (("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ())):
                    await self._connection.execute_fetchall(sql, values)
            except BaseException as error:
                await asyncio.shield(self._connection.rollback())
                _blame_storage(error)
                raise


def _blame_storage(error: BaseException) -> None:
    """A damaged file raises a bare DatabaseError. Its other subclasses are the statement's fault."""
    if isinstance(error, sqlite3.IntegrityError):
        raise Conflict("something else changed it at the same moment") from error
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
        raise StorageError(str(error)) from error


@contextlib.asynccontextmanager
async def open_database(path: Path | str) -> AsyncIterator[Database]:
    try:
        await _prepare_in_turn(Path(path))
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot use the database at {path}: {error}") from error
    async with aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS) as connection:
        database = Database(connection)
        for setting in (
            "synchronous = FULL",
            "fullfsync = ON",
            f"cache_size = -{CACHE_KB}",
            f"wal_autocheckpoint = {CHECKPOINT_PAGES}",
            f"journal_size_limit = {KEPT_LOG_BYTES}",
        ):
            await database.run(f"PRAGMA {setting}")
        yield database


def require_safe_for_several_writers(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> None:
    """Two processes that write and checkpoint at once can corrupt the file: sqlite.org/wal.html#walresetbug."""
    if not any(first <= version < after for first, after in _WAL_RESET_FIXED):
        raise StorageError(
            f"SQLite {'.'.join(map(str, version))} can corrupt a database that several processes write to. "
            "Run all shards in one process, or use a Python with SQLite 3.51.3 or later"
        )


async def _prepare_in_turn(path: Path) -> None:
    """Waits here, where a signal can end it. Nor would SQLite wait its turn for the switch to WAL."""
    deadline = time.monotonic() + PATIENT_SECONDS
    while True:
        try:
            return await asyncio.to_thread(_prepare, path)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.05)


def _prepare(path: Path) -> None:
    steps = migrations()
    path.parent.mkdir(parents=True, exist_ok=True)
    if Path(f"{path}-wal").exists() and path.exists():
        # Closing a connection that may write would fold the log into a file that is not ours to change.
        with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("BEGIN")
            _format_of(connection, len(steps))
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=0.5)) as connection:
        # The write lock comes first, so that processes starting together migrate once.
        connection.execute("BEGIN IMMEDIATE")
        for number in range(_format_of(connection, len(steps)), len(steps)):
            for statement in _statements(steps[number]):
                connection.execute(statement)
            if number == 1:
                from bot.store.format_2 import convert  # it loads the whole model, which a backup does not need

                convert(connection)
        connection.execute(f"PRAGMA user_version = {len(steps)}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute("COMMIT")
        connection.execute("PRAGMA journal_mode = WAL")


def _format_of(connection: sqlite3.Connection, newest: int) -> int:
    version, owner, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise sqlite3.Error("it belongs to another program")
    if version > newest:
        raise sqlite3.Error(f"it is from a newer Fracas (format {version}; this reads {newest}), so upgrade")
    return int(version)


def _statements(script: str) -> list[str]:
    """Split up, because running a whole script would commit the open transaction."""
    statements = [""]
    for line in script.splitlines(keepends=True):
        statements[-1] += line
        if sqlite3.complete_statement(statements[-1]):
            statements.append("")
    return statements


def back_up(path: Path, copy: Path) -> None:
    """The copy gets its name only when it is whole."""
    try:
        if not path.is_file():
            raise StorageError(f"there is no database at {path}")
        if copy.exists():
            raise StorageError(f"{copy} already exists; choose another name")
        with tempfile.TemporaryDirectory(prefix=".fracas-", dir=copy.parent) as folder:
            partial = Path(folder) / "partial.db"
            with contextlib.closing(sqlite3.connect(path, timeout=PATIENT_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.rename(copy)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot back up to {copy}: {getattr(error, 'strerror', error)}") from error
