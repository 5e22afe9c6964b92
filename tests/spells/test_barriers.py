"""Spells that stop sight, blows or steps."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Attack, Feature
from bot.model.terms import Damage
from tests.spells.table import duel, field

BOW = Attack("bow", 0, (Damage("1d6", "piercing"),), ("ranged",), range=100)


def test_fog_between_two_creatures_cancels_any_edge():
    table = field("fog cloud", turns=False).add("Archer", at="L5", attacks=(BOW,))
    table.cast("Wren", "fog cloud", at="G5")
    table.give("Brak", "prone")
    table.attack("Archer", "Brak", "10 3")
    assert table.hp("Brak") == [47]


def test_a_line_that_misses_the_darkness_is_clear():
    table = field("darkness", turns=False).add("Archer", at="L12", attacks=(BOW,)).add("Rat", at="A12")
    table.cast("Wren", "darkness", at="G3")
    assert "Darkness" not in table.attack("Archer", "Rat", "10 3")


@pytest.mark.parametrize(
    ("spell", "eyes", "dice"),
    [
        ("darkness", {"features": (Feature("Devil's Sight"),)}, "1 10 3"),
        ("darkness", {"senses": {"truesight": 60}}, "1 10 3"),
        ("darkness", {"senses": {"darkvision": 60}}, "10 3"),
        ("fog cloud", {"senses": {"truesight": 60}}, "10 3"),
        ("fog cloud", {"senses": {"blindsight": 60}}, "1 10 3"),
    ],
)
def test_one_that_sees_through_it_has_advantage(spell, eyes, dice):
    table = field(spell, turns=False).add("Archer", at="L7", attacks=(BOW,), **eyes)
    table.cast("Wren", spell, at="G7")
    table.attack("Archer", "Brak", dice)
    assert table.hp("Brak") == [47]


def test_nobody_takes_an_opportunity_attack_in_fog():
    table = field("fog cloud").add("Gob", at="C7")
    table.cast("Wren", "fog cloud", at="C7")
    table.do("move", "Brak", to="A9", force=True)
    assert (table.asked, table.hp("Brak")) == ([], [50])


@pytest.mark.parametrize(("level", "at", "ends"), [(2, "H5", True), (4, "H5", False)])
def test_daylight_ends_a_lesser_darkness(level, at, ends):
    table = field("darkness", "daylight", turns=False)
    table.cast("Wren", "darkness", at=at, level=level)
    table.cast("Wren", "daylight")
    assert bool(table["Wren"].has("darkness")) != ends


def test_a_wind_wall_turns_arrows_but_not_spells():
    table = field("wind wall", "fire bolt", turns=False).add("Archer", at="L5", attacks=(BOW,))
    table.cast("Wren", "wind wall", at="E5")
    assert "Wind Wall stops" in table.attack("Archer", "Wren", "")
    table.cast("Wren", "fire bolt", "10 1 1", targets="Archer")
    assert table.hp("Wren", "Archer") == [50, 48]


def test_a_blade_barrier_is_cover():
    table = field("blade barrier", turns=False).add("Archer", at="L5", attacks=(BOW,))
    table.cast("Wren", "blade barrier", at="E5")
    table.attack("Archer", "Wren", "14")
    table.attack("Archer", "Wren", "15 2")
    assert table.hp("Wren") == [48]


def test_only_the_undead_walk_into_an_antilife_shell():
    table = field("antilife shell", turns=False).add("Ghoul", at="H4", type="undead")
    table.cast("Wren", "antilife shell")
    with pytest.raises(Refusal):
        table.do("move", "Orc", to="D5")
    table.do("move", "Orc", to="E5")
    table.do("move", "Ghoul", to="C4")
    assert (table["Orc"].at, table["Ghoul"].at) == ("E5", "C4")


def test_off_a_map_an_antilife_shell_stops_a_melee_attack():
    table = duel("antilife shell")
    table.cast("Wren", "antilife shell")
    assert "stops the attack" in table.attack("Orc", "Wren", "")


def test_a_forcecage_holds_its_prisoner_and_lets_spells_in():
    table = field("forcecage", "fire bolt", turns=False)
    table.cast("Wren", "forcecage", at="H5")
    table.do("move", "Orc", to="I5")
    with pytest.raises(Refusal):
        table.do("move", "Orc", to="L5")
    table.cast("Wren", "fire bolt", "10 1 1", targets="Orc")
    assert table.hp("Orc") == [48]


def test_nothing_reaches_into_a_box_of_force():
    table = field("forcecage", "fire bolt", "fireball", turns=False)
    table.cast("Wren", "forcecage", at="H5", choice="box")
    with pytest.raises(Refusal, match="Forcecage is between"):
        table.cast("Wren", "fire bolt", targets="Orc")
    assert "unaffected" in table.cast("Wren", "fireball", at="K5")


def test_a_magic_circle_keeps_out_a_fiend_alone():
    table = field("magic circle", turns=False).add("Imp", at="H4", type="fiend")
    table.cast("Wren", "magic circle", at="B5")
    table.do("move", "Orc", to="C5")
    with pytest.raises(Refusal):
        table.do("move", "Imp", to="C4")


def test_a_cloudkill_drifts_away_from_its_caster():
    table = field("cloudkill")
    table.cast("Wren", "cloudkill", at="G10")
    for _ in range(3):
        table.next()
    assert table["Wren"].condition("cloudkill").at == "I12"
