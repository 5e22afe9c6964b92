import pytest

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import RoutineEntry
from bot.model.terms import Damage
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.routines import read_attacks


def attack(typed, words=FIFTH):
    (only,), _ = read_attacks(typed, words)
    return only


def test_case_dashes_and_spaces_do_not_matter():
    assert attack("Thing − 1 1 D8 + 3 SLASH") == Attack("Thing", -1, (Damage("1d8+3", "slashing"),))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("thing +3 1d8+3 slashing + 2d6 fire", [("1d8+3", "slashing"), ("2d6", "fire")]),
        ("longsword +3 1d8 + 3 + 2d6 fire", [("1d8+3", "slashing"), ("2d6", "fire")]),
        ("thing +3 1 p plus 2 cold damage", [("1", "piercing"), ("2", "cold")]),
        ("thing +3 1d6+1d4 fire", [("1d6+1d4", "fire")]),
        ("thing +3 1d6 cold iron", [("1d6", "")]),
        ("thing +3 2-8", [("2d4", "")]),
        ("net +3", []),
    ],
)
def test_damage(typed, parts):
    assert attack(typed).damage == tuple(Damage(*part) for part in parts)


@pytest.mark.parametrize(
    ("words", "typed", "expected"),
    [
        (FIFTH, "flaming great sword +5 2d6", {"properties": ("two-handed", "heavy")}),
        (FIFTH, "+1 longsword +5 1d8", {"name": "+1 longsword", "bonus": 5, "properties": ("magical",)}),
        (FIFTH, "longsword +1 +5 1d8", {"name": "longsword +1", "bonus": 5}),
        (FIFTH, "pike +5 1d10", {"properties": ("two-handed", "heavy", "spear"), "reach": 10}),
        (FIFTH, "pike +5 1d10 one-handed, reach 15 ft.", {"properties": ("heavy", "spear"), "reach": 15}),
        (FIFTH, "javelin +5 1d6", {"melee": True, "range": 30, "long_range": 120}),
        (FIFTH, "spit +5 1d6 range 15/30", {"melee": False, "range": 15}),
        (FIFTH, "hooves +5 1d6", {"properties": ("natural",)}),
        (FIFTH, "frying pan +5 1d6", {"properties": ()}),
        (THIRD, "longspear +5 1d8", {"properties": ("two-handed", "set"), "reach": 10, "multiplier": 3}),
        (THIRD, "longbow +5 1d8", {"range": 100, "long_range": 1000}),
        (THIRD, "dagger +5 1d4", {"threat": 19, "range": 10, "long_range": 50}),
        (THIRD, "rapier +5 1d6 15–20/×3", {"threat": 15, "multiplier": 3}),
        (FIRST, "longsword 1d8+1", {"bonus": 0, "length": 3.5}),
        (FIRST, "spear +1 1d6 length 9", {"bonus": 1, "length": 9, "properties": ("thrown", "set")}),
        (FIRST, "frying pan 1d6", {"properties": ("natural",), "length": None}),
    ],
)
def test_a_weapon_brings_its_properties_and_words_override_them(words, typed, expected):
    read = attack(typed, words)
    assert {key: getattr(read, key) for key in expected} == expected


@pytest.mark.parametrize(
    "typed",
    [
        "2 claws +3 1d4; bite +3 1d8; sling +1 1d4",
        "claw x2 +3 1d4; bite +3 1d8",
        "claw +3 1d4 x2; bite +3 1d8",
        "claw +3 1d4; claw +3 1d4; bite +3 1d8",
        "bite +3 1d8; claw +3 1d4; Multiattack: 2 Claws, bite",
    ],
)
def test_ways_to_write_a_routine(typed):
    assert read_attacks(typed, FIFTH)[1] == (RoutineEntry("claw"), RoutineEntry("claw"), RoutineEntry("bite"))


def test_iterative_attacks_keep_their_own_bonuses():
    assert read_attacks("greataxe +11/+6 1d12", THIRD)[1] == (RoutineEntry("greataxe"), RoutineEntry("greataxe", 6))


def test_different_attacks_of_one_name_get_names_of_their_own():
    attacks, routine = read_attacks("bite 1d4; bite 1d8; dagger 1d4; dagger 1d4 ranged", FIRST)
    assert [one.name for one in attacks] == ["bite", "bite (2)", "dagger", "dagger (ranged)"]
    assert routine == (RoutineEntry("bite"), RoutineEntry("bite (2)"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("bite 1d8+2", "a bonus with its sign"),
        ("bite +3 1d8 slahsing", "Did you mean slashing?"),
        ("bite +3 1d8, claw +3 1d4", "semicolon"),
        ("bite +3 101d6", "100 dice"),
        ("bite +3 1d6 crit x11", "from 1 to 10"),
        ("bite +3 " + " plus ".join(["1d4"] * 9), "8 parts"),
        ("bite +3 1d8; multiattack: bite, tail", '"tail"'),
        ("20 claws +3 1d4; 6 bites +3 1d4", "25 attacks"),
        ("; ".join(["bite +3 1d4"] * 26), "25 attacks"),
    ],
)
def test_refusals(typed, said):
    with pytest.raises(Refusal) as refusal:
        read_attacks(typed, FIFTH)
    assert said in str(refusal.value)
