import pytest

from tests.map.field import begin_turns, field, refused


@pytest.mark.parametrize(
    ("rules", "scenery", "to", "feet"),
    [
        ("5e", {}, "G7", 30),
        ("3.5", {}, "E5", 30),
        ("3.5", {}, "D4", 20),
        ("1e", {}, "P8", 75),
        ("5e", {"difficult": "B1-C8"}, "E1", 30),
        ("3.5", {"difficult": "B1-B2, A2"}, "B2", 15),
        ("5e", {"wall": "B1"}, "B2", 10),
        ("5e", {"wall": "B1-B2"}, "C1", 30),
        ("5e", {"wall": "A2-H2", "Pip": "B1"}, "C1", 15),
        ("3.5", {"wall": "A2-H2", "Pip": "B1"}, "C1", 10),
    ],
)
def test_what_a_move_costs(game, rules, scenery, to, feet):
    field(game, rules, Brak="A1", **scenery)
    game.play(f"ana> /move to:{to}\n? Brak at={to}\n? says {feet} ft from A1")


@pytest.mark.parametrize(
    ("scenery", "to", "saying"),
    [
        ({}, "H1", "35 ft"),
        ({}, "A1", "already"),
        ({}, "Q1", "off the map"),
        ({}, "there", "not a square"),
        ({"wall": "C1"}, "C1", "a wall"),
        ({"Pip": "C1"}, "C1", "Pip"),
        ({"wall": "B1, A2"}, "B2", "no way"),
        ({"wall": "A2-P2", "Post": "B1"}, "C1", "no way"),
    ],
)
def test_what_is_refused(game, scenery, to, saying):
    field(game, Brak="A1", **scenery)
    refused(game, f"ana> /move to:{to}", saying)


def test_a_creature_off_the_map_cannot_move(game):
    field(game, Brak=None)
    refused(game, "ana> /move to:A1", "/map place")


def test_a_hidden_creature_keeps_its_square_and_its_name(game):
    field(game, Brak="A1", Lurker="B1")
    game.play("ana> /move to:B1\n? Brak at=A1\n? says stops short")
    game.play("? hides Lurker\nana> /move to:A5\n? Brak at=A5\ngm> /move actor:Lurker to:B6\n? never Lurker")
    game.play("gm> /move actor:Lurker to:H6\n? Lurker at=H6\n? never H6")


def test_flying_ignores_difficult_ground(game):
    field(game, difficult="A1-P8", Brak="A1")
    game.play("gm> /encounter edit creature:Brak traits:flying\nana> /move to:G1\n? Brak at=G1")


def test_5e_lets_the_much_smaller_slip_through(game):
    field(game, size=(8, 3), Brak="A1", Hill="B1")
    game.play("gm> /move actor:Brak to:E1 dash:True\n? says 35 ft")


def test_speed_is_shared_out_over_a_turn_and_comes_back(game):
    field(game, Brak="A1", Post="P8")
    begin_turns(game)
    game.play("ana> /move to:E1")
    refused(game, "ana> /move to:H1", "only 10 ft")
    game.play("ana> /move to:G1\ngm*2> /init next\nana> /move to:M1\n? Brak at=M1")


def test_35_diagonals_keep_alternating_between_moves(game):
    field(game, "3.5", Brak="A1", Post="P8")
    begin_turns(game)
    game.play("ana> /move to:B2\n? says 5 ft from\nana> /move to:C3\n? says 10 ft\nana> /move to:E5")
    refused(game, "ana> /move to:F5", "only 0 ft")


def test_a_dash_doubles_the_rest_of_the_turn(game):
    field(game, Brak="A1", Post="P8")
    begin_turns(game)
    game.play("ana> /move to:H1 dash:True\nana> /move to:M1\n? Brak at=M1")
    refused(game, "ana> /move to:N1", "only 0 ft")


def test_in_free_play_each_move_stands_alone(game):
    field(game, Brak="A1")
    game.play("ana> /move to:G1\nana> /move to:M1\nana> /move to:A1 dash:True\n? Brak at=A1")


@pytest.mark.parametrize(("condition", "saying"), [("grappled", "cannot move"), ("prone", "only 15 ft")])
def test_conditions_hold_or_slow(game, condition, saying):
    field(game, Brak="A1")
    game.play(f"gm> /condition add target:Brak condition:{condition}")
    refused(game, "ana> /move to:E1", saying)


@pytest.mark.parametrize(
    ("rules", "options", "provoked"),
    [
        ("5e", "to:A4", True),
        ("5e", "to:E4", False),  # round the foe, never out of its reach
        ("5e", "to:A4 disengage:True", False),
        ("3.5", "to:A4", True),
        ("3.5", "to:E4", True),
        ("3.5", "to:B4", False),  # a 5 ft step
        ("3.5", "to:A4 disengage:True", False),
        ("3.5", "to:E4 disengage:True", True),
        ("1e", "to:A4", True),
        ("1e", "to:A4 disengage:True", False),
    ],
)
def test_what_provokes(game, rules, options, provoked):
    field(game, rules, Brak="C4", Thug="D4")
    game.play(f"ana> /move {options}")
    assert bool(game.button("Hold")) == provoked


def test_of_equally_short_ways_it_takes_the_safe_one(game):
    field(game, Brak="A4", Thug="D5")
    game.play("ana> /move to:G4\n? Brak at=G4")


def test_foes_provoked_on_one_square_are_asked_in_tracker_order_and_react_once(game):
    """The thug has Pack Tactics, so it rolls twice."""
    field(game, Brak="C4", Sentry="D4", Thug="D5")
    begin_turns(game)
    game.play("""
        gm> /move actor:Brak to:B4 dice:15 1 15 15 2
        gm> [Attack]
        ? Brak hp=26
        gm> [Attack]
        ? Brak at=B4 hp=24
        ana> /move to:C4
        ana> /move to:B4
        ? Brak at=B4
    """)


@pytest.mark.parametrize(("start", "to"), [("K4", "H4"), ("C4", "D4"), ("C4", "H4")])
def test_where_the_turned_may_go(game, start, to):
    field(game, Brak="A4", Post=start)
    game.play(f"gm> /condition add target:Post condition:turned\ngm> /move actor:Post to:{to}\n? Post at={to}")


@pytest.mark.parametrize(("start", "to"), [("K4", "G4"), ("D4", "C4"), ("D4", "D5")])
def test_where_the_turned_may_not(game, start, to):
    field(game, Brak="A4", Post=start)
    game.play("gm> /condition add target:Post condition:turned")
    refused(game, f"gm> /move actor:Post to:{to}", "30 ft")


def test_the_turned_cannot_run_past_to_get_away(game):
    field(game, size=(26, 3), Brak="H2", Post="A2")
    game.play("gm> /encounter edit creature:Post speed:200\ngm> /condition add target:Post condition:turned")
    refused(game, "gm> /move actor:Post to:Z2", "30 ft")


def test_the_turned_may_dash_but_not_disengage(game):
    field(game, Brak="A4", Post="C4")
    game.play("gm> /condition add target:Post condition:turned")
    refused(game, "gm> /move actor:Post to:H4 disengage:True", "turned")
    game.play("gm> /move actor:Post to:O4 dash:True\n? Post at=O4")


def test_the_frightened_come_no_closer(game):
    field(game, Brak="A4", Post="F4")
    game.play("gm> /condition add target:Brak condition:frightened source:Post")
    refused(game, "ana> /move to:B4", "frightened")
    game.play("ana> /move to:A1\n? Brak at=A1")
