"""Who can cast what, and what it costs."""

import pytest

from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.abilities import Action, Save
from bot.model.casting import ClassLevel
from bot.model.terms import Aim, Cost, Damage
from bot.rules.common.spells.repertoire import castable
from tests.spells.table import Table, caster, duel


def classed(name, level, rules="5e", **more):
    table = Table(rules).add("Wren", player=True, classes=(ClassLevel(name, level),), level=level, **more)
    return table.add("Orc", max_hp=500)


def test_a_spell_takes_the_lowest_slot_left_and_grows_with_it():
    table = Table().add("Wren", **caster("burning hands", slots=(1, 1))).add("Orc")
    table.cast("Wren", "burning hands", "1 1 1 1", targets="Orc")
    table.cast("Wren", "burning hands", "1 1 1 1 1", targets="Orc")
    assert table.hp("Orc") == [43]
    with pytest.raises(Refusal, match="no spell slot of level 1 or higher"):
        table.cast("Wren", "burning hands", targets="Orc")


@pytest.mark.parametrize(("spell", "level", "why"), [("fireball", 2, "level must be 3"), ("fire bolt", 1, "cantrip")])
def test_a_level_that_cannot_serve_is_refused(spell, level, why):
    with pytest.raises(Refusal, match=why):
        duel(spell).cast("Wren", spell, targets="Orc", level=level)


def test_a_daily_use_goes_before_a_slot():
    table = Table().add("Wren", **caster("bless", slots=(1,), bless=1))
    table.cast("Wren", "bless")
    assert table["Wren"].spent == {"bless": 1}
    table.cast("Wren", "bless")
    assert table["Wren"].spent == {"bless": 1, "level 1 slots": 1}


def test_pact_magic_casts_at_its_own_level_and_spares_the_arcanum():
    table = classed("warlock", 11, spells=("hellish rebuke",))
    for _ in range(3):
        table.cast("Wren", "hellish rebuke", "1 1 1 1 1 1 1", targets="Orc")
    assert table.hp("Orc") == [500 - 18]
    with pytest.raises(Refusal, match="no spell slot"):
        table.cast("Wren", "hellish rebuke", targets="Orc")


def test_a_ritual_takes_no_slot():
    table = classed("wizard", 1)
    table.cast("Wren", "detect magic", ritual=True)
    assert (table["Wren"].spent, table["Wren"].has("concentrating")) == ({}, "concentrating")
    with pytest.raises(Refusal, match="Only a ritual"):
        table.cast("Wren", "sleep", targets="Orc", ritual=True)


def test_a_spell_of_another_class_needs_force():
    table = classed("wizard", 5)
    with pytest.raises(Refusal, match="not among the spells"):
        table.cast("Wren", "bless")
    table.cast("Wren", "bless", force=True)
    assert table["Wren"].has("bless")


def test_a_listed_spell_that_the_table_lacks_goes_to_the_gm():
    assert "does not have this spell" in duel("moon bolt").cast("Wren", "moon bolt", targets="Orc")


@pytest.mark.parametrize(("rules", "save"), [("5e", "dex save"), ("3.5", "reflex"), ("1e", "spell")])
def test_a_typed_spell_is_cast_in_every_ruleset(rules, save):
    burst = Action("Ember", (Save(save, 19, damage=(Damage("2d6", "fire"),)),), Cost(slot=2), Aim(range=30))
    table = Table(rules).add("Wren", actions=(burst,)).add("Orc")
    table.cast("Wren", "ember", "3 4 2", targets="Orc")
    assert table.hp("Orc") == [43]


def test_a_bonus_action_spell_leaves_room_only_for_a_cantrip():
    table = duel("healing word", "bless", "sacred flame", turns=True)
    table.cast("Wren", "healing word", targets="Brak")
    with pytest.raises(Refusal, match="must be a cantrip"):
        table.cast("Wren", "bless")
    table.cast("Wren", "sacred flame", "1 1 1", targets="Orc")
    assert table.hp("Orc") == [48]


def test_a_2024_turn_has_one_slot_and_a_spell_with_none_is_free():
    table = Table("5e-2024").add("Wren", initiative=5, **caster("healing word", "bless", aid=1))
    table.begin()
    table.cast("Wren", "healing word")
    with pytest.raises(Refusal, match="already spent a spell slot"):
        table.cast("Wren", "bless")
    table.cast("Wren", "aid")
    table.next()
    table.cast("Wren", "bless")
    assert table.conditions("Wren") == ["aid", "bless", "concentrating"]


def test_what_can_be_cast_now_follows_the_slots():
    table = classed("wizard", 1)

    def names():
        return {way.spell.name for way in castable(Scene(table.fight, table.rules), table["Wren"])}

    assert {"Fire Bolt", "Sleep"} <= names()
    assert not {"Web", "Bless", "Identify"} & names()
    for _ in range(2):
        table.cast("Wren", "mage armor")
    assert "Fire Bolt" in names()
    assert "Sleep" not in names()


def test_a_high_slot_frees_a_curse_from_concentration():
    table = duel("bestow curse", "remove curse")
    table.cast("Wren", "bestow curse", "1", targets="Orc", level=5, choice="poor")
    assert (table.conditions("Wren"), table["Orc"].conditions[0].ends.starts) == ([], 4800)
    table.cast("Wren", "remove curse", targets="Orc")
    assert not table["Orc"].conditions


def test_the_table_does_not_learn_a_secret_casters_numbers():
    table = Table().add("Mage", **caster("fireball")).add("Brak", player=True)
    assert "DC 15" in table.cast("Mage", "fireball", targets="Brak")
    assert "DC" not in table.public
    assert "leaving" not in table.public
