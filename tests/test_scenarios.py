"""Worked examples with known dice."""

from pathlib import Path

import pytest

from tests.wire.script import read_cases

FOLDER = Path(__file__).with_name("scenarios")
CASES = {
    f"{path.stem}: {title}": lines for path in sorted(FOLDER.glob("*.txt")) for title, lines in read_cases(path).items()
}


@pytest.mark.parametrize("title", CASES)
def test_scenario(game, title):
    assert any(line.startswith("? ") for line in CASES[title])
    game.case.folder = FOLDER
    game.play("\n".join(CASES[title]))
