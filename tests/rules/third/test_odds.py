"""The exact odds of 3.5's manoeuvres between equals, which end where the outcome is known."""

from fractions import Fraction

import pytest

from bot.rules.odds import percent, tell_odds
from tests.rules.bench import CLUB
from tests.rules.probes import play
from tests.rules.third.bouts import KNIFE, bout

EVEN, TOUCH = Fraction(1, 2), Fraction(11, 20)


def odds(bench, order, **options):
    return bench.run(lambda scene: tell_odds(scene, order, {"actor": "Wren", "target": "Ogre"} | options))


def opposed(lead):
    """With a lead in modifiers, which also wins a tie."""
    return Fraction(sum(mine + lead >= theirs for mine in range(1, 21) for theirs in range(1, 21)), 400)


@pytest.mark.parametrize(
    ("order", "traits", "chance"),
    [
        ("trip", (), TOUCH * EVEN),
        ("trip", ("improved trip",), TOUCH * opposed(4)),
        ("grapple", (), TOUCH * EVEN),
        ("bullrush", (), EVEN),
        ("disarm", (), EVEN),
        ("sunder", (), EVEN),
    ],
)
def test_the_odds_of_a_manoeuvre(order, traits, chance):
    bench = bout(*traits, attacks=(CLUB,))
    bench.give("Ogre", "flat-footed")
    assert percent(chance) in odds(bench, order)


@pytest.mark.parametrize("how", ["damage", "pin", "move", "use weapon", "escape"])
def test_the_odds_of_a_deed_in_a_grapple(how):
    bench = bout(attacks=(KNIFE,))
    play(bench, "grapple", "2 19 20 1 1")
    assert percent(EVEN) in odds(bench, "grapple", how=how)


def test_the_odds_of_a_tumble_are_those_of_its_check():
    assert percent(TOUCH) in odds(bout(wren={"bonuses": {"tumble": 15}}, attacks=(CLUB,)), "tumble")
