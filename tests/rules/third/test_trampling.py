"""How far a 3.5 monster's trample runs, and whom it crushes where."""

import pytest

from bot.model.abilities import Call, Save
from bot.model.creature import Condition
from bot.model.terms import Aim, Damage
from tests.rules.probes import act, edit, is_true, settle, zap
from tests.rules.third.bouts import CLAW, bout, in_turns

MANY = Aim(range=120, count=9)


def trampler(at, *damage, wren=None, **ogre):
    """Wren is Large, has a speed of 15, and tramples for 8. Each save of 1 fails."""
    crush = Call("trample over", do=(Save("reflex", 10, damage=damage or (Damage("8"),), half=True),))
    return bout(at=at, wren={"size": "large", "speed": 15, "actions": (act(crush, aim=MANY),)} | (wren or {}), **ogre)


@pytest.mark.parametrize(("at", "ends", "hp"), [("F1", "G1", 42), ("H1", "F1", 42), ("I1", "G1", 50)])
def test_a_trample_runs_twice_its_speed(at, ends, hp):
    bench = trampler(f"A1 {at}")
    card = zap(bench, "1" if hp < 50 else "")
    assert (bench["Wren"].at, bench.hp("Ogre"), "cannot get as far as Ogre" in card) == (ends, [hp], hp == 50)


def test_the_way_to_one_victim_is_taken_from_the_way_to_the_next():
    bench = trampler("A1 E1").add("Imp", at="F6", attacks=())
    assert "cannot get as far as Imp" in zap(bench, "1", targets="Ogre, Imp")
    assert bench.hp("Ogre", "Imp") == [42, 50]


def test_a_victim_named_second_but_met_first_is_trampled_once():
    bench = trampler("A1 F1").add("Imp", at="D2", attacks=())
    card = zap(bench, "1 1", targets="Ogre, Imp")
    assert (bench.hp("Ogre", "Imp"), bench["Wren"].at, "cannot get" in card) == ([42, 42], "G1", False)


def test_a_foe_of_its_own_size_bars_the_way():
    bench = trampler("A1 G1").add("Imp", at="D1", size="large", attacks=())
    zap(bench)
    assert (bench["Wren"].at, bench.hp("Ogre", "Imp")) == ("B1", [50, 50])


def test_a_wall_bars_the_way():
    bench = trampler(None).map("....#...", "....#...")
    zap(edit(edit(bench, "Wren", at="A1"), "Ogre", at="G1"), force=True)
    assert (bench["Wren"].at, bench.hp("Ogre")) == ("C1", [50])


@pytest.mark.parametrize(("at", "waits_at"), [("C1", "A1"), ("D1", "B1"), ("F1", "D1")])
def test_a_victim_chooses_just_before_the_trampler_is_on_it(at, waits_at):
    bench = settle(trampler(f"A1 {at}", attacks=(CLAW,)), prompts="all")
    zap(bench, "1")
    assert (bench["Wren"].at, bench.asked) == (waits_at, ["Attack", "Hold"])


def test_a_large_victim_chooses_before_any_of_it_is_covered():
    bench = settle(trampler("A1 F1", wren={"size": "huge", "speed": 30}, size="large", attacks=(CLAW,)), prompts="all")
    zap(bench, "1")
    assert bench["Wren"].at == "C1"
    bench.answer("Hold")
    assert (bench["Wren"].at, bench.hp("Ogre")) == ("H1", [42])


@pytest.mark.parametrize(("at", "strikes"), [("G3", True), ("H3", False)])
def test_a_bystander_strikes_only_if_the_trampler_leaves_a_square_beside_it(at, strikes):
    bench = trampler("A1 E1").add("Imp", at=at, attacks=(CLAW,))
    assert ("Imp: d20" in zap(bench, "1 1" if strikes else "1")) == strikes


def test_the_damage_is_shown_once_and_is_at_least_one():
    bench = trampler(None, Damage("1d4-3"), Damage("2", "fire"))
    card = zap(bench, "1 1")
    assert (card.count("Zap damage: 1d4"), bench.hp("Ogre")) == (1, [47])
    assert "Zap damage" not in zap(trampler(None), "1")


def test_a_trample_takes_the_whole_move():
    bench = in_turns(trampler(None))
    assert is_true(bench, "has its whole move")
    zap(bench, "1")
    assert not is_true(bench, "has its whole move")


def test_a_five_foot_step_leaves_no_trample():
    bench = in_turns(trampler("A1 H1"))
    bench.do("move", "Wren", to="B1")
    assert not is_true(bench, "has its whole move")


def test_a_victim_off_the_map_is_trampled_where_the_table_says():
    bench = edit(trampler("A1 E1"), "Ogre", at=None)
    zap(bench, "1")
    assert (bench["Wren"].at, bench.hp("Ogre")) == ("A1", [42])


@pytest.mark.parametrize(("at", "ends"), [("E2", "F1"), ("A5", "A6"), ("E5", "F6")])
def test_a_trampler_goes_straight_to_the_nearest_place_that_covers_its_victim(at, ends):
    bench = trampler(f"A1 {at}", wren={"speed": 30})
    zap(bench, "1")
    assert (bench["Wren"].at, bench.hp("Ogre")) == (ends, [42])


def test_a_victim_that_dies_before_it_is_reached_is_not_crushed():
    bench = settle(
        trampler("A1 D1", wren={"speed": 30}, attacks=(CLAW,)).add("Imp", at="H1", attacks=()), prompts="all"
    )
    zap(bench, "1", targets="Ogre, Imp")
    edit(bench, "Imp", conditions=(Condition("dead"),)).answer("Hold")
    assert bench.hp("Ogre", "Imp") == [42, 50]
