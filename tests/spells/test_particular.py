"""Spells with a procedure of their own."""

import pytest

from bot.engine.access import actor_for
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.terms import Damage
from tests.rules.bench import PLAYER
from tests.spells.table import Table, caster, duel, field

REVISED = "5e-2024"


def test_a_dominated_creature_changes_sides_and_obeys_until_it_saves():
    table = duel("dominate person")
    table.cast("Wren", "dominate person", "1", targets="Orc")
    assert (table["Orc"].side, table.conditions("Orc")) == ("party", ["charmed"])
    assert actor_for(Scene(table.fight, table.rules, user=PLAYER), "Orc").name == "Orc"
    table.damage("Orc", 1, dice="15")
    assert table["Orc"].side == "foes"
    with pytest.raises(Refusal, match="not your creature"):
        actor_for(Scene(table.fight, table.rules, user=PLAYER), "Orc")


def test_one_dominated_twice_goes_back_to_its_own_side_last():
    table = duel("dominate person").add("Hag", side="coven", **caster("dominate person"))
    table.cast("Wren", "dominate person", "1", targets="Orc")
    table.cast("Hag", "dominate person", "1", targets="Orc")
    table.take("Wren", "concentrating")
    assert table["Orc"].side == "coven"
    table.take("Hag", "concentrating")
    assert table["Orc"].side == "foes"


def test_meteors_catch_each_creature_once():
    table = Table().map(*["." * 40] * 20).add("Wren", player=True, at="A1", **caster("meteor swarm"))
    table.add("Orc", at="M10").add("Gob", at="AM10").add("Rat", at="AA20")
    table.cast("Wren", "meteor swarm", "1 " * 42, at="M10, N10 and AM10")
    assert table.hp("Wren", "Orc", "Gob", "Rat") == [50, 10, 10, 50]
    with pytest.raises(Refusal, match="4 squares at most"):
        table.cast("Wren", "meteor swarm", at="M1 M2 M3 M4 M5")


def test_an_orb_leaps_on_a_pair_once_for_each_level():
    table = field("chromatic orb", rules=REVISED, turns=False).add("Gob", at="J5").add("Rat", at="K5")
    table.cast("Wren", "chromatic orb", "10 1 2 3", targets="Orc")
    assert table.asked == []
    table.cast("Wren", "chromatic orb", "10 1 1 3 10 2 2 2", targets="Orc")
    assert table.asked == ["Gob", "Rat", "Pass"]
    table.answer("Gob")
    assert (table.hp("Orc", "Gob"), table.asked) == ([39, 44], [])


@pytest.mark.parametrize(("dice", "hp"), [("7 7", 36), ("8 1 8 2", 31), ("8 8 8 8 8 8", 2)])
def test_a_sorcerous_burst_adds_a_die_for_each_eight_up_to_the_modifier(dice, hp):
    table = duel("sorcerous burst", rules=REVISED)
    table.cast("Wren", "sorcerous burst", f"10 {dice}", targets="Orc")
    assert table.hp("Orc") == [hp]


def test_whispers_send_the_target_running_on_its_reaction():
    table = field("dissonant whispers", rules=REVISED).add("Gob", at="D5")
    table.cast("Wren", "dissonant whispers", "1 1 1 1", targets="Gob")
    assert table["Gob"].at[0] == "J"
    assert "cannot run" in table.cast("Wren", "dissonant whispers", "1 1 1 1", targets="Gob", force=True)


def test_running_from_whispers_provokes():
    table = field("dissonant whispers", rules=REVISED).add("Gob", at="C7")
    table.cast("Wren", "dissonant whispers", "1 1 1 1 10 4", targets="Gob")
    table.answer("Attack")
    assert (table.hp("Gob"), table["Gob"].at) == ([43], "C12")


def test_resistance_lessens_any_damage_of_its_type_once_a_turn():
    table = duel("resistance", rules=REVISED, turns=True)
    table.cast("Wren", "resistance", targets="Brak", choice="fire")
    table.damage("Brak", 5, "cold")
    table.damage("Brak", 5, "fire", "3")
    table.damage("Brak", 5, "fire")
    assert table.hp("Brak") == [38]


@pytest.mark.parametrize(("rules", "face", "hp"), [("5e", 8, 38), (REVISED, 10, 36)])
def test_shillelagh_changes_the_club(rules, face, hp):
    club = Attack("club", 0, (Damage("1d4", "bludgeoning"),))
    table = Table(rules).add("Wren", player=True, level=5, attacks=(club,), **caster("shillelagh")).add("Orc")
    table.cast("Wren", "shillelagh")
    table.attack("Wren", "Orc", f"6 {face}")
    assert table.hp("Orc") == [hp]


@pytest.mark.parametrize(
    ("sheet", "choice", "kind"),
    [({}, "", "radiant"), ({}, "necrotic", "necrotic"), ({"type": "fiend"}, "", "necrotic")],
)
def test_spirit_guardians_can_be_necrotic(sheet, choice, kind):
    table = Table().add("Wren", player=True, initiative=20, **caster("spirit guardians"), **sheet)
    table.add("Orc", initiative=10).begin()
    table.cast("Wren", "spirit guardians", targets="Orc", choice=choice)
    assert f"3 {kind}" in table.next("1 1 1 1")


def test_an_earthquake_spares_fliers_and_opens_fissures():
    table = duel("earthquake").add("Bat", traits=("flying",))
    table.cast("Wren", "earthquake", "1", targets="Orc, Bat")
    table.use("Wren", "open fissure", "1 2 3 3", targets="Brak")
    assert (table.conditions("Orc"), table.conditions("Bat"), table.hp("Brak")) == (["prone"], [], [44])


def test_those_lifted_by_reversed_gravity_fall_when_it_ends():
    table = duel("reverse gravity")
    table.cast("Wren", "reverse gravity", "1", targets="Orc")
    table.take("Wren", "concentrating")
    assert table["Orc"].hp <= 40
    assert table["Orc"].has("prone", "dead")


def test_telekinesis_carries_its_target():
    table = field("telekinesis", rules=REVISED)
    table.cast("Wren", "telekinesis", "1", targets="Orc", at="H12")
    assert table["Orc"].at == "H11"


def test_a_mishap_hurts_and_is_rolled_again():
    table = duel("teleport")
    table.cast("Wren", "teleport", "5 1 1 1 90", choice="very familiar")
    assert table.hp("Wren") == [47]


def test_a_tsunami_weakens_each_round():
    table = duel("tsunami", rules=REVISED, turns=True, max_hp=100)
    table.cast("Wren", "tsunami", "1 " * 7, targets="Orc")
    for dice in (5, 4):
        table.next()
        table.next()
        table.next("1 " * (dice + 1))
    assert table.hp("Orc") == [85]


def test_a_prayer_of_healing_helps_once_a_day():
    table = duel("prayer of healing", rules=REVISED)
    table.damage("Brak", 20)
    table.cast("Wren", "prayer of healing", "2 2", targets="Brak")
    table.cast("Wren", "prayer of healing", targets="Brak")
    assert table.hp("Brak") == [34]


def test_a_spiders_web_bolt_has_its_casters_attack_bonus():
    table = duel("giant insect", rules=REVISED)
    table.cast("Wren", "giant insect", choice="spider")
    table.use("Giant Insect", "web bolt", "3 1", targets="Orc")
    table.attack("Giant Insect", "Orc", "3 1 2", attack="poison jab")
    assert (table.hp("Orc"), table.conditions("Orc")) == ([32], ["webbed"])


def test_a_death_ward_stops_a_word_of_death():
    table = duel("death ward", "power word kill")
    table.cast("Wren", "death ward", targets="Orc")
    table.cast("Wren", "power word kill", targets="Orc")
    assert (table.hp("Orc"), table.conditions("Orc")) == ([50], [])


def test_a_spell_attack_from_invisibility_has_advantage_and_ends_it():
    table = duel("invisibility", "fire bolt")
    table.cast("Wren", "invisibility")
    table.cast("Wren", "fire bolt", "1 15 1 1", targets="Orc")
    assert (table.hp("Orc"), table.conditions("Wren")) == ([48], [])


def test_a_listed_spell_that_the_table_lacks_takes_a_slot():
    table = duel("zephyr dance")
    table.cast("Wren", "zephyr dance", level=2)
    table.cast("Wren", "zephyr dance")
    table.answer("Level 1")
    table.cast("Wren", "zephyr dance", choice="cantrip")
    assert table["Wren"].spent == {"level 1 slots": 1, "level 2 slots": 1}


def test_summoned_beasts_can_be_named_in_the_plural():
    table = duel("conjure animals")
    table.cast("Wren", "conjure animals", choice="wolves")
    assert table["Wolf 8"].side == "party"


def test_too_many_targets_points_to_a_higher_level():
    with pytest.raises(Refusal, match="higher level"):
        duel("hold person").cast("Wren", "hold person", targets="Orc, Brak")


def test_aid_gives_back_its_hit_points_when_it_ends():
    table = duel("aid")
    table.cast("Wren", "aid", targets="Brak")
    table.take("Brak", "aid")
    assert (table["Brak"].hp, table["Brak"].max_hp) == (50, 50)


def test_a_dimension_door_into_a_taken_square_hurts_and_fails():
    table = field("dimension door", turns=False)
    table.cast("Wren", "dimension door", "1 1 1 1", at="H5")
    table.cast("Wren", "dimension door", at="H6")
    assert (table.hp("Wren"), table["Wren"].at) == ([46], "H6")


def test_silence_deafens_until_a_turn_ends_outside_it():
    table = field("silence")
    table.cast("Wren", "silence", at="K5")
    table.next()
    assert table.conditions("Orc") == ["deafened"]
    table.do("move", "Orc", to="D5")
    table.next()
    assert table.conditions("Orc") == []


def test_a_shocking_grasp_has_advantage_against_metal():
    table = duel("shocking grasp")
    table.cast("Wren", "shocking grasp", "1 10 1 1", targets="Orc", choice="metal")
    assert (table.hp("Orc"), table.conditions("Wren")) == ([48], [])
