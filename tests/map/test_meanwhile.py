"""The map changes while a question is open."""

import pytest

from tests.map.field import field, refused

MOVE = "ana> /move to:G4"
CHARGE = "gm> /charge actor:Brak target:Post dice:10 10 4"


@pytest.fixture
def lane(game):
    field(game, wall="A5-P5", Brak="B4", Thug="A4", Post="H4", Pip="A1")
    return game


@pytest.mark.parametrize("action", [MOVE, CHARGE])
@pytest.mark.parametrize(
    ("change", "end"),
    [
        ("/map paint area:E1-E4 terrain:wall", "D4"),
        ("/map paint area:G4 terrain:wall", "F4"),
        ("/map place creature:Pip at:G4", "F4"),
        ("/map place creature:Brak at:C1", "C1"),
    ],
)
def test_a_way_that_is_spoiled_ends_short(lane, action, change, end):
    lane.play(f"{action}\ngm> {change}\ngm> [Hold]\n? failure\n? Brak at={end}\n? Post hp=50")


def test_a_mover_set_down_along_its_way_goes_on(lane):
    lane.play(f"{MOVE}\ngm> /map place creature:Brak at:D4\ngm> [Hold]\n? Brak at=G4")


def test_a_mover_that_grew_does_not_end_in_the_wall(lane):
    lane.play(f"{MOVE}\ngm> /encounter edit creature:Brak size:large\ngm> [Hold]\n? Brak at=B3")


def test_a_target_that_left_is_not_struck(lane):
    lane.play(f"{CHARGE}\ngm> /map place creature:Post at:P1\ngm> [Hold]\n? failure\n? Post hp=50\n? Brak at=G4")


def test_removing_the_target_leaves_the_charger_where_it_was(lane):
    lane.play(f"{CHARGE}\ngm> /encounter remove creature:Post\n? says Lapsed\n? Brak at=B4")


def test_removing_the_foe_who_was_asked_lets_the_move_finish(lane):
    lane.play(f"{MOVE}\ngm> /encounter remove creature:Thug\n? Brak at=G4 hp=30")


@pytest.mark.parametrize("command", ["clear", "new width:2 height:2"])
def test_the_map_stays_until_the_question_is_closed(lane, command):
    lane.play(MOVE)
    refused(lane, f"gm> /map {command}", "/encounter cancel")
    lane.play(f"gm> /encounter cancel\n? Brak at=B4\ngm> /map {command}\n? Brak at=None")


def test_an_overrun_whose_landing_is_taken_stays_on_the_near_side(game):
    field(game, Brak="A4", Post="C4")
    game.play("""
        gm> /overrun actor:Brak target:Post dice:20 1
        gm> /map paint area:D4 terrain:wall
        gm> [Neither]
        ? Brak at=B4
    """)


def test_a_35_fall_sees_who_stands_there_now(game):
    field(game, "3.5", Brak="A4", Post="D4", Pip="C4")
    game.play("""
        gm> /overrun actor:Brak target:Post dice:1 20
        gm> [Block]
        gm> /map place creature:Pip at:A1
        gm> [Hold]
        ? Brak -prone
    """)


@pytest.mark.parametrize(
    "change",
    [
        "gm> /map place creature:Pip at:H5",
        "gm> /map new width:3 height:3\ngm> /map place creature:Brak at:A1\ngm> /map place creature:Post at:B1",
    ],
)
def test_a_shove_whose_square_is_gone_moves_nobody(game, change):
    field(game, Brak="G4", Post="H4", Pip="A1")
    game.play(f"gm> /shove actor:Brak target:Post to:H5 dice:20 20 1\n{change}")
    before = game["Post"].at
    game.play(f"gm> [Athletics]\n? says no room\n? Post at={before}")
