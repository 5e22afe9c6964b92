"""What ends or repeats a turning, and tied initiative."""

import pytest

from bot.model.abilities import Attack
from bot.model.terms import Damage
from tests.rules.bench import Bench
from tests.rules.first.brawls import brawl
from tests.rules.probes import classed

ARMED = {"attacks": (Attack("axe", 0, (Damage("2d4+1"),), length=4),)}


def test_a_tie_says_that_the_felled_still_strike():
    assert "still strikes" in brawl().begin("3 3")
    assert "still strikes" not in brawl().begin("4 3")


def test_a_turning_reaches_100_ft_is_tried_once_and_ends_with_an_attack():
    bench = brawl(ARMED | classed("cleric 1"), at="A1 L1", type="undead")
    bench.use("Wren", "turn undead", "10 1 1 1 1 1")
    assert bench["Ogre"].has("turned")
    bench.attack("Wren", "Ogre", "1", force=True)
    assert not bench["Ogre"].has("turned")
    assert "already tried" in bench.use("Wren", "turn undead")
    assert "is not turned" in bench.use("Wren", "turn undead", "1", force=True)


@pytest.mark.parametrize("is_there", [True, False])
def test_a_turning_rolls_whether_or_not_the_hidden_are_there(is_there):
    bench = Bench("1e").map().add("Wren", player=True, at="A1", **classed("cleric 1"))
    if is_there:
        bench.add("Ghost", at="C1", hidden=True, type="undead")
    bench.use("Wren", "turn undead", "1")
    assert "+0 turning" in bench.public
    assert "Ghost" not in bench.public
