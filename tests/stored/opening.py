"""Opening what a release stored. The files in fixtures/ are never made again: a new format gets a new folder."""

import contextlib
import gzip
from pathlib import Path

from discord.http import Route

from tests.wire.in_process import Room

FIXTURES = Path(__file__).parents[1] / "fixtures"


def room_on(folder, monkeypatch):
    """A second bot, not yet started, on a copy of the stored database."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # it is global, and the shared room needs its own back
    room = Room()
    room.table.database_path.write_bytes(gzip.decompress((folder / "fracas.db.gz").read_bytes()))
    return room


@contextlib.contextmanager
def opened(room):
    room.run(room.table.__aenter__())
    try:
        yield room
    finally:
        room.run(room.table.__aexit__())


def known_then(now, then):
    """`now`, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(known_then, now, then)]
    return now
