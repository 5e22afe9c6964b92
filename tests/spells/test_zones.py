"""Spells that stay on the map."""

import pytest

from bot.engine.map_editing import paint
from bot.errors import Refusal
from bot.model.battlemap import DIFFICULT, WALL, square
from tests.spells.table import duel, field


def test_spirit_guardians_follow_the_caster_and_spare_friends():
    table = field("spirit guardians")
    table.cast("Wren", "spirit guardians")
    table.next()
    table.do("move", "Orc", "2 2 2 1", to="E5")
    table.next()
    assert table.hp("Orc", "Brak") == [44, 50]


def test_a_creature_that_leaves_an_aura_is_free_of_it():
    table = field("spirit guardians")
    table.do("move", "Wren", to="E5")
    table.cast("Wren", "spirit guardians")
    table.do("move", "Wren", to="B5")
    table.next()
    assert table.hp("Orc") == [50]


def test_a_2024_zone_strikes_once_a_turn():
    table = field("moonbeam", rules="5e-2024")
    table.cast("Wren", "moonbeam", at="F5")
    table.next()
    table.do("move", "Orc", "5 5 1", to="G5")
    table.next()
    assert table.hp("Orc") == [40]


def test_web_holds_until_its_caster_lets_go():
    table = field("web")
    table.cast("Wren", "web", at="H5")
    table.next("14")
    table.use("Orc", "escape", "14")
    assert table["Orc"].has("restrained")
    table.take("Wren", "concentrating")
    assert not table["Orc"].conditions


def test_moonbeam_stays_put_until_it_is_moved():
    table = field("moonbeam")
    table.cast("Wren", "moonbeam", at="K9")
    table.use("Wren", "moonbeam", at="H5")
    table.next("5 5 1")
    assert table.hp("Orc") == [40]


def test_off_a_map_a_zone_holds_those_named():
    table = duel("moonbeam", turns=True)
    table.cast("Wren", "moonbeam", targets="Orc")
    table.next("5 5 1")
    table.next()
    assert table.hp("Orc", "Brak") == [40, 50]


def test_spike_growth_cuts_at_every_square():
    table = field("spike growth")
    table.cast("Wren", "spike growth", at="H5")
    table.next()
    table.do("move", "Orc", "1 1 1 1", to="F5")
    assert table.hp("Orc") == [46]


def test_a_wall_lies_across_the_line_of_sight():
    table = field("wall of fire").add("Gob", at="H9").add("Rat", at="F5")
    table.cast("Wren", "wall of fire", "1 1 1 1 1 1 1", at="H5")
    assert table.hp("Orc", "Gob", "Rat") == [45, 45, 50]


def test_spiritual_weapon_flies_twenty_feet_a_turn():
    table = field("spiritual weapon").add("Gob", at="A12")
    table.cast("Wren", "spiritual weapon", "10 1", targets="Orc")
    assert "moves 20 ft toward" in table.use("Wren", "spiritual weapon", targets="Gob")
    table.use("Wren", "spiritual weapon", "10 2", targets="Gob")
    assert table.hp("Orc", "Gob") == [45, 44]


def test_a_delayed_fireball_grows_and_bursts_when_concentration_ends():
    table = field("delayed blast fireball")
    table.cast("Wren", "delayed blast fireball", at="I5")
    table.next()
    table.use("Wren", "detonate", "1 " * 14)
    assert table.hp("Orc", "Wren") == [37, 50]


def test_misty_step_provokes_nothing_and_has_its_range():
    table = field("misty step", turns=False)
    with pytest.raises(Refusal, match="reaches 30 ft"):
        table.cast("Wren", "misty step", at="J5")
    table.cast("Wren", "misty step", at="G5")
    table.cast("Wren", "misty step", at="A5")
    assert (table["Wren"].at, table.asked) == ("A5", [])


def test_silence_stops_a_spoken_spell():
    table = field("silence", "fire bolt")
    table.cast("Wren", "silence", at="C5")
    with pytest.raises(Refusal, match="cannot be heard"):
        table.cast("Wren", "fire bolt", targets="Orc")


def test_in_fog_neither_side_has_the_edge():
    table = field("fog cloud", "fire bolt")
    table.cast("Wren", "fog cloud", at="I5")
    assert "advantage" in table.cast("Wren", "fire bolt", "10 1 1", targets="Orc")
    assert table.hp("Orc") == [48]


def test_a_wall_of_force_stands_on_the_map_until_its_caster_lets_go():
    table = field("wall of force", "fire bolt")
    before = table.fight.map
    table.cast("Wren", "wall of force", at="E5")
    with pytest.raises(Refusal, match="wall at E5"):
        table.cast("Wren", "fire bolt", targets="Orc")
    table.take("Wren", "concentrating")
    assert table.fight.map == before


def test_a_wall_moves_the_dead_and_the_hidden_out_of_its_way():
    table = field("wall of stone").add("Rat", at="E4").add("Spy", at="E6", hidden=True)
    table.damage("Rat", 99)
    table.cast("Wren", "wall of stone", at="E5")
    assert [table.fight.map.terrain(*square(at)) for at in ("E4", "E6")] == [WALL, WALL]
    assert WALL not in [table.fight.map.terrain(*square(table[name].at)) for name in ("Rat", "Spy")]
    assert "Spy" not in table.public


def test_a_2024_emanation_needs_nobody_in_it_and_strikes_those_who_are():
    table = duel("spirit guardians", rules="5e-2024")
    table.cast("Wren", "spirit guardians")
    table.cast("Wren", "spirit guardians", "1 1 1 1", targets="Orc")
    assert table.hp("Orc", "Wren") == [47, 50]


@pytest.mark.parametrize(("spell", "to"), [("fly", "L1"), ("freedom of movement", "H1")])
def test_a_spell_can_carry_a_creature_over_difficult_ground(spell, to):
    table = field(spell, turns=False)
    table.run(lambda scene: paint(scene, "A1-L12", DIFFICULT))
    table.cast("Wren", spell)
    table.begin()
    table.do("move", "Wren", to=to)
    assert table["Wren"].at == to


@pytest.mark.parametrize(("rules", "dice", "hp"), [("5e", "", 50), ("5e-2024", "2 2 2 1", 44)])
def test_only_in_2024_do_spirit_guardians_strike_those_that_they_are_carried_over(rules, dice, hp):
    table = field("spirit guardians", rules=rules)
    table.cast("Wren", "spirit guardians")
    table.do("move", "Wren", dice, to="F5")
    assert table.hp("Orc", "Brak") == [hp, 50]
