"""What class features can ask, on both sides of each boundary."""

import pytest

from bot.engine import questions
from bot.model.abilities import Apply, Attack, Feature, Heal, Strike
from bot.model.terms import Amount, Damage, Defence, Power
from bot.rules.common import hit_points
from tests.rules.bench import CLUB
from tests.rules.probes import act, amount, duel, edit, harm, is_true, on, scene_of, zap

KNIFE = Attack("knife", 0, (Damage("1"),), ("light",))


@pytest.mark.parametrize(
    ("predicate", "yes", "no"),
    [
        ("a 20 would do", [{"natural": 5, "margin": -15}], [{"natural": 5, "margin": -16}, {"natural": 5}]),
        ("was rolled", [{"margin": 0}], [{}]),
        ("does damage", [{"attack": CLUB}], [{}, {"attack": Attack("net", 0, ())}]),
        ("attack deals:bludgeoning", [{"attack": CLUB}, {"attack": KNIFE}], [{}]),
        ("attack deals:fire", [], [{"attack": CLUB}]),
        ("school:evocation", [{"name": "Fireball"}], [{"name": "Bless"}, {}]),
        ("cantrip", [{"name": "Light"}], [{"name": "Bless"}, {}]),
        ("levelled spell", [{"tags": ("spell",), "damage": 1}], [{"tags": ("spell",)}, {"damage": 1}]),
        ("mastery:vex", [{"attack": Attack("bow", 0, (), mastery="vex")}], [{"attack": CLUB}, {}]),
        ("still fails", [], [{}]),
        ("off the map", [{}], []),
    ],
)
def test_the_facts_of_a_roll(predicate, yes, no):
    bench = duel()
    assert [is_true(bench, predicate, **facts) for facts in (*yes, *no)] == [True] * len(yes) + [False] * len(no)


@pytest.mark.parametrize(
    ("predicate", "who", "yes", "no"),
    [
        ("target challenge at most:1/2", "Ogre", {"challenge": "1/2"}, {"challenge": ""}),
        ("target can be:prone", "Ogre", {}, {"defences": (Defence("immune", "prone"),)}),
        (
            "two light weapons",
            "Wren",
            {"attacks": (KNIFE, Attack("sai", 0, KNIFE.damage, ("light",)))},
            {"attacks": (KNIFE,)},
        ),
        ("has temporary hit points", "Wren", {"temporary_hp": 1}, {"temporary_hp": 0}),
        ("off the map", "Ogre", {"at": None}, {"at": "B1"}),
    ],
)
def test_a_figure_on_the_sheet(predicate, who, yes, no):
    bench = duel(at="A1 B1")
    assert [is_true(edit(bench, who, **changes), predicate) for changes in (yes, no)] == [True, False]


def test_quantities():
    bench = duel(wren={"scores": {"str": 16, "wis": 6}})
    assert [amount(bench, "attack modifier", **facts) for facts in ({}, {"attack": CLUB})] == [0, 3]
    assert [amount(bench, f"at least 1:{ability}") for ability in ("wis", "str")] == [1, 3]


def test_moving_half_and_fighting_since_the_last_turn():
    bench, moved, fought = duel(at="A1 L9"), [], []
    bench.begin()
    for to in ("D1", "E1"):
        bench.do("move", "Wren", to=to)
        moved.append(is_true(bench, "moved at most half"))
    bench.attack("Wren", "Ogre", "2", force=True)
    for _ in range(2):
        fought.append(is_true(bench, "fought since its last turn"))
        bench.next()
        bench.next()
    assert moved == fought == [True, False]


@pytest.mark.parametrize(("points", "hp"), [(99, 1), (100, 0)])
def test_one_killed_outright_would_not_fall_unconscious(points, hp):
    bench = duel(wren={"features": (on("drops", Heal(Amount("1"), who="user"), when=("would fall unconscious",)),)})
    scene = scene_of(bench)
    hit_points.damage(scene, bench["Wren"], str(points), "", magical=False)
    questions.conclude(scene)
    assert scene[1].hp == hp


@pytest.mark.parametrize(
    ("when", "step", "targets", "holds"),
    [
        ("heals another", Heal(Amount("1")), "Ogre", True),
        ("heals another", Heal(Amount("1")), "Wren", False),
        ("heals another", Heal(Amount("1"), temporary=True), "Ogre", False),
        ("spell attacks", Strike("bite"), "Ogre", True),
        ("spell attacks", harm(1), "Ogre", False),
    ],
)
def test_what_is_known_of_a_spell_as_it_is_cast(when, step, targets, holds):
    gift = Feature("Gift", actions=(act(step),), power=Power(spell=True))
    bench = duel(wren={"features": (gift, on("casts", Apply("glowing", who="user"), when=(when,)))})
    zap(bench, targets=targets)
    assert bench.conditions("Wren") == (["glowing"] if holds else [])
