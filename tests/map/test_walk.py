"""What happens on the way."""

import pytest

from tests.map.field import field, refused

GRAPPLE = "gm> /grapple actor:Brak target:Post dice:20 1\ngm> [Athletics]\n? Post +grappled"


def test_a_large_creature_squeezes_through_a_door_at_double_cost(game):
    field(game, wall="D1-D3, D5-D8", Boulder="B4")
    refused(game, "gm> /move actor:Boulder to:C2", "a wall")
    game.play("gm> /move actor:Boulder to:E4\n? says 25 ft\n? Boulder at=E4")


@pytest.mark.parametrize(
    ("mover", "wall"), [("Boulder", "D1-D8"), ("Hill", "D1-D3, D5-D8"), ("Boulder", "D1-D4, E5-E8")]
)
def test_where_squeezing_is_no_use(game, mover, wall):
    field(game, wall=wall, **{mover: "A4"})
    refused(game, f"gm> /move actor:{mover} to:F4 dash:True", "no way")


def test_the_disabled_walk_away_from_a_foe_who_holds(game):
    field(game, "3.5", Brak="C4", Thug="D4")
    game.play("gm> /damage target:Brak amount:30\nana> /move to:A4\ngm> [Hold]\n? Brak at=A4 +disabled")


@pytest.mark.parametrize(
    ("change", "is_asked"),
    [
        ("/condition add target:Thug condition:blinded", False),
        ("/condition add target:Brak condition:invisible", False),
        ("/condition add target:Brak condition:invisible\ngm> /encounter edit creature:Thug traits:blindsight", True),
    ],
)
def test_a_5e_foe_must_see_the_mover(game, change, is_asked):
    field(game, Brak="C4", Thug="D4")
    game.play(f"gm> {change}\nana> /move to:A4")
    assert bool(game.button("Hold")) == is_asked


@pytest.mark.parametrize(("to", "end"), [("G1", "C1"), ("D1", "C1"), ("C1", "C1")])
def test_a_move_that_runs_into_the_hidden_stops_short(game, to, end):
    field(game, Brak="A1", Lurker="D1")
    game.play(f"ana> /move to:{to}\n? accepted\n? Brak at={end}\n? never Lurker")


def test_a_hidden_mover_leaves_the_arrow_alone(game):
    field(game, Brak="A1", Lurker="D4")
    game.play("ana> /move to:C1\ngm> /move actor:Lurker to:D6\n? Lurker at=D6")
    assert game.fight.trail.squares == ("A1", "B1", "C1")


@pytest.mark.parametrize(("charger", "hp"), [("Brak", 26), ("Piker", 30)])
def test_a_set_spear_strikes_only_within_its_reach(game, charger, hp):
    field(game, "3.5", **{charger: "A4"}, Lancer="H4")
    game.play(
        f"gm> /ready kind:set actor:Lancer\n"
        f"gm> /charge actor:{charger} target:Lancer dice:15 2 2 1\n? {charger} hp={hp}"
    )


def test_a_1e_creature_that_has_attacked_gets_no_first_strike(game):
    field(game, "1e", Brak="A4", Pip="I4", Lancer="H4")
    game.play("""
        gm> /init roll dice:1 6
        gm> /attack actor:Lancer target:Pip dice:1
        gm> /init next
        gm> /charge actor:Brak target:Lancer dice:1
        ? no Hold
        ? Brak at=G4
    """)


@pytest.mark.parametrize(("at", "is_asked"), [("AZ4", False), ("AY4", True)])
def test_a_1e_missile_needs_the_range_at_some_point_of_the_run(game, at, is_asked):
    field(game, "1e", size=(52, 12), Brak="A1", Post="A8", Archer=at)
    game.play("gm> /ready kind:missile actor:Archer\ngm> /charge actor:Brak target:Post dice:1")
    assert bool(game.button("Hold")) == is_asked


def test_a_grappler_drags_at_half_speed(game):
    field(game, Brak="B4", Post="A4")
    game.play(GRAPPLE)
    refused(game, "ana> /move to:F4", "only 15 ft")
    game.play("ana> /move to:E4\n? Brak at=E4\n? Post at=D4 +grappled")


def test_or_lets_go(game):
    field(game, Brak="B4", Post="A4")
    game.play(f"{GRAPPLE}\nana> /move to:H4 let_go:True\n? Brak at=H4\n? Post at=A4 -grappled")


def test_one_who_is_dragged_does_not_strike_at_the_dragger(game):
    field(game, Brak="B4", Post="A4")
    game.play(f"gm> /encounter edit creature:Post attacks:club +2 1d4\n{GRAPPLE}\nana> /move to:E4\n? no Hold")
