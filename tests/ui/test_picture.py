from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.model.battlemap import BattleMap, Square, square, width_of
from bot.model.creature import Condition, Creature
from bot.model.encounter import Clock, Encounter, Trail
from bot.model.stats import SIZES
from bot.ui.picture import alt_text, draw, view_of
from bot.ui.picture.ground import Grid
from bot.ui.picture.initials import initials_of

FIELD = BattleMap(("." * 10,) * 8)


def creature(number, name, at, *conditions, **stats):
    held = tuple(Condition(c) if isinstance(c, str) else c for c in conditions)
    return Creature(id=number, name=name, at=at, conditions=held, **{"hp": 20, "max_hp": 20, **stats})


def fight(*creatures, **parts):
    by_id = {c.id: c for c in creatures}
    return Encounter(creatures=by_id, order=tuple(by_id), **{"map": FIELD, **parts})


def shown(encounter):
    return draw(view_of(encounter)), alt_text(view_of(encounter))


def pixels(encounter):
    return Image.open(BytesIO(draw(view_of(encounter)))).convert("RGB")


def patch(encounter, name):
    """The picture of one square."""
    grid = Grid.of(encounter.map)
    x, y = grid.corner(*square(name))
    return pixels(encounter).crop((x, y, x + grid.cell, y + grid.cell))


def all_differ(images):
    return all(ImageChops.difference(one, other).getbbox() for one, other in combinations(images, 2))


def initials(*names):
    return [str(found) for found in initials_of(names)]


def horde():
    goblins = (creature(n + 1, f"Goblin {n + 1}", str(Square(n % 52, n // 52)), hp=n % 20 + 1) for n in range(500))
    return fight(*goblins, map=BattleMap(("." * 52,) * 52), clock=Clock(round=1, creature=500))


BRAK = creature(2, "Brak", "B2", side="party")
GOBLIN = creature(3, "Goblin 3", "E5")


def test_each_terrain_has_its_own_pattern():
    encounter = fight(map=BattleMap((".#~^>v<",)))
    assert all_differ([patch(encounter, f"{column}1").convert("L") for column in "ABCDEFG"])


@pytest.mark.parametrize("size", ["tiny", "medium", "large", "huge", "gargantuan", "colossal"])
def test_a_token_is_as_wide_as_its_creature(size):
    grid, empty = Grid.of(FIELD), pixels(fight())
    drawn = pixels(fight(creature(1, "Ogre", "B2", size=size))).crop((0, 0, *empty.size))
    space = (*grid.corner(1, 1), *grid.corner(1 + width_of(size), 1 + width_of(size)))
    assert ImageChops.difference(drawn, empty).getbbox() == pytest.approx(space, abs=grid.cell * width_of(size) / 12)


def test_sides_differ_in_outline_as_well_as_colour():
    sides = ["party", "foes", "cult", "town", "wild"]
    encounter = fight(*(creature(n, f"Guard {n}", f"A{n}", side=side) for n, side in enumerate(sides, 1)))
    floor = patch(encounter, "C1")
    differences = [ImageChops.difference(patch(encounter, f"A{n}"), floor).convert("L") for n in range(1, 6)]
    shapes = [difference.point(lambda level: 255 * (level > 0)) for difference in differences]
    assert all(ImageChops.difference(a, b).histogram()[255] > 300 for a, b in combinations(shapes, 2))


def test_health_conditions_and_the_turn_each_show_on_the_token():
    states = [fight(replace(GOBLIN, hp=hp)) for hp in (20, 15, 10, 5)]
    states += [fight(replace(GOBLIN, conditions=(Condition(name),))) for name in ("prone", "dying", "dead")]
    states.append(fight(GOBLIN, clock=Clock(round=1, creature=GOBLIN.id)))
    assert all_differ([patch(state, "E5") for state in states])


def test_two_living_creatures_in_one_square_both_show():
    brak = replace(BRAK, at="E5")
    pairs = [(brak, GOBLIN), (replace(brak, name="Ash"), GOBLIN), (brak, replace(GOBLIN, name="Orc"))]
    assert all_differ([patch(fight(*pair), "E5") for pair in pairs])


def test_the_living_stand_on_the_dead_at_full_size():
    corpse = creature(9, "Cleric", "E5", "dead", side="party")
    assert patch(fight(GOBLIN, corpse), "E5").crop((12, 12, 84, 84)) == patch(fight(GOBLIN), "E5").crop(
        (12, 12, 84, 84)
    )


@pytest.mark.parametrize("hold", [{"mount": 1}, {"conditions": (Condition("clinging", source=1),)}])
def test_a_rider_or_climber_is_a_badge_on_its_carrier(hold):
    giant = creature(1, "Giant", "B2", size="huge")
    carrying = fight(giant, replace(BRAK, **hold))
    assert patch(carrying, "B2") != patch(fight(giant), "B2")
    assert patch(carrying, "C3") == patch(fight(giant), "C3")
    assert "Brak (Br) on Giant at B2" in alt_text(view_of(carrying))


def test_the_arrow_follows_the_way_taken():
    moved = fight(GOBLIN, trail=Trail(GOBLIN.id, ("A3", "B3", "C3", "D4", "E5")))
    crossed = [at for at in ("A3", "B3", "C3", "D4", "B5", "G5") if patch(moved, at) != patch(fight(GOBLIN), at)]
    assert crossed == ["A3", "B3", "C3", "D4"]


@pytest.mark.parametrize("trail", [Trail(3, ("A1", "A2")), Trail(3, ("E5",)), Trail(99, ("E4", "E5"))])
def test_no_arrow_points_at_nobody(trail):
    assert shown(fight(GOBLIN, trail=trail)) == shown(fight(GOBLIN))


def test_secret_numbers_change_nothing():
    other = replace(GOBLIN, hp=260, max_hp=900, ac=25, temporary_hp=7, speed=90)
    assert shown(fight(BRAK, replace(GOBLIN, hp=10))) == shown(fight(BRAK, other))


@pytest.mark.parametrize("at", ["H2", "B2", None])
@pytest.mark.parametrize("clock", [Clock(round=2, creature=1), Clock(round=2, sides=("cult",))])
def test_a_hidden_creature_leaves_no_trace(at, clock):
    wolf = creature(4, "Wolf", "G7", side="wild")
    lurker = creature(1, "Brute", at, "prone", side="cult", hidden=True)
    haunted = fight(lurker, BRAK, wolf, clock=clock, trail=Trail(1, ("A1", at or "A2")))
    assert shown(haunted) == shown(fight(BRAK, wolf, clock=Clock(round=2)))


@pytest.mark.parametrize("hold", [{"mount": 1}, {"conditions": (Condition("clinging", source=1),)}])
def test_one_carried_by_a_hidden_creature_is_drawn_alone(hold):
    phantom = creature(1, "Phantom", "B2", size="large", hidden=True)
    assert shown(fight(phantom, replace(BRAK, **hold), trail=Trail(1, ("A1", "B2")))) == shown(fight(BRAK))


def test_a_hidden_rider_leaves_no_badge():
    assert shown(fight(GOBLIN, creature(9, "Imp", "E5", mount=GOBLIN.id, hidden=True))) == shown(fight(GOBLIN))


def test_initiative_order_changes_no_initials():
    encounter = fight(BRAK, creature(5, "Bree", "C2", side="party"))
    assert shown(replace(encounter, order=(5, 2))) == shown(encounter)


def test_initials():
    assert initials("Goblin 3", "Gnoll 3", "Goblin 12", "Goblin") == ["G3", "Gn3", "G12", "G"]
    assert initials("Brak", "Bea", "Bree", "Sir Kay", "The Baron") == ["Br", "Be", "Ba", "SK", "Bo"]
    assert initials("Éowyn", "Иван", "Ωμέγα", "ゴブリン 2", "민수", "龍王", "🐉") == [
        "Eo",
        "Iv",
        "Om",
        "G2",
        "Mn",
        "X",
        "Xa",
    ]


def test_alt_text():
    ogre = creature(4, "龍王", "G2", "prone", size="large", hp=8)
    parts = {"clock": Clock(round=3, creature=2), "trail": Trail(2, ("A1", "B2"))}
    assert alt_text(view_of(fight(ogre, BRAK, map=FIELD.painted(FIELD.area("A8-C8"), "#"), **parts))) == (
        "Battle map, 10 by 8 squares. Round 3: Brak to act. Brak moved from A1 to B2. Party: Brak (Br) at B2, unhurt. "
        "Foes: 龍王 (X) at G2, 2 squares wide, bloodied, prone. Terrain in squares: 3 wall."
    )


def test_the_largest_fight_stays_small_and_says_who_is_left_out():
    picture, text = shown(horde())
    assert len(picture) < 400_000
    assert len(text) <= 1024
    assert "Goblin 500 (G500) at AF10" in text
    assert f"{500 - text.count(') at ')} more not listed" in text


def test_threads_draw_the_same_pictures():
    fights = [fight(BRAK, creature(3, f"Imp {n}", "C3"), map=BattleMap(("..~#" * n,) * 4)) for n in range(1, 13)] * 2
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda encounter: draw(view_of(encounter)), fights))
    assert together == [draw(view_of(encounter)) for encounter in fights]


@st.composite
def fights(draw_from):
    width, height = draw_from(st.integers(1, 52)), draw_from(st.integers(1, 52))
    squares = st.builds(Square, st.integers(0, width - 1), st.integers(0, height - 1)).map(str)
    texts = st.text(min_size=1, max_size=60)
    creatures = []
    for number, name in enumerate(draw_from(st.lists(texts, min_size=1, max_size=12, unique=True)), 1):
        mount = draw_from(st.integers(0, number - 1))
        at = creatures[mount - 1].at if mount else draw_from(squares)
        conditions = draw_from(st.lists(st.sampled_from(["dead", "dying"]) | texts, max_size=3))
        stats = {"size": st.sampled_from(SIZES), "side": texts, "hidden": st.booleans(), "hp": st.integers(1, 20)}
        creatures.append(
            creature(number, name, at, *conditions, mount=mount, **draw_from(st.fixed_dictionaries(stats)))
        )
    trail = Trail(1, (*draw_from(st.lists(squares, max_size=4)), creatures[0].at))
    return fight(*creatures, map=BattleMap(("." * width,) * height), trail=trail, clock=Clock(round=1, creature=1))


@settings(max_examples=40, deadline=None)
@given(fights())
def test_any_fight_can_be_drawn_and_described(encounter):
    assert pixels(encounter).width == Grid.of(encounter.map).size[0]
    assert 0 < len(alt_text(view_of(encounter))) <= 1024
    found = initials(*(c.name for c in encounter))
    assert len({letters.lower() for letters in found}) == len(found)
    assert all(letters.isascii() and letters.isalnum() for letters in found)
