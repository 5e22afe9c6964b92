"""Force sets a rule aside, but never puts anyone in a wall or on another's square."""

import pytest

from tests.map.field import field, refused

CHARGE = "/charge target:Post dice:1 1"
TUMBLE = "/tumble target:Post dice:20 1"


@pytest.mark.parametrize(
    ("scenery", "command", "end"),
    [
        ({}, "/move to:P4", "P4"),
        ({"wall": "C1-C8"}, "/move to:E4", "E4"),
        ({"Post": "B4"}, CHARGE, "A4"),
        ({"Post": "P4"}, CHARGE, "O4"),
        ({"Post": "H4", "wall": "D1-D8"}, CHARGE, "G4"),
        ({"Post": "H4", "wall": "G1-G8"}, CHARGE, "F4"),
        ({"Post": "H4", "difficult": "D1-D8"}, CHARGE, "G4"),
        ({"Post": "J4", "Hill": "G3"}, CHARGE, "F4"),
        ({"Post": "K4"}, TUMBLE, "L4"),
        ({"Post": "D4", "wall": "B4"}, TUMBLE, "E4"),
        ({"Post": "D4", "wall": "A3-E3, E4, A5-E5"}, TUMBLE, "C4"),
        ({"Post": "A1", "wall": "B1"}, TUMBLE, "A2"),
        ({"Post": "H4"}, "/attack target:Post", "A4"),
        ({"Hill": "H4"}, "/climb on target:Hill dice:20 1", "H4"),
        ({"Steed": "H4"}, "/mount mount:Steed", "H4"),
    ],
)
def test_a_forced_command_goes_ahead_and_says_so(game, scenery, command, end):
    field(game, Brak="A4", **scenery)
    refused(game, f"gm> {command} actor:Brak", "force:True")
    game.play(f"gm> {command} actor:Brak force:True\n? says Forced by the GM\n? Brak at={end}")


@pytest.mark.parametrize(("to", "saying"), [("C4", "a wall"), ("B4", "Post"), ("Z4", "off the map")])
def test_force_makes_no_room(game, to, saying):
    field(game, wall="C4", Brak="A4", Post="B4")
    refused(game, f"gm> /move actor:Brak to:{to} force:True", saying)


def test_a_forced_shove_into_a_wall_moves_nobody(game):
    field(game, wall="C4", Brak="A4", Post="B4")
    game.play("gm> /shove actor:Brak target:Post how:away force:True dice:20 1\ngm> [Athletics]\n? Post at=B4")


def test_the_turned_can_be_forced_closer(game):
    field(game, Brak="A4", Post="H4")
    game.play("""
        gm> /condition add target:Post condition:turned
        gm> /move actor:Post to:C4 force:True
        ? says Forced by the GM
        ? Post at=C4
    """)


def test_a_climber_forced_to_move_lets_go(game):
    field(game, Brak="B4", Hill="C3")
    game.play("""
        gm> /climb on actor:Brak target:Hill dice:20 1
        gm> /move actor:Brak to:A1 force:True
        ? Brak at=A1 -clinging
        ? Hill at=C3
    """)
