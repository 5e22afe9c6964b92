"""Spells that keep other magic, or death itself, away; and what a wish costs."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Action, Apply, Call, Save
from bot.model.terms import Aim
from tests.spells.table import Table, caster, duel, field

REVISED = "5e-2024"


@pytest.mark.parametrize("death", [Apply("dead"), Call("die")], ids=["a condition", "a procedure"])
def test_death_ward_stops_one_death_that_no_spell_causes(death):
    wail = Action("Wail", (Save("con save", 15, failed=(death,)),), aim=Aim(range=30))
    table = duel("death ward", actions=(wail,))
    table.cast("Wren", "death ward", targets="Brak")
    table.use("Orc", "wail", "1", targets="Brak")
    assert (table.hp("Brak"), table.conditions("Brak")) == ([50], [])
    table.use("Orc", "wail", "1", targets="Brak")
    assert "dead" in table.conditions("Brak")


def in_a_field(*spells):
    """The Hag's field covers C1 to G5, and Brak stands outside it."""
    table = Table().map().add("Wren", player=True, at="A10", **caster(*spells))
    table.add("Hag", at="E3", **caster("antimagic field")).add("Brak", player=True, at="E8").add("Orc", at="F7")
    return table


def test_antimagic_suppresses_a_spell_only_while_its_holder_is_inside():
    table = in_a_field("bless")
    table.cast("Wren", "bless", targets="Brak")
    table.cast("Hag", "antimagic field")
    assert "Bless" in table.attack("Brak", "Orc", "1 1")
    table.run(lambda scene: scene.update(scene[table["Hag"].id], at="D7"))
    assert "Bless" not in table.attack("Brak", "Orc", "1")
    table.take("Hag", "concentrating")
    assert "Bless" in table.attack("Brak", "Orc", "1 1")


def test_antimagic_frees_the_held_and_leaves_what_is_no_spell():
    table = in_a_field("hold monster")
    table.cast("Wren", "hold monster", "1", targets="Orc")
    table.give("Orc", "poisoned")
    with pytest.raises(Refusal, match="paralyzed"):
        table.attack("Orc", "Brak", "1 1")
    table.run(lambda scene: scene.update(scene[table["Hag"].id], at="G6"))
    table.cast("Hag", "antimagic field")
    assert "poisoned" in table.attack("Orc", "Brak", "1 1")


def test_hallow_ends_a_fiends_charm_and_no_other():
    table = field("hallow", turns=False).add("Imp", type="fiend", at="L12")
    table.give("Brak", "charmed", source="Imp")
    table.give("Brak", "frightened", source="Orc")
    table.cast("Wren", "hallow", at="A1", choice="other")
    assert table.conditions("Brak") == ["frightened"]


@pytest.mark.parametrize(("rules", "save", "left"), [("5e", "20", 40), ("5e", "1", 30), (REVISED, "", 30)])
def test_only_in_5e_a_foe_saves_against_hallows_bound_effect(rules, save, left):
    table = field("hallow", rules=rules, turns=False)
    table.cast("Wren", "hallow", at="E5", choice="fire vulnerability")
    table.begin()
    table.next(save)
    table.damage("Orc", 10, "fire")
    assert table.hp("Orc") == [left]


def test_a_wish_makes_each_later_spell_hurt_by_its_level():
    table = duel("wish", "bless", "fire bolt")
    table.cast("Wren", "wish", "1 1", targets="Brak", choice="fire resistance")
    assert table.conditions("Wren") == ["enfeebled", "strained"]
    table.cast("Wren", "fire bolt", "1", targets="Orc")
    table.cast("Wren", "bless", "4 5", targets="Brak", level=2)
    assert table.hp("Wren") == [41]


def test_a_wish_that_copies_a_spell_takes_no_toll():
    table = duel("wish")
    table.cast("Wren", "wish")
    assert table.conditions("Wren") == []


def test_a_hunter_tracks_with_advantage_once():
    table = duel("hunter's mark", turns=True)
    table.cast("Wren", "hunter's mark", targets="Orc")
    table.use("Wren", "track quarry")
    assert "tracking" in table.conditions("Wren")
    table.next()
    assert "tracking" not in table.conditions("Wren")


@pytest.mark.parametrize(("square", "healed"), [("C4", 6), ("E5", 0)])
def test_a_steed_beside_its_summoner_shares_healing(square, healed):
    table = field("find steed", "cure wounds", rules=REVISED, turns=False)
    table.cast("Wren", "find steed")
    table.run(lambda scene: scene.update(scene[table["Otherworldly Steed"].id], at=square, hp=1))
    table.damage("Wren", 20)
    table.cast("Wren", "cure wounds", "1 1", targets="Wren")
    assert table.hp("Wren", "Otherworldly Steed") == [36, 1 + healed]
