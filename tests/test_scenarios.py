"""Worked examples with known dice."""

from pathlib import Path

import pytest

from tests.wire.script import read_cases

CASES = {
    f"{path.stem}: {title}": lines
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt"))
    for title, lines in read_cases(path).items()
}


@pytest.mark.parametrize("title", CASES)
def test_scenario(game, title):
    assert any(line.startswith("? ") for line in CASES[title])
    game.play("\n".join(CASES[title]))
