import pytest

from tests.wire.table import Table


@pytest.fixture
async def unstarted():
    """A stand-in for the real process. Fails a test in which it logged a traceback or sent what Discord refuses."""
    async with Table(launches=False) as table:
        yield table
        assert not table.discord.faults
        assert "Traceback" not in table.log


@pytest.fixture
async def table(unstarted):
    await unstarted.launch()
    return unstarted
