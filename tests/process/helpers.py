import asyncio
import contextlib
import sqlite3

from tests.wire.table import PATIENCE_S

DUMMY = "/encounter add name:Dummy hp:9000 player:ana"
BLOW = "/damage target:Dummy amount:1"


async def wounds(table, channel="1000"):
    (dummy,) = (await table.export(channel))["creatures"]
    return dummy["max_hp"] - dummy["hp"]


def shown(blows):
    return sum(not blow.private for blow in blows)


async def exit_status(process):
    return await asyncio.wait_for(process.wait(), PATIENCE_S)


async def complaint(table, **settings):
    """The one line with which the bot refuses to start."""
    assert await exit_status(await table.spawn(**settings)) == 1
    (line,) = table.log.splitlines()
    assert line.startswith("fracas: ")
    return line


def query(path, sql, *values):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=PATIENCE_S)) as connection:
        return connection.execute(sql, values).fetchall()


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=PATIENCE_S)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
