"""What dropping to 0 hit points, or losing one's footing or senses, brings with it in 5e."""

import pytest

from bot.model.abilities import Apply, Feature
from bot.model.terms import SELF, Defence, Lasting
from tests.rules.fifth.duels import begun, bout
from tests.rules.probes import act, classed, edit, harm, refusal, zap


def test_one_hit_point_is_not_dying():
    bench = bout()
    bench.damage("Wren", 49)
    with refusal("is not dying"):
        bench.do("save", "Wren", ability="death")
    bench.damage("Wren", 1)
    assert (bench.conditions("Wren"), bench["Wren"].death_saves) == (["prone", "unconscious"], (0, 0))


def test_a_wound_at_one_hit_point_does_not_wake_a_sleeper_on_healing():
    bench = edit(bout(), "Wren", hp=1)
    bench.give("Wren", "unconscious")
    bench.run(lambda scene: scene.rules.set_hit_points(scene, bench["Wren"], 9))
    assert bench["Wren"].has("unconscious")


def test_even_one_that_nothing_knocks_out_falls_at_0():
    bench = bout({"defences": (Defence("immune", "unconscious"),)})
    bench.damage("Wren", 50)
    assert bench["Wren"].has("unconscious")


def test_the_card_says_why_one_dies_outright_and_the_marks_are_wiped():
    bench = bout()
    bench.damage("Wren", 50)
    assert "Damage at 0 fails a death save. Wren has 0 of 3 successes" in bench.damage("Wren", 1)
    assert "dies outright" in bench.damage("Wren", 50)
    assert (bench.hp("Wren"), bench["Wren"].death_saves) == ([0], (0, 0))


def test_a_critical_hit_at_0_is_said_to_fail_two():
    bench = bout()
    bench.damage("Wren", 50)
    assert "A critical hit at 0 hit points fails two death saves" in bench.attack("Ogre", "Wren", "15 15")


def test_exhaustion_never_halves_a_maximum_to_nothing():
    bench = bout({"max_hp": 1})
    for _ in range(4):
        bench.give("Wren", "exhaustion")
    assert bench.hp("Wren") == [1]


@pytest.mark.parametrize(("condition", "ends"), [("grappled", True), ("poisoned", False)])
def test_dodging_ends_when_its_speed_drops_to_0(condition, ends):
    bench = bout()
    bench.use("Wren", "dodge")
    assert ("no longer dodging" in bench.give("Wren", condition), bool(bench["Wren"].has("dodging"))) == (
        ends,
        not ends,
    )
    assert "no longer dodging" not in bench.give("Ogre", condition)


@pytest.mark.parametrize(
    ("condition", "ends", "is_told"), [("unconscious", True, True), ("dead", True, False), ("stunned", False, False)]
)
def test_what_lasts_only_while_it_is_awake(condition, ends, is_told):
    trance = Apply("humming", Feature("humming", traits=("ends if unconscious",)))
    bench = bout({"actions": (act(trance, aim=SELF),)})
    zap(bench, targets="")
    assert ("no longer humming" in bench.give("Wren", condition), not bench["Wren"].has("humming")) == (is_told, ends)


@pytest.mark.parametrize(("damage", "dc"), [(4, 10), (21, 10), (22, 11), (61, 30), (70, 30)])
def test_in_2024_the_dc_to_keep_concentrating_is_half_the_damage_from_10_to_30(damage, dc):
    bench = bout({"max_hp": 99, "actions": (act(harm(1), concentration=Lasting(9)),)}, rules="5e-2024")
    zap(bench)
    assert f"DC {dc}" in bench.damage("Wren", damage, dice="1")


@pytest.mark.parametrize(("hp", "damage", "left"), [(50, 49, 1), (5, 5, 1), (5, 54, 1), (5, 55, 0)])
def test_a_half_orc_stays_up_unless_it_is_killed_outright(hp, damage, left):
    bench = edit(bout({"traits": ("half-orc",)}), "Wren", hp=hp)
    bench.damage("Wren", damage)
    assert (bench.hp("Wren"), bool(bench["Wren"].spent)) == ([left], hp == 5 and left == 1)


@pytest.mark.parametrize(
    ("attacks", "is_hurt", "rages_on"), [(True, False, True), (False, True, True), (False, False, False)]
)
def test_a_rage_goes_on_after_an_attack_or_a_wound(attacks, is_hurt, rages_on):
    bench = begun(bout(classed("barbarian 1")))
    bench.attack("Wren", "Ogre", "2"), bench.use("Wren", "rage"), bench.next()
    if is_hurt:
        bench.damage("Wren", 2)
    bench.next()
    if attacks:
        bench.attack("Wren", "Ogre", "2")
    bench.next()
    assert bool(bench["Wren"].has("rage")) == rages_on
