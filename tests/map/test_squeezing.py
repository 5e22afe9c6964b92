"""A large creature that stays in a gap too narrow for it."""

import pytest

from bot.engine import map_editing
from bot.errors import Refusal
from bot.model.battlemap import WALL
from bot.model.export import export, read_export
from bot.rules import VOCABULARIES
from tests.rules.bench import Bench

CORRIDOR = ("........", "...####.", "........", "...####.", "........")


def squeezed(rules="5e", **ogre):
    bench = Bench(rules).map(*CORRIDOR).add("Ogre", at="A3", size="large", **ogre)
    bench.do("move", "Ogre", to="E3")
    return bench.add("Brak", player=True, at="G3")


@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
def test_it_stops_in_a_corridor_and_comes_out_again(rules):
    bench = squeezed(rules, speed=60)
    assert bench["Ogre"].at == "E3"
    bench.give("Brak", "stunned")
    bench.do("move", "Ogre", to="A3")
    assert bench["Ogre"].at == "A3"


def test_the_side_of_a_wall_or_a_pillar_is_no_gap():
    bench = Bench().map("......", "......", "...#..", "......", "......").add("Ogre", at="A1", size="large")
    for to in ("C2", "C3", "D2", "D3"):
        with pytest.raises(Refusal, match="is a wall"):
            bench.do("move", "Ogre", to=to)


def test_in_5e_it_fights_at_a_disadvantage():
    bench = squeezed(speed=60)
    bench.attack("Ogre", "Brak", "15 2")
    bench.attack("Brak", "Ogre", "2 15 4")
    assert bench.hp("Brak", "Ogre") == [50, 46]


def test_the_amorphous_do_not():
    bench = squeezed(traits=("amorphous",))
    bench.attack("Ogre", "Brak", "15 2")
    assert bench.hp("Brak") == [48]


def test_in_35_it_is_4_worse_at_attack_and_defence():
    bench = squeezed("3.5", speed=60)
    for attacker, target, dice in (("Ogre", "Brak", "13"), ("Ogre", "Brak", "14 1"), ("Brak", "Ogre", "5")):
        bench.attack(attacker, target, dice)
    bench.attack("Brak", "Ogre", "6 4")
    assert bench.hp("Brak", "Ogre") == [49, 46]


def test_it_neither_reaches_nor_is_reached_through_the_wall_beside_it():
    bench = squeezed(speed=60).add("Pip", player=True, at="E5")
    for attacker, target in (("Ogre", "Pip"), ("Pip", "Ogre")):
        with pytest.raises(Refusal, match="wall"):
            bench.attack(attacker, target, "")


def test_walls_can_be_painted_elsewhere_but_not_on_it():
    bench = squeezed(speed=60)
    bench.run(lambda scene: map_editing.paint(scene, "A1, E4", WALL))
    with pytest.raises(Refusal, match="walled in"):
        bench.run(lambda scene: map_editing.paint(scene, "F3", WALL))


def test_it_is_exported_and_read_back():
    fight = read_export(export(squeezed(speed=60).fight), VOCABULARIES)
    assert [creature.at for creature in fight] == ["E3", "G3"]
