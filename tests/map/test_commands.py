import pytest

from tests.map.field import field, refused


@pytest.mark.parametrize("command", ["show", "clear", "paint area:A1 terrain:wall", "place creature:Post at:A1"])
def test_without_a_map_the_refusal_says_how_to_make_one(game, command):
    game.play("gm> /encounter add name:Post hp:5")
    refused(game, f"gm> /map {command}", "/map new")


@pytest.mark.parametrize(
    "command", ["new width:3 height:3", "clear", "paint area:C1 terrain:wall", "place creature:Brak at:C1"]
)
def test_only_a_gm_draws(game, command):
    field(game, Brak="A1")
    refused(game, f"ana> /map {command}", "Only a GM")


def test_anyone_can_look(game):
    field(game, Brak="A1")
    game.play("cy> /map show\n? accepted")


@pytest.mark.parametrize("area", ["B1-C2", "c2-b1", "B2 - C1", "B1:C2", "b1 TO c2", "B1..C2", "B1-B2, C1; C2,"])
def test_ways_to_type_an_area(game, area):
    field(game, size=(4, 3), wall=area)
    assert game.fight.map.rows == (".##.", ".##.", "....")


def test_every_terrain(game):
    field(game, size=(5, 1), wall="A1-B1", difficult="C1")
    game.play("""
        gm> /map paint area:B1 terrain:clear
        gm> /map paint area:D1 terrain:stairs
        gm> /map paint area:E1 terrain:stairs rising:west
    """)
    assert game.fight.map.rows == ("#.~^<",)


@pytest.mark.parametrize(
    ("area", "saying"),
    [("Q1", "A1 to P8"), ("A1-A9", "off the map"), ("A0", "not a square"), ("4C", "not a square"), (",", "such as C4")],
)
def test_a_bad_area_paints_nothing(game, area, saying):
    field(game)
    refused(game, f"gm> /map paint area:{area} terrain:wall", saying)
    assert set("".join(game.fight.map.rows)) == {"."}


def test_nobody_is_walled_in(game):
    field(game, Boulder="C3")
    refused(game, "gm> /map paint area:D4-H4 terrain:wall", "is at D4")


def test_the_largest_map_runs_to_az52(game):
    field(game, size=(52, 52), Post="AZ52", Hill="Z1")
    assert (game.fight.map.width, game.fight.map.height) == (52, 52)


@pytest.mark.parametrize(
    ("at", "saying"), [("D2", "E3 is a wall"), ("P1", "edge"), ("A1", "is at B2"), ("Z9", "off the map")]
)
def test_a_large_creature_needs_room_for_all_of_it(game, at, saying):
    field(game, wall="E3", Brak="B2", Boulder=None)
    refused(game, f"gm> /map place creature:Boulder at:{at}", saying)


def test_a_creature_may_overlap_where_it_stood(game):
    field(game, Boulder="C3")
    game.play("gm> /map place creature:Boulder at:D4\n? Boulder at=D4")


def test_a_side_fills_an_area_largest_first(game):
    field(game, wall="C1", Brak="C2", Post=None, Boulder=None, Stump=None)
    refused(game, "gm> /map place creature:foes at:A1-C2", "no room left")
    game.play("""
        gm> /map place creature:foes at:A1-D2
        ? Boulder at=A1
        ? Post at=D1
        ? Stump at=D2
    """)


def test_the_dead_take_up_no_room_until_revived(game):
    field(game, Brak="A1", Post="C3")
    game.play("""
        gm> /damage target:Post amount:50
        gm> /map place creature:Brak at:C3
        ? Brak at=C3
        gm> /encounter edit creature:Post hp:5
        ? Post at=C2 -dead
    """)


def test_growing_finds_room_on_its_own_side_of_a_wall(game):
    field(game, size=(8, 4), wall="D1-D4, A1-C2", Post="C4")
    game.play("gm> /encounter edit creature:Post size:large\n? Post at=B3")
    game.play("gm> /encounter edit creature:Post size:huge\n? Post at=None")


def test_placing_the_hidden_is_private(game):
    field(game, Brak="A1", Lurker="C3", Post=None)
    game.play("gm> /map place creature:foes at:E1-F2\nana> /map show\n? never Lurker")


@pytest.mark.parametrize("command", ["clear", "new width:4 height:4"])
def test_a_map_goes_with_everyones_square_and_undo_brings_both_back(game, command):
    field(game, wall="B2", Brak="H4")
    before = game.fight.map
    game.play(f"gm> /map {command}\n? Brak at=None\ngm> /undo\n? Brak at=H4")
    assert game.fight.map == before
