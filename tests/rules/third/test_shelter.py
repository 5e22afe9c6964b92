"""Cover and flanking on a 3.5 map, for large creatures and against areas."""

import pytest

from bot.model.abilities import Save
from bot.model.terms import Aim
from bot.rules.third import position
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import act, edit, scene_of, zap
from tests.rules.third.bouts import BOW, bout


def drawn(*rows, large="", **wren):
    """W is Wren, O the ogre, P a friend of Wren's and I a friend of the ogre's."""
    bench = Bench("3.5").map(*("".join(mark if mark == "#" else "." for mark in row) for row in rows))
    names = {"W": "Wren", "O": "Ogre", "P": "Pal", "I": "Imp"}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in names:
                stats = {"size": "large" if mark in large else "medium"} | (wren if mark == "W" else {})
                bench.add(names[mark], player=mark in "WP", at=f"{'ABCDEFGH'[x]}{y + 1}", **stats)
    return bench


def is_covered(bench, ranged=True):
    return position.has_cover(scene_of(bench), bench["Wren"], bench["Ogre"], ranged=ranged)


@pytest.mark.parametrize(
    ("rows", "large", "covered"),
    [
        (["......", "W.#.O.", "......"], "", True),
        (["......", "W.#.O.", "......"], "O", True),
        (["W.....", "..#.O.", "......"], "W", True),
        (["......", "....O.", "W.#..."], "O", True),
        (["....O.", "W.....", "..#..."], "O", False),
        (["....O.", "W.#...", "......"], "O", True),
        (["W.#...", "....O.", "......"], "W", False),
        (["......", ".O....", "......", ".#....", ".W...."], "", True),
        (["......", ".O....", "......", "..#...", ".W...."], "", False),
        (["..O...", "......", "..#...", "......", "...W.."], "O", False),
        (["..O...", "......", "...#..", "......", "...W.."], "O", True),
        (["......", "..W...", "...#..", "....O."], "", True),
        (["......", "..W#..", "......", "....O."], "", False),
        (["......", "..W#..", "..#...", "....O."], "", True),
    ],
)
def test_cover_is_judged_between_the_nearest_squares(rows, large, covered):
    assert is_covered(drawn(*rows, large=large)) == covered


@pytest.mark.parametrize(("rows", "covered"), [(["...", "W#.", ".O."], True), (["...", "WI.", ".O."], False)])
def test_only_a_wall_gives_cover_round_a_corner(rows, covered):
    assert is_covered(drawn(*rows), ranged=False) == covered


@pytest.mark.parametrize(
    ("rows", "large", "flanks"),
    [
        (["WOP"], "", True),
        (["WOI"], "", False),
        (["W..", ".O.", "..P"], "", True),
        (["W..", ".OP"], "", False),
        (["WO..", "...P"], "O", True),
        (["W...", ".O..", "....", "..P."], "O", False),
        ([".W..", ".O..", "....", "..P."], "O", True),
    ],
)
def test_flanking_takes_a_friend_on_the_opposite_side(rows, large, flanks):
    bench = drawn(*rows, large=large)
    assert bool(position.flanked_with(scene_of(bench), bench["Wren"], bench["Ogre"])) == flanks


@pytest.mark.parametrize("absent", ["Wren", "Ogre"])
@pytest.mark.parametrize("weapon", ["club", "bow"])
def test_the_map_gives_nothing_if_either_is_off_it(absent, weapon):
    bench = bout(at="A1 B1", wren={"attacks": (CLUB, BOW)}).add("Pal", player=True, at="C1")
    card = edit(bench, absent, at=None).attack("Wren", "Ogre", "2", attack=weapon)
    assert f"+0 {weapon} = 2 → Miss" in card


@pytest.mark.parametrize(
    ("aim", "at", "is_sheltered"),
    [
        (Aim("sphere", range=60, size=20), "A1", True),
        (Aim("sphere", range=60, size=20), "E3", False),
        (Aim("sphere", range=60, size=20), "B1", True),
        (Aim("sphere", range=60, size=20), None, False),
        (Aim("sphere", range=60, size=20, spreads=True), "A1", False),
        (Aim("cone", range=60, size=60), "E3", True),
        (Aim("line", size=60), "E3", True),
        (Aim("around", size=60), None, True),
    ],
)
def test_a_wall_gives_two_on_reflex_against_an_area_that_starts_beyond_it(aim, at, is_sheltered):
    bench = drawn("W.#..", "....O", ".....", actions=(act(Save("reflex", 10), aim=aim),))
    assert ("+2 cover" in zap(bench, "5", force=True, **{"at": at} if at else {})) == is_sheltered
