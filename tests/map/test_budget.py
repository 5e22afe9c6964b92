"""One budget of feet, whatever spends it."""

import pytest

from tests.map.field import begin_turns, field, refused

PRONE = "gm> /condition add target:Brak condition:prone"
STAND = "ana> /use ability:stand up"


def test_the_card_says_what_is_left_except_of_a_secret_creature(game):
    field(game, Brak="A1", Post="P8")
    begin_turns(game)
    game.play("ana> /move to:C1\n? says Movement left: 20 ft\ngm> /init next\ngm> /move to:P7\n? never 25 ft")


def test_a_move_cancelled_halfway_has_paid_for_the_squares_walked(game):
    field(game, wall="A2-P2", Brak="A1", Thug="C3")
    game.play("gm> /map paint area:C2 terrain:clear\ngm> /map place creature:Thug at:C2")
    begin_turns(game)
    game.play("ana> /move to:G1\n? Brak at=D1\ngm> /encounter cancel")
    refused(game, "ana> /move to:H1", "only 15 ft")


def test_each_dash_adds_the_speed_again(game):
    field(game, size=(26, 2), Brak="A1", Post="Z2")
    begin_turns(game)
    game.play("ana> /move to:M1 dash:True\nana> /use ability:dash\nana> /move to:S1\n? Brak at=S1")
    refused(game, "ana> /move to:T1", "only 0 ft")


@pytest.mark.parametrize("order", [("Brak", "Steed"), ("Steed", "Brak")])
def test_a_rider_and_its_mount_share_one_budget_a_round(game, order):
    field(game, size=(40, 4), **{name: {"Brak": "A1", "Steed": "B1"}[name] for name in order})
    game.play("gm> /mount actor:Brak mount:Steed")
    begin_turns(game)
    game.play("gm> /move to:J1\ngm> /init next")
    refused(game, "gm> /move to:O1", "only 20 ft")
    game.play("gm> /move to:N1\ngm> /init next\n? round=2\ngm> /move to:Z1\n? Brak at=Z1")


@pytest.mark.parametrize(
    ("rules", "farthest", "too_far"), [("5e", "D1", "E1"), ("3.5", "B1", "C1"), ("1e", "M1", "N1")]
)
def test_the_prone_crawl(game, rules, farthest, too_far):
    field(game, rules, Brak="A1")
    game.play(PRONE)
    refused(game, f"ana> /move to:{too_far}", "stand up")
    game.play(f"ana> /move to:{farthest}\n? Brak at={farthest}")


def test_5e_crawling_and_standing_come_from_the_same_feet(game):
    field(game, Brak="A1", Post="P8")
    begin_turns(game)
    game.play(f"{PRONE}\nana> /move to:C1")
    refused(game, STAND, "movement left to stand")
    game.play(f"gm> /undo\nana> /move to:B1\n{STAND}\n? Brak -prone\n? says Movement left: 5 ft")
    refused(game, STAND, "prone")


def test_35_standing_is_a_move_action_that_provokes(game):
    field(game, "3.5", Thug="B1", Brak="A1")
    begin_turns(game)
    game.play(f"gm> /init next\n{PRONE}\ngm> /use actor:Brak ability:stand up dice:8 2\ngm> [Attack]")
    game.play("? Brak hp=28 -prone")
    refused(game, "ana> /move to:A4", "only 0 ft")
    game.play("ana> /move to:A4 dash:True\n? Brak at=A4")


@pytest.mark.parametrize(
    "then", ["/move to:A4", "/move to:A4 dash:True", "/charge target:Post", "/overrun target:Post"]
)
def test_nothing_follows_a_five_foot_step(game, then):
    field(game, "3.5", Thug="D4", Brak="C4", Post="B7")
    begin_turns(game)
    game.play("gm> /init next\nana> /move to:B4\n? says five-foot step")
    refused(game, f"ana> {then}", "five-foot step")


@pytest.mark.parametrize(
    "first", ["gm> /map paint area:B4 terrain:difficult", PRONE, "gm> /map place creature:Brak at:A4\nana> /move to:C4"]
)
def test_a_step_that_cannot_be_a_five_foot_step_provokes(game, first):
    field(game, "3.5", Thug="D4", Brak="C4")
    begin_turns(game)
    game.play(f"gm> /init next\n{first}\nana> /move to:B4\n? asks gm: Attack, Hold")


@pytest.mark.parametrize("rules", ["3.5", "1e"])
def test_nobody_moves_and_then_charges_but_dismounting_is_not_moving(game, rules):
    field(game, rules, Brak="A4", Steed="B4", Post="J3")
    game.play("gm> /mount actor:Brak mount:Steed")
    game.play(f"gm> /init roll dice:{'20 2 1' if rules == '3.5' else '6 1'}\ngm> /move actor:Brak to:C4")
    refused(game, "gm> /charge actor:Brak target:Post", "already moved")
    game.play("gm> /dismount actor:Brak")
    refused(game, "gm> /charge actor:Brak target:Post", "already moved")
    game.play("gm*2> /undo\ngm> /dismount actor:Brak\ngm> /charge actor:Brak target:Post dice:1\n? accepted")


def test_a_swimmer_with_no_legs_swims(game):
    field(game, Brak="A1")
    game.play("gm> /encounter add name:Reef Shark\ngm> /map place creature:Reef Shark at:A5")
    game.play("gm> /move actor:Reef Shark to:I5\n? Reef Shark at=I5")


def test_a_mount_that_has_charged_has_no_movement_left_that_round(game):
    field(game, Brak="A4", Steed="B4", Post="I4")
    game.play("gm> /mount actor:Brak mount:Steed")
    begin_turns(game)
    game.play("gm> /charge target:Post dice:1 1\ngm> /init next")
    refused(game, "gm> /move to:F4", "only 0 ft")
