"""Among many holders of auras, only the distant are passed over."""

import pytest

from bot.model.abilities import Aura, Feature
from bot.model.terms import Aim, Defence
from tests.rules.bench import Bench


def warding(feet, harm):
    ward = Feature("Ward", defences=(Defence("immune", harm),))
    return (Feature("Warding", aura=Aura(Aim("around", size=feet, affects="allies"), ward)),)


def crowd(harm):
    bench = Bench().map(*["." * 40] * 40)
    for row in range(1, 13):
        bench.add(f"Monk {row}", features=warding(10, harm), at=f"AN{row}")
    return bench


@pytest.mark.parametrize(
    ("feet", "size", "at", "hp"),
    [(30, "medium", "G20", 50), (30, "medium", "H20", 40), (30, "gargantuan", "J20", 50), (60, "medium", "M20", 50)],
)
def test_an_aura_reaches_as_far_in_a_crowd(feet, size, at, hp):
    bench = crowd("fire").add("Abbot", features=warding(feet, "fire"), size=size, at="A20").add("Novice", at=at)
    bench.damage("Novice", 10, "fire")
    assert bench.hp("Novice") == [hp]


def test_an_aura_in_a_crowd_wards_off_only_its_own_condition():
    bench = crowd("charmed").add("Novice", at="AL1")
    bench.give("Novice", "charmed"), bench.give("Novice", "poisoned")
    assert bench.conditions("Novice") == ["poisoned"]
