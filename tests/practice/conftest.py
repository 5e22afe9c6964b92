import pytest


@pytest.fixture(autouse=True)
def no_tracebacks(caplog):
    """The bot answers its own errors politely, so simcord never sees them."""
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]
