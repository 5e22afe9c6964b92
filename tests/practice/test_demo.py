import re

import pytest

from tests.practice.program import finish, start


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_demo_plays_every_manoeuvre_to_its_end(tmp_path, encoding):
    code, output, errors = finish(start(tmp_path, "demo", PYTHONIOENCODING=encoding, COLUMNS="80"))
    assert (code, errors) == (0, "")
    text = output.decode(encoding)
    story = re.findall(
        r"types (/(?:charge|tumble|overrun|morale))|presses (\[.+\])|^ +\W+(Success|Failure)|(break)s? \(a success",
        text,
        re.MULTILINE,
    )
    assert " ".join(map("".join, story)) == (
        "/charge Success [End turn] /tumble Success [End turn] /overrun [Prone] Success /morale break "
        "/overrun [Attack] [Block] [Counter] Failure"
    )
    assert not re.search(r"\*\*|<@|\\", text)
    assert max(map(len, text.splitlines())) <= 80
    assert not [*tmp_path.iterdir()]


def test_a_reader_that_stops_early_causes_no_traceback(tmp_path):
    with start(tmp_path, "demo") as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
