import pytest

from tests.map.field import field, refused

CHARGE = "gm> /charge actor:Brak target:Post dice:1"
THROW = "gm> /charge actor:Brak target:Post thrown:True dice:1"


def test_the_target_must_be_three_squares_off(game):
    field(game, "1e", Brak="A4", Post="C4")
    refused(game, CHARGE, "over 10 ft")
    game.play(f"gm> /map place creature:Post at:D4\n{CHARGE}\n? Brak at=C4")


@pytest.mark.parametrize(
    ("start", "pillar", "target", "end", "feet"),
    [
        ("A4", "D4", "H4", "G4", 30),
        ("A4", "B4", "H4", "G4", 35),  # a step to the side first, since no corner is cut
        ("A1", "F1", "H1", "G2", 30),
        ("A1", "D4", "H8", "G7", 40),
    ],
)
def test_the_way_round_a_pillar(game, start, pillar, target, end, feet):
    field(game, "1e", wall=pillar, Brak=start, Post=target)
    game.play(f"{CHARGE}\n? Brak at={end}\n? says {feet} ft\n? says round an obstacle")
    assert pillar not in game.fight.trail.squares


def test_a_mount_gets_round_a_pillar_too(game):
    field(game, "1e", wall="E4", Brak="A3", Steed="A4", Post="K4")
    game.play(f"gm> /mount actor:Brak mount:Steed\n{CHARGE}\n? Brak at=I4\n? Steed at=I4")


def test_a_wall_is_no_pillar(game):
    field(game, "1e", wall="D3-D5", Brak="A4", Post="H4")
    refused(game, CHARGE, "D4")


def test_no_swerving_round_a_foe(game):
    field(game, "1e", Brak="A4", Post="H4", Stump="D4")
    refused(game, CHARGE, "D4")


def test_through_an_idle_ally(game):
    field(game, "1e", Brak="A4", Post="H4", Pip="D4")
    game.play(f"{CHARGE}\n? Brak at=G4\n? says through an ally")


@pytest.mark.parametrize("busy", ["/condition add target:Pip condition:casting", "/map place creature:Thug at:D5"])
def test_not_through_a_busy_ally(game, busy):
    field(game, "1e", Brak="A4", Post="H4", Pip="D4", Thug=None)
    game.play(f"gm> {busy}")
    refused(game, CHARGE, "D4")


@pytest.mark.parametrize(
    ("ally", "foe", "wall", "provoked"),
    [
        ("D7", "D6", "", True),
        ("D6", "D7", "", True),  # any fighter within two squares brings in the melee
        ("D8", "D7", "", False),
        ("A8", "D6", "", False),  # near, but in no melee
        ("D7", "D6", "A5-H5", False),
        ("H5", "G6", "", False),  # the melee that it joins
    ],
)
def test_passing_a_melee(game, ally, foe, wall, provoked):
    field(game, "1e", wall=wall, Brak="A4", Post="H4", Pip=ally, Thug=foe)
    game.play(CHARGE)
    assert bool(game.button("Hold")) == provoked


def test_a_foe_left_behind_strikes_at_plus_four(game):
    field(game, "1e", Brak="B4", Post="H4", Thug="A4")
    game.play("gm> /charge actor:Brak target:Post dice:20 3 1\ngm> [Attack]\n? Brak at=G4 hp=27")


@pytest.mark.parametrize(
    ("name", "at", "first"), [("Lancer", "H5", True), ("Lancer", "I4", False), ("Thug", "H5", False)]
)
def test_a_longer_weapon_facing_the_end_square_strikes_first(game, name, at, first):
    field(game, "1e", Brak="A4", Post="H4", **{name: at})
    game.play(CHARGE)
    assert bool(game.button("Hold")) == first


@pytest.mark.parametrize(("wall", "shoots"), [("", True), ("A6-P6", False), ("A6-E6, I6-P6", True)])
def test_a_missile_needs_sight_of_some_part_of_the_run(game, wall, shoots):
    field(game, "1e", wall=wall, Brak="A4", Post="H4", Archer="H8")
    game.play(f"gm> /ready kind:missile actor:Archer\n{CHARGE}")
    assert bool(game.button("Hold")) == shoots


def test_a_thrown_charge_stops_beyond_15_ft(game):
    field(game, "1e", Brak="A4", Lancer="K4")
    game.play("gm> /charge actor:Brak target:Lancer thrown:True dice:1\n? failure\n? Brak at=G4")


def test_ending_within_15_ft_lets_the_target_engage(game):
    field(game, "1e", Brak="A4", Thug="K4")
    game.play("""
        gm> /charge actor:Brak target:Thug thrown:True ends_at:15 dice:1
        gm> [Hold]
        ? Brak at=H4
    """)


@pytest.mark.parametrize(("at", "engages"), [("G7", True), ("G8", False)])
def test_any_foe_within_15_ft_of_a_thrower_may_engage(game, at, engages):
    field(game, "1e", Brak="A4", Post="K4", Thug=at)
    game.play(THROW)
    assert bool(game.button("Hold")) == engages
