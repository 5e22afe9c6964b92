"""Attacks, disarms and shoves."""

import pytest

from tests.map.field import field, refused


@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
@pytest.mark.parametrize(("name", "near", "far"), [("Brak", "B2", "C1"), ("Piker", "C3", "D1")])
def test_melee_reach_takes_in_diagonals(game, rules, name, near, far):
    field(game, rules, Post=far, **{name: "A1"})
    refused(game, "ana> /attack target:Post", "out of reach")
    game.play(f"gm> /map place creature:Post at:{near}\nana> /attack target:Post\n? accepted")


def test_reach_is_to_the_nearest_square_of_a_big_creature(game):
    field(game, Hill="A1", Brak="D4")
    game.play("ana> /attack target:Hill\n? accepted")


def test_one_corner_does_not_shield_but_two_do(game):
    field(game, wall="B1", Brak="A1", Post="B2")
    game.play("ana> /attack target:Post\n? accepted\ngm> /map paint area:A2 terrain:wall")
    refused(game, "ana> /attack target:Post", "wall")


def test_a_wall_stops_an_arrow(game):
    field(game, wall="D1-D8", Brak="A4", Post="H4")
    refused(game, "ana> /attack target:Post attack:shortbow", "D4")


@pytest.mark.parametrize(("at", "outcome"), [("E1", "success"), ("F1", "failure"), ("M1", "failure")])
def test_a_dagger_is_thrown_with_disadvantage_past_20_ft(game, at, outcome):
    field(game, Brak="A1", Post=at)
    game.play(f"gm> /attack actor:Brak target:Post attack:dagger dice:15 1\n? {outcome}")


def test_a_dagger_carries_60_ft(game):
    field(game, Brak="A1", Post="N1")
    refused(game, "ana> /attack target:Post attack:dagger", "65 ft")


def test_shooting_beside_a_foe_is_at_disadvantage(game):
    field(game, Brak="A1", Thug="B2", Post="H1")
    game.play("gm> /attack actor:Brak target:Post attack:shortbow dice:15 1\n? failure")


@pytest.mark.parametrize("command", ["disarm", "shove"])
def test_manoeuvres_need_reach(game, command):
    field(game, Brak="A1", Sentry="C1")
    refused(game, f"ana> /{command} target:Sentry", "10 ft apart")


def test_a_reach_weapon_disarms_but_does_not_shove_from_afar(game):
    field(game, Piker="A1", Sentry="C1")
    refused(game, "ana> /shove target:Sentry", "out of reach")
    game.play("ana> /disarm target:Sentry\n? accepted")


@pytest.mark.parametrize(
    ("name", "at", "options", "end"),
    [
        ("Post", "D4", "how:away", "E4"),
        ("Post", "B3", "how:away", "A2"),
        ("Boulder", "D3", "how:away", "E3"),
        ("Post", "D4", "to:D5", "D5"),
        ("Post", "D4", "to:c3", "C3"),
        ("Post", "D4", "how:prone", "D4"),
    ],
)
def test_where_a_shove_leaves_its_target(game, name, at, options, end):
    field(game, Brak="C4", **{name: at})
    faces = "20 20 1" if "to:" in options else "20 1"
    game.play(f"gm> /shove actor:Brak target:{name} {options} dice:{faces}\ngm> [Athletics]\n? {name} at={end}")


def test_aside_finds_the_free_square(game):
    field(game, wall="D3", Brak="C4", Post="D4")
    game.play("gm> /shove actor:Brak target:Post dice:20 20 1\ngm> [Athletics]\n? Post at=D5")


@pytest.mark.parametrize("options", ["to:E3", "to:B4", "to:D3", "to:D5", "to:C4", "to:D4", "to:Z9", "how:away"])
def test_a_shove_needs_a_free_square_5_ft_off(game, options):
    field(game, wall="D3, E4", Brak="C4", Post="D4", Stump="D5")
    refused(game, f"ana> /shove target:Post {options}", "free square")
