import logging
import random

import pytest
from hypothesis import HealthCheck, settings

from tests.wire.in_process import Room

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded_dice(request):
    """Dice that a test does not enter fall the same way on every run."""
    random.seed(request.node.nodeid)


@pytest.fixture(scope="session")
def shared_room():
    room = Room()
    room.run(room.table.__aenter__())
    yield room
    room.run(room.table.__aexit__())


@pytest.fixture
def room(shared_room, caplog):
    """Fails a test in which the bot logged a traceback, or sent what Discord would refuse."""
    shared_room.table.discord.forget()
    for shelf in (
        "characters",
        "monsters",
        "prepared",
        "usual_rules",
    ):  # these are kept by server, and every test shares one
        shared_room.run(shared_room.table.database.run(f"DELETE FROM {shelf}"))
    yield shared_room
    shared_room.run(shared_room.table.settle())
    assert not shared_room.table.discord.faults
    assert not [record for record in caplog.get_records("call") if record.exc_info and record.levelno >= logging.ERROR]


@pytest.fixture
def game(room, tmp_path):
    """A channel of its own. A file named in an option is looked for in tmp_path."""
    return room.new_game(tmp_path)
