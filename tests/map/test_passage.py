"""Overruns and tumbles."""

import pytest

from tests.map.field import begin_turns, field, refused

TUMBLE = "gm> /tumble actor:Brak target:Post dice:20 1"
STUMBLE = "gm> /tumble actor:Brak target:Post dice:1 20"
OVERRUN = "gm> /overrun actor:Brak target:Post dice:20 1"
REPULSED = "gm> /overrun actor:Brak target:Post dice:1 20\ngm> [Block]\ngm> [Hold]"


@pytest.mark.parametrize(
    ("start", "beyond", "short"), [("A4", "E4", "C4"), ("C4", "E4", "C4"), ("A1", "E5", "C3"), ("D8", "D3", "D5")]
)
def test_it_walks_up_and_stops_beyond_or_short(game, start, beyond, short):
    field(game, Brak=start, Post="D4")
    game.play(f"{TUMBLE}\n? Brak at={beyond}\ngm> /undo\n{STUMBLE}\n? Brak at={short}")


@pytest.mark.parametrize(("start", "beyond"), [("A5", "G5"), ("E1", "E7"), ("B2", "G7")])
def test_through_a_huge_foe_from_its_nearest_square(game, start, beyond):
    field(game, Brak=start, Hill="D4")
    game.play(f"gm> /tumble actor:Brak target:Hill dice:20 20 1\n? Brak at={beyond}")


def test_a_large_mover_clears_the_foe_wholly(game):
    field(game, Boulder="A4", Brak="D4")
    game.play("gm> /overrun actor:Boulder target:Brak dice:20 20 1\ngm> [Neither]\n? Boulder at=E4")


@pytest.mark.parametrize(("wall", "end"), [("", "D3"), ("D3", "D5"), ("D3, D5", "C3")])
def test_with_the_next_square_taken_it_comes_out_beside_it(game, wall, end):
    field(game, wall=wall, Brak="A4", Post="C4", Pip="D4")
    game.play(f"{TUMBLE}\n? Brak at={end}")


def test_a_hidden_creature_on_the_far_side_leaves_it_on_the_near_side(game):
    field(game, Brak="A4", Post="C4", Lurker="D4")
    game.play(f"{TUMBLE}\n? failure\n? Brak at=B4\n? never Lurker")


@pytest.mark.parametrize(("dice", "end"), [("5 7", "E4"), ("5 6", "B4")])
def test_a_35_tumble_goes_on_through_a_file_with_a_check_for_each(game, dice, end):
    field(game, "3.5", wall="A3-H3, A5-H5", Brak="B4", Post="C4", Stump="D4")
    game.play("gm> /encounter edit creature:Brak bonuses:tumble +20")
    game.play(f"gm> /tumble actor:Brak target:Post dice:{dice}\n? says DC 27\n? Brak at={end}")


@pytest.mark.parametrize(("wall", "end"), [("", "D4"), ("D4", "D3")])
def test_a_35_tumble_past_goes_round(game, wall, end):
    field(game, "3.5", wall=wall, Brak="B4", Post="C4")
    game.play("gm> /encounter edit creature:Brak bonuses:tumble +20")
    game.play(f"gm> /tumble actor:Brak target:Post how:past dice:1\n? success\n? Brak at={end}")
    assert "C4" not in game.fight.trail.squares


def test_through_an_ally_but_never_stopping_on_one(game):
    field(game, Brak="A4", Pip="C4", Post="D4")
    game.play(f"{TUMBLE}\n? Brak at=E4\ngm> /undo\n{STUMBLE}\n? Brak at=B4")


@pytest.mark.parametrize(
    ("scenery", "saying"),
    [
        ({"Post": "D4", "Stump": "B4"}, "at B4"),
        ({"Post": "D4", "wall": "C4"}, "at C4"),
        ({"Post": "D4", "wall": "A3-E3, E4, A5-E5"}, "no room beyond"),
        ({"Post": "A1", "wall": "B1"}, "edge of the map"),
        ({"Post": "G4"}, "35 ft"),
        ({"Post": "F4", "difficult": "B4"}, "35 ft"),
    ],
)
@pytest.mark.parametrize("rules", ["5e", "3.5"])
def test_what_is_refused(game, rules, scenery, saying):
    field(game, rules, Brak="A4", **scenery)
    refused(game, OVERRUN, saying)


def test_the_whole_speed_may_go_on_getting_through(game):
    field(game, Brak="A4", Post="F4")
    game.play(f"{TUMBLE}\n? Brak at=G4")


def test_all_of_the_way_through_comes_off_the_turns_speed(game):
    field(game, Brak="A4", Post="C4")
    begin_turns(game)
    game.play(f"{TUMBLE}\n? Brak at=D4")
    refused(game, "ana> /move to:H4", "only 15 ft")


def test_the_walk_up_provokes(game):
    field(game, Brak="B4", Thug="A4", Post="E4")
    game.play(f"{TUMBLE}\n? asks gm: Attack, Hold\ngm> [Hold]\n? Brak at=F4")


def test_a_turned_creature_cannot_tumble_toward_the_party(game):
    field(game, Brak="B4", Thug="D4")
    game.play("gm> /condition add target:Thug condition:turned")
    refused(game, "gm> /tumble actor:Thug target:Brak using:bonus", "30 ft")


def test_a_foe_pushed_aside_leaves_the_line(game):
    field(game, wall="A3-H3", Brak="A4", Post="D4")
    game.play(f"{OVERRUN}\ngm> [Aside]\n? Post at=D5\n? Brak at=E4")


def test_a_corridor_has_no_aside(game):
    field(game, wall="A3-H3, A5-H5", Brak="A4", Post="D4")
    game.play(f"{OVERRUN}\n? no Aside\ngm> [Prone]\n? Post at=D4 +prone\n? Brak at=E4")


@pytest.mark.parametrize(("answer", "state"), [("Avoid", "-prone"), ("Block", "+prone")])
def test_a_35_overrun_that_gets_through(game, answer, state):
    field(game, "3.5", Brak="A4", Post="D4")
    game.play(f"{OVERRUN}\ngm> [{answer}]\n? Brak at=E4\n? Post at=D4 {state}")


@pytest.mark.parametrize("start", ["A4", "C4"])
def test_a_failed_35_overrun_goes_back_5_ft(game, start):
    field(game, "3.5", Brak=start, Post="D4")
    game.play(f"{REPULSED}\n? Brak at=C4 -prone")


def test_it_falls_in_an_occupied_square_and_either_can_leave(game):
    field(game, "3.5", Brak="A4", Pip="C4", Post="D4")
    game.play(f"{REPULSED}\n? Brak at=C4 +prone\n? Pip at=C4 -prone\nben> /move to:A4\n? Pip at=A4\n? Brak at=C4")


def test_a_corpse_does_not_trip_it(game):
    field(game, "3.5", Brak="A4", Stump="C4", Post="D4")
    game.play(f"gm> /damage target:Stump amount:70\n{REPULSED}\n? Brak at=C4 -prone")


def test_a_35_tumble_is_at_half_speed(game):
    field(game, "3.5", Brak="A4", Post="E4")
    game.play("gm> /encounter edit creature:Brak bonuses:tumble +20")
    refused(game, "ana> /tumble target:Post", "only 15 ft")
    game.play("""
        gm> /tumble actor:Brak target:Post full_speed:True dice:14
        ? Brak at=D4
        gm> /tumble actor:Brak target:Post dice:5
        ? Brak at=F4
    """)
