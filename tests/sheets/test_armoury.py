"""A weapon's numbers come from the sheet where they are left out."""

import pytest
from msgspec.structs import replace

from bot.rules import VOCABULARIES
from bot.sheets.mapping import build


def weapon(rules, typed, **fields):
    return build({"name": "Brak", "hp": "9", "str": "17", "attacks": typed} | fields, VOCABULARIES[rules]).attacks[0]


@pytest.mark.parametrize("fields", [{}, {"class": "fighter 3"}])
@pytest.mark.parametrize(("rules", "dice"), [("5e", "1d8+3"), ("5e-2024", "1d8+3"), ("3.5", "1d8+3"), ("1e", "1d8+1")])
def test_a_stated_bonus_wins_and_the_damage_is_worked_out_unless_it_is_said_to_have_none(rules, dice, fields):
    sword = weapon(rules, "longsword +7", **fields)
    assert (sword.bonus, sword.damage[0].dice) == (7, dice)
    assert weapon(rules, "longsword +7 no damage", **fields).damage == ()


@pytest.mark.parametrize("typed", ["+1 long sword", "long sword +1", "long sword (+1)", "long sword +1 x2"])
def test_in_1e_a_small_plus_after_the_name_is_the_weapons_magic(typed):
    sword = weapon("1e", typed)
    assert (sword.bonus, sword.damage[0].dice, sword.properties) == (2, "1d8+2", ("magical",))


@pytest.mark.parametrize("name", ["+1 long sword", "long sword (+1)"])
def test_in_1e_a_second_plus_is_the_stated_bonus(name):
    sword = weapon("1e", f"{name} +3")
    assert (sword.name, sword.bonus, sword.damage[0].dice) == (name, 3, "1d8+2")


def test_in_1e_a_plus_to_hit_is_no_magic():
    sword = weapon("1e", "long sword +1 to hit")
    assert (sword.bonus, sword.damage[0].dice, sword.properties) == (1, "1d8+1", ())


@pytest.mark.parametrize(
    ("typed", "dice"),
    [("long sword 2-7", "1d6+1"), ("spear 3", "3"), ("mace (2-8)", "2d4"), ("mace 5-8", "1d4+4"), ("mace 1-3", "1d3")],
)
def test_a_span_or_a_flat_number_is_stated_damage(typed, dice):
    assert [part.dice for part in weapon("1e", typed).damage] == [dice]


def test_in_1e_no_damage_needs_no_bonus_before_it():
    spear = weapon("1e", "spear no damage reach 10")
    assert (spear.name, spear.damage, spear.reach) == ("spear", (), 10)


@pytest.mark.parametrize("joint", [", ", " and ", ", and ", " or ", " & ", " + ", "/"])
def test_weapons_named_in_a_row_are_each_an_attack(joint):
    stats = build({"name": "Brak", "hp": "9", "attacks": f"longsword{joint}shortbow"}, VOCABULARIES["5e"])
    assert [attack.name for attack in stats.attacks] == ["longsword", "shortbow"]


@pytest.mark.parametrize(
    ("rules", "short", "usual"),
    [
        ("1e", "2-handed sword", "two-handed sword"),
        ("1e", "2 handed sword", "two-handed sword"),
        ("3.5", "mwk longsword", "masterwork longsword"),
    ],
)
def test_a_name_in_short_has_the_same_numbers(rules, short, usual):
    assert replace(weapon(rules, short), name=usual) == weapon(rules, usual)
