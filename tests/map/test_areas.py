"""Each drawing is a map: `#` a wall, `U` the user, `x` a covered square, and `@` the square aimed at, also covered."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.grid.areas import caught, is_inside, squares_in
from bot.grid.geometry import Board
from bot.model.abilities import Aura, Feature
from bot.model.battlemap import BattleMap, Square, square
from bot.model.creature import Condition
from bot.model.encounter import Trail
from bot.model.terms import Aim
from tests.map.test_properties import EVERYWHERE, random_fight
from tests.ui.test_picture import all_differ, creature, fight, patch, shown

DRAWINGS = {
    "a cone is as wide as it is far": (Aim("cone", size=15), "...x.\nUxx@.\n...x."),
    "a diagonal cone": (Aim("cone", size=15), "U...\n.@x.\n.xxx\n..x."),
    "a wall ends a line": (Aim("line", size=100), "......\nUx@#..\n......"),
    "a line 10 ft wide": (Aim("line", size=15, width=10), ".....\nUx@x.\n.xxx."),
    "a cube from the user's edge": (Aim("cube", size=15), ".xxx.\nU@xx.\n.xxx.\n....."),
    "a cube at a distance": (Aim("cube", range=60, size=10), "U....\n..@x.\n..xx.\n....."),
    "a wall of fire": (Aim("line", range=60, size=15), "U....\n.x@x.\n....."),
    "a sphere": (Aim("sphere", range=60, size=10), "U.x..\n.xxx.\nxx@xx\n.xxx.\n..x.."),
    "a wall shelters": (Aim("sphere", range=60, size=50), "@#.U\nx#..\nxx.."),
    "fire goes round a corner": (Aim("sphere", range=60, size=15, spreads=True), "@#xxU\nx#x..\nxxx.."),
    "but not through a wall": (Aim("sphere", range=60, size=15, spreads=True), "@#..U\nx#...\nx#..."),
    "a large user breathes from its edge": (Aim("line", size=10), "UU...\nUUx@."),
}


def board_of(encounter):
    return Board(encounter, diagonals_alternate=encounter.setup.rules == "3.5")


@pytest.mark.parametrize(("aim", "drawing"), DRAWINGS.values(), ids=DRAWINGS)
def test_what_an_area_covers(aim, drawing):
    rows = drawing.split()

    def marked(marks):
        return [Square(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks]

    user = creature(1, "User", str(marked("U")[0]), size="large" if len(marked("U")) > 1 else "medium")
    battlemap = BattleMap(tuple("".join(mark if mark == "#" else "." for mark in row) for row in rows))
    assert squares_in(board_of(fight(user, map=battlemap)), aim, user, marked("@")[0]) == set(marked("x@"))


def test_around_is_measured_as_reach_and_spares_the_user_and_the_dead():
    user = creature(1, "User", "D4")
    others = [creature(2, "Far", "G4"), creature(3, "Corner", "F6"), creature(4, "Corpse", "D5", "dead")]
    board = board_of(fight(creature(5, "Ogre", "A1", size="large"), user, *others))
    assert [c.name for c in caught(board, Aim("around", size=10), user)] == ["Ogre", "Corner"]
    assert [c.name for c in caught(board, Aim("sphere", range=30, size=5), user, square("D3"))] == ["User"]


@settings(max_examples=60)
@given(st.randoms(use_true_random=True))
def test_the_quick_questions_agree_with_the_whole_area(random):
    encounter = random_fight(random)
    board, user, at = board_of(encounter), random.choice([*encounter]), random.choice(EVERYWHERE)
    for shape in ("around", "sphere", "cone", "line", "cube"):
        aim = Aim(shape, random.choice((0, 30)), random.choice((5, 10, 15, 30)), spreads=random.random() < 0.5)
        assert caught(board, aim, user, at) == [c for c in encounter if is_inside(board, aim, user, at, c)]
    assert board.near(user, 10) == [c for c in encounter if c != user and board.within(10, *board.space(user), c)]


def test_areas_are_drawn_unless_their_holder_is_hidden():
    web = Feature("web", aura=Aura(Aim("cube", range=60, size=10), Feature("webbed")))
    caster = creature(1, "Wren", "A1", Condition("web", effect=web, at="E5"))
    aimed = fight(trail=Trail(area=("E5",)))
    assert all_differ([patch(fight(), "E5"), patch(fight(caster), "E5"), patch(aimed, "E5")])
    assert "Web lies within E5-F6." in shown(fight(caster))[1]
    assert shown(fight(replace(caster, hidden=True))) == shown(fight())
