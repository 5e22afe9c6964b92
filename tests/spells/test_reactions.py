"""Spells that are offered at a trigger, and those that undo other spells."""

from tests.spells.table import Table, caster, duel


def rivals(mine, theirs, rules="5e"):
    table = Table(rules).add("Wren", player=True, initiative=20, **caster(*mine))
    table.add("Mage", initiative=10, **caster(*theirs)).begin()
    return table


def test_shield_is_not_offered_against_a_hit_that_it_cannot_turn():
    table = duel("shield")
    for face in ("15", "20"):
        table.attack("Orc", "Wren", f"{face} 1" + (" 1" if face == "20" else ""))
        assert not table.asked


def test_shield_stops_magic_missile():
    table = rivals(["shield"], ["magic missile"])
    table.cast("Mage", "magic missile", targets="Wren")
    table.answer("Shield")
    assert table.hp("Wren") == [50]


def test_shield_counts_on_top_of_mage_armor():
    table = duel("shield", "mage armor", turns=True)
    table.cast("Wren", "mage armor")
    table.next()
    table.attack("Orc", "Wren", "17")
    table.answer("Shield")
    assert table.hp("Wren") == [50]


def test_counterspell_stops_a_spell_and_its_concentration_but_not_its_cost():
    table = rivals(["counterspell"], ["hold person"])
    table.cast("Mage", "hold person", targets="Wren")
    table.answer("Counterspell")
    assert not table["Wren"].conditions
    assert not table["Mage"].conditions
    assert (table["Mage"].spent, table["Wren"].spent) == ({"level 2 slots": 1}, {"level 3 slots": 1})


def test_a_counterspell_can_be_countered():
    table = rivals(["counterspell", "bless"], ["counterspell"])
    table.cast("Wren", "bless")
    table.answer("Counterspell")
    table.answer("Counterspell")
    assert table["Wren"].has("bless")


def test_countering_a_higher_spell_takes_a_check():
    for face, hp in (("10", 42), ("11", 50)):
        table = rivals(["counterspell"], ["cone of cold"])
        table.cast("Mage", "cone of cold", face + (" 1" * 9 if hp < 50 else ""), targets="Wren")
        table.answer("Counterspell")
        assert table.hp("Wren") == [hp]


def test_the_2024_counterspell_is_a_save_and_gives_the_slot_back():
    table = rivals(["counterspell"], ["fireball"], "5e-2024")
    table.cast("Mage", "fireball", "14", targets="Wren")
    table.answer("Counterspell")
    assert (table.hp("Wren"), table["Mage"].spent["level 3 slots"]) == ([50], 0)


def test_hellish_rebuke_burns_whoever_dealt_the_damage():
    table = duel("hellish rebuke")
    table.attack("Orc", "Wren", "15 1 5 5 5 1")
    table.answer("Hellish Rebuke (level 2)")
    assert table.hp("Wren", "Orc") == [49, 35]


def test_a_silenced_caster_is_offered_nothing():
    table = rivals(["shield"], ["silence"])
    table.cast("Mage", "silence", targets="Wren")
    table.attack("Mage", "Wren", "11 1")
    assert (table.asked, table.hp("Wren")) == ([], [49])


def test_a_2024_smite_is_offered_on_a_hit_and_holds_concentration():
    table = duel("shining smite", rules="5e-2024", turns=True)
    table.attack("Wren", "Orc", "15 1 2 2")
    table.answer("Shining Smite")
    assert (table.hp("Orc"), table.conditions("Orc")) == ([45], ["shining smite"])
    table.take("Wren", "concentrating")
    assert not table["Orc"].conditions


def test_dispel_magic_ends_low_spells_and_rolls_for_a_high_one():
    table = duel("dispel magic", "mage armor", "stoneskin")
    table.cast("Wren", "mage armor", targets="Brak")
    table.cast("Wren", "stoneskin", targets="Brak")
    table.cast("Wren", "dispel magic", "9", targets="Brak")
    assert table.conditions("Brak") == ["stoneskin"]
    table.cast("Wren", "dispel magic", "10", targets="Brak")
    assert table.conditions("Brak") == table.conditions("Wren") == []


def test_a_hidden_caster_sets_off_no_counterspell():
    table = duel("counterspell").add("Mage", hidden=True, **caster("mage armor"))
    table.cast("Mage", "mage armor")
    assert (table.asked, table.public, table.conditions("Mage")) == ([], "", ["mage armor"])


def test_sanctuary_turns_a_spell_that_names_its_ward_but_not_an_area():
    table = rivals(["sanctuary"], ["sacred flame", "burning hands"])
    table.cast("Wren", "sanctuary")
    table.cast("Mage", "sacred flame", "14", targets="Wren")
    table.cast("Mage", "burning hands", "1 1 1 1", targets="Wren")
    assert table.hp("Wren") == [47]
