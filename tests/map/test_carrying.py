"""Riders and climbers."""

import pytest

from tests.map.field import begin_turns, field, refused

MOUNT = "gm> /mount actor:Brak mount:Steed"
CLIMB = "gm> /climb on actor:Brak target:Hill dice:20 1"


def test_mounting_and_climbing_need_reach(game):
    field(game, Brak="A1", Steed="C1", Hill="C4")
    refused(game, MOUNT, "out of reach")
    refused(game, CLIMB, "out of reach")


@pytest.mark.parametrize(
    "line", ["/move actor:Brak to:N4", "/move actor:Steed to:N4", "/map place creature:Brak at:N4"]
)
def test_rider_and_mount_go_together_at_its_speed(game, line):
    field(game, Brak="A4", Steed="B4")
    game.play(f"{MOUNT}\n? Brak at=B4\ngm> {line}\n? Brak at=N4\n? Steed at=N4")


def test_they_share_one_allowance(game):
    field(game, Brak="A4", Steed="B4")
    game.play(MOUNT)
    begin_turns(game)
    game.play("gm> /move actor:Brak to:L4")
    refused(game, "gm> /move actor:Steed to:O4", "only 10 ft")


def test_a_rider_needs_the_mounts_room(game):
    field(game, wall="E1-E3, E5-E8", Brak="A4", Steed="B4")
    game.play(MOUNT)
    refused(game, "gm> /move actor:Brak to:D2", "a wall")
    game.play("gm> /move actor:Brak to:G4\n? says 35 ft\n? Steed at=G4")


@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
def test_a_rider_charges_and_reaches_from_the_mounts_space(game, rules):
    field(game, rules, size=(26, 8), Brak="A4", Steed="B4", Post="X5")
    game.play(f"{MOUNT}\ngm> /charge actor:Brak target:Post dice:1 1\n? Brak at=V4\n? Steed at=V4")


def test_a_mounted_35_overrun(game):
    field(game, "3.5", Brak="A4", Steed="B4", Post="F4")
    game.play(f"{MOUNT}\ngm> /overrun actor:Brak target:Post dice:20 1\ngm> [Block]\n? Brak at=G4\n? Steed at=G4")


def test_a_mount_off_the_map_comes_to_its_rider(game):
    field(game, Brak="C4", Steed=None)
    game.play(f"{MOUNT}\n? Brak at=C4\n? Steed at=C4")


def test_a_rider_off_the_map_joins_its_mount(game):
    field(game, Brak=None, Steed="C4")
    game.play(f"{MOUNT}\n? Brak at=C4")


def test_nobody_dismounts_through_a_wall(game):
    field(game, wall="A2-H2, B3-B8", Brak="E3", Steed="C3")
    game.play(f"{MOUNT}\ngm> /dismount actor:Brak\n? Brak at=E3\n? Steed at=C3")


def test_a_dead_mount_leaves_its_rider_standing_there(game):
    field(game, Brak="A4", Steed="B4")
    game.play(f"{MOUNT}\ngm> /damage target:Steed amount:99\nana> /move actor:Brak to:B1\n? Steed at=B4\n? Brak at=B1")


def test_a_climber_is_carried_and_stays_in_reach(game):
    field(game, Brak="B4", Hill="C3")
    game.play(f"""
        {CLIMB}
        ? Brak at=C3
        gm> /move actor:Hill to:H3
        ? Brak at=H3
        ana> /attack target:Hill
        ? accepted
    """)
    refused(game, "ana> /move to:A1", "/climb off")


@pytest.mark.parametrize(
    "script",
    [
        "ana> /climb off",
        "gm> /climb dislodge actor:Hill target:Brak skill:athletics dice:20 1",
        "gm> /encounter remove creature:Hill",
    ],
)
def test_a_climber_lands_beside_the_foe(game, script):
    field(game, wall="A2-H2", Brak="B4", Hill="C3")
    game.play(f"{CLIMB}\n{script}\n? Brak at=B3 -clinging")


def test_shoving_a_climber_cannot_move_the_giant(game):
    field(game, Brak="B4", Hill="C3", Thug="B3")
    game.play(CLIMB)
    refused(game, "gm> /shove actor:Thug target:Brak how:away", "cannot go")
