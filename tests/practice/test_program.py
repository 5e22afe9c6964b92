import signal
import sys
import urllib.request

import pytest

from tests.practice.program import finish, serving, start

WITHOUT_SIMCORD = "import sys; sys.modules['simcord'] = None"


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_table_stops_cleanly_and_leaves_nothing(tmp_path, number):
    with serving(tmp_path, "practice", "--no-browser") as (process, address):
        assert address.startswith("http://127.0.0.1:")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            assert page.status == 200
        assert [file.name for file in tmp_path.rglob("*.db")] == ["practice.db"]
        process.send_signal(number)
        code, _, errors = finish(process)
    assert (code, errors) == (0, "")
    assert not [*tmp_path.iterdir()]


def test_with_no_token_and_no_command_the_table_opens_in_a_browser(tmp_path):
    browser = "import webbrowser; webbrowser.open = lambda address: print('opened', address, flush=True)"
    with serving(tmp_path, prelude=browser, DISPLAY=":0") as (process, address):
        assert next(line for line in process.stdout if line.startswith(b"opened")).split()[1].decode() == address


@pytest.mark.parametrize(
    ("arguments", "ways_out"),
    [((), ["DISCORD_TOKEN", "[practice]"]), (("demo",), ["[practice]"]), (("practice",), ["[practice]"])],
)
def test_without_simcord_one_line_gives_the_way_out(tmp_path, arguments, ways_out):
    code, output, errors = finish(start(tmp_path, *arguments, prelude=WITHOUT_SIMCORD))
    assert (code, output, errors.count("\n")) == (1, b"", 1)
    assert all(way in errors for way in ways_out)
