"""Zones that stop sight, blows, movement and magic."""

import pytest

from bot.engine import barriers
from bot.model.abilities import Apply, Aura, Feature
from bot.model.terms import Aim, Modifier, Power
from tests.rules.probes import act, duel, edit, harm, is_true, refusal, scene_of, zap

BALL = Aim("sphere", 120, 5)


def zone(*selectors, at="A5 I5", where="E5", traits=(), hidden=False, targets=""):
    """Mage keeps up a zone, from a corner of the map."""
    modifiers = (Modifier(selectors, fails=True),) if selectors else ()
    field = Apply(
        "field", Feature("Field", aura=Aura(BALL, Feature("Field", "", modifiers, traits=traits))), who="user"
    )
    bench = duel(at=at, wren={"actions": (act(harm(1)),), "speed": 60})
    bench.add("Mage", at=at and "L12", actions=(act(field, aim=BALL),))
    bench.use("Mage", "Zap", **({"at": where} if at else {"targets": targets}))
    return edit(bench, "Mage", hidden=hidden)


@pytest.mark.parametrize(
    ("at", "sees", "reaches"),
    [
        ("A5 I5", False, False),
        ("A1 I1", True, True),
        ("E5 I5", False, False),
        ("A5 E5", False, False),
        ("E4 E5", False, True),
    ],
)
@pytest.mark.parametrize("hidden", [False, True])
def test_a_zone_between_two_creatures(at, sees, reaches, hidden):
    bench = zone(barriers.SEEING, barriers.REACHING, at=at, hidden=hidden)
    found = barriers.stopped_by(scene_of(bench), barriers.REACHING, bench["Wren"], bench["Ogre"])
    assert (is_true(bench, "can see"), found) == (sees, "" if reaches else "Field")
    assert is_true(bench, "can see", "Wren", "Wren")
    if not reaches:
        with refusal("Field is between"):
            zap(bench)


@pytest.mark.parametrize(
    ("inside", "sees", "reaches"), [("Ogre", False, False), ("Wren, Ogre", False, True), ("Mage", True, True)]
)
def test_off_a_map_it_holds_those_named(inside, sees, reaches):
    bench = zone(barriers.SEEING, barriers.REACHING, at=None, targets=inside)
    found = barriers.stopped_by(scene_of(bench), barriers.REACHING, bench["Wren"], bench["Ogre"])
    assert (is_true(bench, "can see"), not found) == (sees, reaches)


def test_a_hidden_creatures_own_aura_stops_nobody():
    gloom = Feature(
        "Gloom",
        aura=Aura(Aim("around", size=10), Feature("Gloom", modifiers=(Modifier((barriers.SEEING,), fails=True),))),
    )
    bench = duel(at="A5 I5").add("Shade", at="E5", features=(gloom,))
    assert [is_true(edit(bench, "Shade", hidden=hidden), "can see") for hidden in (False, True)] == [False, True]


@pytest.mark.parametrize(
    ("selector", "start", "to", "may"),
    [
        (barriers.ENTERING, "A5", "E5", False),
        (barriers.ENTERING, "E5", "A5", True),
        (barriers.LEAVING, "A5", "E5", True),
        (barriers.LEAVING, "E5", "E4", True),
        *((barriers.LEAVING, "E5", to, False) for to in ("A5", "H5", "E1", "E9")),
    ],
)
def test_a_zone_that_cannot_be_entered_or_left(selector, start, to, may):
    bench = zone(selector, at=f"{start} L1")
    if may:
        assert f"arrives at {to}" in bench.do("move", "Wren", to=to)
    else:
        with refusal("Field "):
            bench.do("move", "Wren", to=to)


@pytest.mark.parametrize(("at", "is_spell", "can_act"), [("E5", True, True), ("E5", False, False), ("A5", True, False)])
def test_antimagic_holds_off_spells_and_what_they_brought(at, is_spell, can_act):
    bench = zone(at=f"{at} L1", traits=("spellproof",))
    hold = Apply("held", Feature("held", power=Power(spell=is_spell)), also=(Apply("paralyzed"),))
    edit(bench, "Ogre", actions=(act(hold),)).use("Ogre", "Zap", targets="Wren")
    assert (is_true(bench, "can act"), bench.conditions("Wren")) == (can_act, ["held", "paralyzed"])
