"""A stat block of either revision plays in either, and the manoeuvres are the same in both."""

import shutil
from pathlib import Path

import pytest

from bot.rules import RULESETS

SAMPLES = Path(__file__).parents[2] / "importing" / "samples"


@pytest.mark.parametrize("block", ["2014.txt", "2024.txt"])
def test_a_block_reads_the_same_in_both(room, tmp_path, block):
    shutil.copy(SAMPLES / block, tmp_path)
    read = []
    for rules in ("5e", "5e-2024"):
        game = room.new_game(tmp_path)
        game.play(f"gm> /encounter start rules:{rules}\ngm> /encounter import file:{block}")
        read.append([(c.name, c.max_hp, c.ac, [(a.name, a.bonus, a.damage) for a in c.attacks]) for c in game.fight])
    assert read[0]
    assert read[0] == read[1]


def test_only_the_grapple_and_the_shove_are_other_rules():
    old, new = RULESETS["5e"].manoeuvres, RULESETS["5e-2024"].manoeuvres
    assert {name for name in old.keys() | new.keys() if old.get(name) is not new.get(name)} == {"grapple", "shove"}
