"""The planner promises only moves that /move would make."""

from hypothesis import given, settings

from bot.engine.scene import Scene
from bot.model.battlemap import square
from bot.rules import RULESETS
from bot.rules.common.moving.planning import Approach, Planner
from tests.map.field import field
from tests.map.test_properties import EVERYWHERE, RANDOMS, Order, obey, random_fight


def planner(fight, mover, **options):
    return Planner(Scene(fight, RULESETS[fight.setup.rules]), mover, **options)


@settings(max_examples=10)
@given(RANDOMS)
def test_reachable_squares_are_those_that_a_move_accepts(random):
    fight = random_fight(random)
    mover = random.choice([*fight])
    accepted = {at for at in EVERYWHERE if obey(fight, Order("move", mover.name, "", at, force=False, faces="1"))}
    assert {*planner(fight, mover).reachable()} == accepted | {square(mover.at)}


def test_an_approach_goes_as_far_as_the_speed_allows(game):
    field(game, wall="A2-P2", Brak="A1", Pip="G1", Post="L1")
    brak, post = game["Brak"], game["Post"]
    assert planner(game.fight, brak).approach(post, 5) == Approach(square("F1"), arrives=False)
    assert planner(game.fight, brak, dash=True).approach(post, 5) == Approach(square("K1"), arrives=True)
    assert planner(game.fight, brak).approach(post, 60) == Approach(square("A1"), arrives=True)


def test_there_is_no_approach_through_a_wall(game):
    field(game, wall="D1-D8", Brak="A1", Post="H1")
    assert planner(game.fight, game["Brak"]).approach(game["Post"], 60) is None


def test_a_retreat_ends_as_far_from_foes_as_it_can(game):
    field(game, size=(16, 1), Brak="D1", Post="A1", Stump="O1")
    assert planner(game.fight, game["Brak"]).retreat() == square("H1")
