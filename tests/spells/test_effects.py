"""What particular spells do, above all where they meet another rule."""

import pytest

from bot.errors import Refusal
from tests.spells.table import duel


def test_sleep_takes_the_weakest_first_and_damage_wakes():
    table = duel("sleep").add("Rat", max_hp=4).add("Gob", max_hp=7).add("Bones", max_hp=1, type="undead")
    table.cast("Wren", "sleep", "2 2 2 2 3", targets="Orc, Gob, Rat, Bones")
    assert [bool(table[name].has("unconscious")) for name in ("Orc", "Gob", "Rat", "Bones")] == [0, 1, 1, 0]
    table.damage("Gob", 1)
    assert table.conditions("Gob") == ["prone"]


def test_the_2024_sleep_takes_two_failed_saves():
    table = duel("sleep", rules="5e-2024", turns=True)
    table.cast("Wren", "sleep", "1", targets="Orc")
    assert table.conditions("Orc") == ["incapacitated"]
    table.next()
    table.next("1")
    assert table.conditions("Orc") == ["prone", "unconscious"]


def test_a_repeated_save_frees_the_held_and_the_caster():
    table = duel("hold person", turns=True)
    table.cast("Wren", "hold person", "14", targets="Orc")
    table.next()
    table.next("15")
    assert table.conditions("Orc") == table.conditions("Wren") == []


def test_a_minute_ends_after_ten_rounds():
    table = duel("bless", turns=True)
    table.cast("Wren", "bless", targets="Brak")
    for _ in range(29):
        table.next()
    assert table["Brak"].has("bless")
    table.next()
    assert not table["Brak"].conditions


def test_guiding_bolt_helps_one_attack():
    table = duel("guiding bolt", turns=True)
    table.cast("Wren", "guiding bolt", "10 1 1 1 1", targets="Orc")
    table.attack("Brak", "Orc", "1 15 2")
    assert (table.hp("Orc"), table.conditions("Orc")) == ([44], [])


def test_a_critical_ray_doubles_only_its_own_dice():
    table = duel("scorching ray")
    table.cast("Wren", "scorching ray", "20 1 1 1 1 1 10 2 2", targets="Orc")
    assert table.hp("Orc") == [42]


def test_acid_arrow_burns_again_or_splashes():
    table = duel("acid arrow", turns=True)
    table.cast("Wren", "acid arrow", "1 2 2 2 3", targets="Orc")
    assert table.hp("Orc") == [46]
    table.cast("Wren", "acid arrow", "10 1 1 1 1", targets="Orc")
    table.next()
    table.next("3 3")
    assert (table.hp("Orc"), table.conditions("Orc")) == ([36], [])


def test_haste_leaves_lethargy():
    table = duel("haste", turns=True)
    table.cast("Wren", "haste", targets="Brak")
    table.damage("Wren", 5, dice="1")
    with pytest.raises(Refusal, match="Haste"):
        table.attack("Brak", "Orc", "")


def test_invisibility_helps_the_attack_that_ends_it():
    table = duel("invisibility")
    table.cast("Wren", "invisibility", targets="Brak")
    table.attack("Brak", "Orc", "1 15 3")
    assert (table.hp("Orc"), table.conditions("Brak"), table.conditions("Wren")) == ([47], [], [])


def test_sanctuary_costs_an_attack():
    table = duel("sanctuary")
    table.cast("Wren", "sanctuary", targets="Brak")
    table.attack("Orc", "Brak", "14")
    table.attack("Orc", "Brak", "15 15 2")
    assert table.hp("Brak") == [48]


def test_mirror_images_go_one_by_one():
    table = duel("mirror image")
    table.cast("Wren", "mirror image")
    for dice in ("6 10", "7 10 2", "8 10", "11 9", "11 10"):
        table.attack("Orc", "Wren", dice)
    assert (table.hp("Wren"), table.conditions("Wren")) == ([48], [])


def test_flesh_to_stone_counts_three_failures():
    table = duel("flesh to stone", turns=True)
    table.cast("Wren", "flesh to stone", "1", targets="Orc")
    for face in ("1", "20", "1", "1"):
        assert not table["Orc"].has("petrified")
        table.next()
        table.next(face)
        table.next()
    assert table["Orc"].has("petrified")


def test_aid_wakes_the_fallen_counts_once_and_is_taken_back():
    table = duel("aid")
    table.damage("Brak", 50)
    for _ in range(2):
        table.cast("Wren", "aid", targets="Brak", level=3)
    assert (table["Brak"].hp, table["Brak"].max_hp, table["Brak"].down) == (10, 60, False)
    table.take("Brak", "aid")
    assert (table["Brak"].hp, table["Brak"].max_hp) == (10, 50)


def test_enlarge_needs_no_save_from_a_friend_and_ends_with_concentration():
    table = duel("enlarge/reduce")
    table.cast("Wren", "enlarge", targets="Brak", choice="enlarge")
    table.attack("Brak", "Orc", "15 1 4")
    assert (table["Brak"].size, table.hp("Orc")) == ("large", [45])
    table.take("Wren", "concentrating")
    assert table["Brak"].size == "medium"


def test_death_ward_holds_once_and_revivify_undoes_death():
    table = duel("death ward", "revivify")
    table.cast("Wren", "death ward", targets="Brak")
    table.damage("Brak", 200)
    assert table.hp("Brak") == [1]
    table.give("Brak", "dead")
    table.cast("Wren", "revivify", targets="Brak")
    assert (table.hp("Brak"), table["Brak"].down) == ([1], False)


def test_warding_bond_shares_what_is_taken():
    table = duel("warding bond")
    table.cast("Wren", "warding bond", targets="Brak")
    table.damage("Brak", 9)
    assert table.hp("Brak", "Wren") == [46, 46]


def test_vampiric_touch_heals_half_and_can_be_used_again():
    table = duel("vampiric touch")
    table.damage("Wren", 20)
    table.cast("Wren", "vampiric touch", "15 3 3 3", targets="Orc")
    table.use("Wren", "vampiric touch", "15 2 2 2", targets="Orc")
    assert (table.hp("Wren", "Orc"), table["Wren"].spent) == ([37, 35], {"level 3 slots": 1})


def test_hunters_mark_moves_only_from_the_fallen():
    table = duel("hunter's mark", max_hp=5).add("Gob")
    table.cast("Wren", "hunter's mark", targets="Orc")
    assert "still up" in table.use("Wren", "move mark", targets="Gob")
    table.attack("Wren", "Orc", "15 1 4")
    table.use("Wren", "move mark", targets="Gob")
    table.attack("Wren", "Gob", "15 1 4")
    assert table.hp("Orc", "Gob") == [0, 45]


def test_harm_cannot_kill():
    table = duel("harm")
    table.cast("Wren", "harm", "4 " * 14 + "1", targets="Orc")
    assert (table.hp("Orc"), table["Orc"].down) == ([1], False)


def test_chill_touch_stops_healing():
    table = duel("chill touch", "cure wounds", turns=True)
    table.cast("Wren", "chill touch", "15 4 4", targets="Brak")
    table.cast("Wren", "cure wounds", "8", targets="Brak")
    assert table.hp("Brak") == [42]


def test_summoned_beasts_come_by_challenge_and_go_with_the_spell():
    table = duel("conjure animals")
    with pytest.raises(Refusal, match="can summon"):
        table.cast("Wren", "conjure animals", choice="mammoth")
    table.cast("Wren", "conjure animals", choice="dire wolf", level=5)
    assert [c.side for c in table.fight if c.name.startswith("Dire Wolf")] == ["party"] * 4
    table.damage("Wren", 5, dice="1")
    assert len(table.fight.creatures) == 3


def test_polymorph_lends_hit_points_until_concentration_breaks():
    table = duel("polymorph", level=5)
    table.cast("Wren", "polymorph", "1", targets="Orc", choice="frog")
    assert table.hp("Orc") == [1]
    table.take("Wren", "concentrating")
    assert table.hp("Orc") == [50]


def test_the_2024_true_strike_uses_the_casting_ability():
    table = duel("true strike", rules="5e-2024")
    table.cast("Wren", "true strike", "6 2", targets="Orc")
    assert (table.hp("Orc"), table.conditions("Wren")) == ([44], [])


def test_warding_bond_ends_as_its_caster_falls():
    table = duel("warding bond")
    table.cast("Wren", "warding bond", targets="Brak")
    table.damage("Wren", 50)
    assert not table["Brak"].conditions


def test_a_2024_spirit_grows_with_the_slot_and_uses_its_casters_figures():
    table = duel("summon dragon", rules="5e-2024")
    table.cast("Wren", "summon dragon", level=6, choice="cold")
    spirit = table["Draconic Spirit"]
    assert (spirit.ac, spirit.hp, len(spirit.routine)) == (20, 60, 3)
    table.attack("Draconic Spirit", "Orc", "3 1")
    table.use("Draconic Spirit", "breath weapon", "2 2 14", targets="Orc")
    assert table.hp("Orc") == [50 - 11 - 4]
