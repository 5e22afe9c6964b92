"""The SQLite connection: opening, migrating, transactions and backups."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite

APPLICATION_ID = 0x46524143  # "FRAC"
BUSY_SECONDS = 2
# The log is reused from its start after this many pages. Flushing a file that does not grow is much cheaper.
CHECKPOINT_PAGES = 200

Statement = tuple[str, Sequence[object]]


class StorageError(Exception):
    """The database could not be read or written. Nothing was half done."""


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
            except sqlite3.OperationalError as error:
                raise StorageError(str(error)) from error

    async def run_together(self, *statements: Statement) -> None:
        async with self._lock:
            try:
                for sql, values in (("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ())):
                    await self._connection.execute_fetchall(sql, values)
            except BaseException as error:
                await asyncio.shield(self._connection.rollback())
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageError(str(error)) from error
                raise


@contextlib.asynccontextmanager
async def open_database(path: Path | str) -> AsyncIterator[Database]:
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        await asyncio.to_thread(_prepare, path)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"cannot use the database at {path}: {error}") from error
    async with aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS) as connection:
        await connection.executescript(
            f"PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}"
        )
        yield Database(connection)


def _prepare(path: Path | str) -> None:
    steps = migrations()
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as connection:
        # The write lock comes first, so that processes starting together migrate once.
        connection.execute("BEGIN IMMEDIATE")
        (version,), (owner,) = (
            connection.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
        )
        if version > len(steps):
            raise sqlite3.Error(f"it is from a newer Fracas (format {version}; this reads {len(steps)}), so upgrade")
        if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.Error("it belongs to another program")
        for statement in _statements("".join(steps[version:])):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(steps)}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute("COMMIT")
        connection.execute("PRAGMA journal_mode = WAL")


def _statements(script: str) -> list[str]:
    """Split up, because running a whole script would commit the open transaction."""
    statements = [""]
    for line in script.splitlines(keepends=True):
        statements[-1] += line
        if sqlite3.complete_statement(statements[-1]):
            statements.append("")
    return statements


def back_up(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise StorageError(f"there is no database at {path}")
    if copy.exists():
        raise StorageError(f"{copy} already exists; choose another name")
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy),))
    except sqlite3.Error as error:
        copy.unlink(missing_ok=True)
        raise StorageError(f"cannot back up to {copy}: {error}") from error
