"""Charges in 5e and 3.5, and what all three rulesets share."""

import pytest

from tests.map.field import begin_turns, field, refused

EVERY = pytest.mark.parametrize("rules", ["5e", "5e charge:reckless", "3.5", "1e"])
STRAIGHT = pytest.mark.parametrize("rules", ["5e", "5e charge:reckless", "3.5"])
CHARGE = "gm> /charge actor:Brak target:Post dice:1 1"


@EVERY
@pytest.mark.parametrize(
    ("start", "target", "end"),
    [("A4", "H4", "G4"), ("P4", "H4", "I4"), ("C8", "C1", "C2"), ("A1", "G7", "F6"), ("A1", "H4", "G3")],
)
def test_it_ends_on_the_closest_square_by_the_straightest_line(game, rules, start, target, end):
    field(game, rules, Brak=start, Post=target)
    game.play(f"{CHARGE}\n? Brak at={end}")


@EVERY
def test_a_reach_weapon_stops_a_square_short(game, rules):
    field(game, rules, Piker="A4", Post="H4")
    game.play("ana> /charge target:Post\n? Piker at=F4")


@EVERY
@pytest.mark.parametrize(("start", "end"), [("A4", "G4"), ("A1", "G2"), ("P5", "K5")])
def test_the_nearest_edge_of_a_huge_target(game, rules, start, end):
    field(game, rules, Brak=start, Hill="H3")
    game.play(f"ana> /charge target:Hill\n? Brak at={end}")


@STRAIGHT
def test_a_large_charger_needs_a_lane_as_wide_as_itself(game, rules):
    field(game, rules, wall="D5", Brak="A4", Post="H4")
    game.play("gm> /encounter edit creature:Brak size:large")
    refused(game, CHARGE, "D5")
    game.play(f"gm> /map paint area:D5 terrain:clear\n{CHARGE}\n? Brak at=F4")


@pytest.mark.parametrize(
    ("rules", "too_near", "nearest", "farthest", "too_far"),
    [("5e", "E1", "F1", "N1", "O1"), ("5e charge:reckless", "C1", "D1", "N1", "O1"), ("3.5", "C1", "D1", "N1", "O1")],
)
def test_the_limits_count_the_feet_moved(game, rules, too_near, nearest, farthest, too_far):
    field(game, rules, Brak="A1", Post=too_near)
    refused(game, CHARGE, "at least")
    game.play(f"gm> /map place creature:Post at:{too_far}")
    refused(game, CHARGE, "65 ft")
    for at in (nearest, farthest):
        game.play(f"gm> /map place creature:Post at:{at}\n{CHARGE}\n? accepted\ngm> /undo")


@pytest.mark.parametrize(("rules", "feet"), [("5e", 40), ("3.5", 60), ("1e", 40)])
def test_eight_diagonals(game, rules, feet):
    field(game, rules, size=(12, 12), Brak="A1", Post="J10")
    game.play(f"{CHARGE}\n? says {feet} ft\n? Brak at=I9")


def test_a_ninth_diagonal_is_too_far_in_35(game):
    field(game, "3.5", size=(12, 12), Brak="A1", Post="K11")
    refused(game, CHARGE, "65 ft")


@STRAIGHT
@pytest.mark.parametrize("at", ["B4", "D4", "E4", "F4"])
def test_a_pillar_anywhere_in_the_lane_is_named(game, rules, at):
    field(game, rules, wall=at, Brak="A4", Post="H4")
    refused(game, CHARGE, at)


@STRAIGHT
@pytest.mark.parametrize("name", ["Pip", "Stump"])
def test_a_creature_in_the_lane_is_named(game, rules, name):
    field(game, rules, Brak="A4", Post="H4", **{name: "E4"})
    refused(game, CHARGE, "E4")
    game.play(f"? says {name}")


@EVERY
def test_a_taken_end_square_gives_way_to_one_as_close(game, rules):
    field(game, rules, Brak="A1", Post="H1", Pip="G1")
    game.play(f"{CHARGE}\n? Brak at=G2")


@EVERY
def test_it_never_runs_on_past_the_only_closest_square(game, rules):
    field(game, rules, Brak="A1", Post="G7", Pip="F6")
    refused(game, CHARGE, "F6")


@STRAIGHT
def test_no_cutting_a_corner(game, rules):
    field(game, rules, wall="D3", Brak="A1", Post="G7")
    refused(game, CHARGE, "D3")


@EVERY
def test_no_reaching_through_a_wall(game, rules):
    field(game, rules, wall="G1-G8", Piker="A4", Post="H4")
    refused(game, "ana> /charge target:Post", "G4 is in the way")


@pytest.mark.parametrize(("rules", "flyer"), [("5e", "A4"), ("5e charge:reckless", "G4"), ("3.5", "G4"), ("1e", "A4")])
def test_difficult_ground_and_flying(game, rules, flyer):
    field(game, rules, difficult="D1-D8", Brak="A4", Post="H4")
    refused(game, CHARGE, "D4")
    game.play(f"gm> /encounter edit creature:Brak traits:flying\n{CHARGE}\n? Brak at={flyer}")


@EVERY
def test_difficult_ground_under_either_of_them_is_not_crossed(game, rules):
    field(game, rules, difficult="A4, H4", Brak="A4", Post="H4")
    game.play(f"{CHARGE}\n? Brak at=G4")


@pytest.mark.parametrize(("rules", "downhill"), [("5e", "A4"), ("3.5", "A4"), ("1e", "G4")])
def test_stairs(game, rules, downhill):
    field(game, rules, Brak="A4", Post="H4")
    game.play("gm> /map paint area:D1-E8 terrain:stairs rising:east")
    refused(game, CHARGE, "up stairs")
    game.play(f"gm> /map paint area:D1-E8 terrain:stairs rising:west\n{CHARGE}\n? Brak at={downhill}")


@pytest.mark.parametrize(("rules", "end"), [("5e", "A4"), ("5e charge:reckless", "G4"), ("3.5", "G4"), ("1e", "G4")])
def test_the_helpless_and_the_dead(game, rules, end):
    field(game, rules, Brak="A4", Post="H4", Stump="D4")
    game.play(f"gm> /condition add target:Stump condition:paralyzed\n{CHARGE}\n? Brak at={end}")
    game.play(f"gm> /damage target:Stump amount:70\ngm> /map place creature:Brak at:A4\n{CHARGE}\n? Brak at=G4")


@pytest.mark.parametrize(("rules", "end"), [("5e", "G1"), ("5e charge:reckless", "A1"), ("3.5", "A1"), ("1e", "A1")])
def test_a_target_round_a_corner_is_out_of_sight(game, rules, end):
    field(game, rules, wall="A2-G2", Brak="A1", Post="H2")
    game.play(f"{CHARGE}\n? Brak at={end}")


def test_a_lone_pillar_beside_the_lane_hides_nobody(game):
    field(game, "3.5", wall="F2", Brak="A1", Post="H2")
    game.play(f"{CHARGE}\n? Brak at=G1")


@EVERY
def test_the_hidden_do_not_strike_at_a_charger(game, rules):
    field(game, rules, Brak="A4", Post="H4", Lurker="D5")
    game.play("ana> /charge target:Post\n? Brak at=G4\n? never Lurker")


@EVERY
@pytest.mark.parametrize(("at", "end"), [("D4", "C3"), ("F6", "E5")])
def test_a_charge_that_runs_into_the_hidden_is_made_and_stops_short(game, rules, at, end):
    field(game, rules, Brak="A1", Post="G7", Lurker=at)
    game.play(f"ana> /charge target:Post\n? failure\n? Brak at={end}\n? Post hp=50\n? never Lurker")


@pytest.mark.parametrize(
    ("rules", "name", "at", "provoked"),
    [
        ("5e", "Thug", "A3", True),
        ("5e", "Thug", "D6", False),
        ("5e", "Warden", "D6", True),
        ("5e", "Thug", "F5", False),  # its reach is entered and never left
        ("3.5", "Thug", "F5", True),  # but a square that it threatens is
        ("3.5", "Thug", "H5", False),
    ],
)
def test_who_is_passed(game, rules, name, at, provoked):
    field(game, rules, Brak="A4", Post="H4", **{name: at})
    game.play(CHARGE)
    assert bool(game.button("Hold")) == provoked


def test_a_foe_cannot_strike_through_a_wall(game):
    field(game, wall="A5-H5", Brak="A4", Post="H4", Warden="D6")
    game.play(f"{CHARGE}\n? Brak at=G4")


@pytest.mark.parametrize(("rules", "provoked"), [("5e", False), ("3.5", True)])
def test_closing_through_the_targets_longer_reach(game, rules, provoked):
    field(game, rules, Brak="A4", Warden="H4")
    game.play("ana> /charge target:Warden")
    assert bool(game.button("Hold")) == provoked


def test_a_charger_falls_where_it_is_struck(game):
    field(game, Brak="A4", Post="H4", Thug="C5")
    game.play("""
        gm> /damage target:Brak amount:29
        gm> /charge actor:Brak target:Post dice:15 2
        gm> [Attack]
        ? failure
        ? Brak at=D4 +unconscious
    """)


def test_feet_already_moved_come_off_a_charge(game):
    field(game, Brak="A4", Post="O4")
    begin_turns(game)
    game.play("ana> /move to:C4")
    refused(game, CHARGE, "50 ft")


def test_with_one_of_them_off_the_map_the_typed_options_count(game):
    field(game, Brak="A4", Post=None)
    refused(game, f"{CHARGE} distance:10", "at least 20")
    game.play(f"{CHARGE} distance:30\n? failure\n? Brak at=A4")
