"""Where a 1e charger may run, and who gets a blow at it on the way."""

import pytest
from msgspec.structs import replace

from bot.model.stats import RoutineEntry
from tests.rules.first.brawls import BITE, BOW, CLAW, DAGGER, SPEAR, SWORD, begun, brawl
from tests.rules.probes import edit, refusal

ARMED = {"attacks": (SWORD,)}


def charge(bench, dice="", **options):
    return bench.do("charge", "Wren", dice, target="Ogre", **options)


def corridor():
    bench = brawl(ARMED).map("##.#####", "........", "########")
    return edit(edit(bench, "Wren", at="A2"), "Ogre", at="H2").add("Pal", player=True, at="C2")


def test_nobody_moves_and_then_charges():
    bench = begun(brawl(ARMED, at="A1 H1"))
    bench.do("move", "Wren", to="B1")
    with refusal("moved"):
        charge(bench)


@pytest.mark.parametrize(
    ("who", "condition", "saying"), [("Wren", "charmed", "charmed"), ("Ogre", "invisible", "must sense its target")]
)
def test_a_charge_takes_a_foe_that_it_may_attack_and_can_see(who, condition, saying):
    bench = brawl(ARMED, at="A1 H1")
    bench.give(who, condition, source="Ogre")
    with refusal(saying):
        charge(bench)


def test_a_charger_crosses_an_idle_ally():
    bench = corridor()
    charge(bench, "1")
    assert bench["Wren"].at == "G2"


@pytest.mark.parametrize("condition", ["casting", "invisible"])
def test_a_charger_cannot_cross_an_ally_who_is_casting_or_unseen(condition):
    bench = corridor()
    bench.give("Pal", condition)
    with refusal("Pal"):
        charge(bench)


def test_a_charger_cannot_cross_an_ally_in_melee():
    bench = corridor().add("Imp", at="C1")
    with refusal("Pal"):
        charge(bench)


@pytest.mark.parametrize(("hidden", "dice"), [(False, "1 1"), (True, "1")])
def test_a_foe_whose_melee_is_passed_strikes_at_a_charger_that_it_knows_of(hidden, dice):
    bench = brawl(at="K1 A1", hidden=hidden, **ARMED).add("Pal", player=True, at="E3").add("Imp", at="E4")
    assert ("runs by Pal" in bench.do("charge", "Ogre", dice, target="Wren")) != hidden


@pytest.mark.parametrize(("archer", "shoots"), [("G7", True), ("G8", False), ("A7", True), ("L7", True), ("L8", False)])
def test_an_archer_shoots_if_any_square_of_the_run_is_in_range(archer, shoots):
    bench = brawl(ARMED, at="A1 G1").add("Imp", at=archer, attacks=(BOW,))
    bench.do("ready", "Imp", kind="missile")
    assert ("Missile fire" in charge(bench, "1 1" if shoots else "1")) == shoots


def test_an_archer_behind_a_wall_has_no_shot():
    bench = brawl(ARMED).map("........", "########", "........")
    edit(edit(bench, "Wren", at="A1"), "Ogre", at="H1").add("Imp", at="D3", attacks=(BOW,))
    bench.do("ready", "Imp", kind="missile")
    assert "Missile fire" not in charge(bench, "1")


@pytest.mark.parametrize("archer", ["A4", "L7"])
def test_an_archer_waits_for_the_last_square_of_the_run(archer):
    bench = edit(brawl(ARMED, at="A1 G1"), "Wren", hp=1).add("Imp", at=archer, attacks=(BOW,))
    bench.do("ready", "Imp", kind="missile")
    card = charge(bench, "19")
    assert (bench["Wren"].at, "+1 charging" in card, "range" in card) == ("F1", True, False)


def test_an_archer_near_the_start_shoots_before_the_charger_is_out_of_range():
    bench = edit(brawl(ARMED, at="C1 L1"), "Wren", hp=1).add("Imp", at="A3", attacks=(BOW,))
    bench.do("ready", "Imp", kind="missile")
    charge(bench, "19")
    assert bench["Wren"].at == "G1"


def test_a_longer_weapon_strikes_as_the_run_ends():
    bench = edit(brawl(ARMED, at="A1 G1", attacks=(SPEAR,)), "Wren", hp=1)
    charge(bench, "19 1")
    assert (bench["Wren"].at, bench.hp("Wren", "Ogre")) == ("F1", [-1, 50])


def test_a_longer_weapon_far_from_the_end_of_the_run_does_not_strike():
    bench = brawl(ARMED, at="A1 G1").add("Imp", at="G5", attacks=(SPEAR,))
    assert "Imp" not in charge(bench, "1")


def test_any_weapon_is_longer_than_a_charger_that_makes_no_attack():
    bench = brawl(at="A1 G1", attacks=(DAGGER,))
    assert "The longer weapon" in charge(bench, "1", attack="none")


def test_a_set_weapon_doubles_its_dice_once_and_is_spent():
    bench = brawl(ARMED, attacks=(SPEAR,))
    bench.do("ready", "Ogre", kind="set")
    charge(bench, "19 4 1")
    assert (bench.hp("Wren"), bench.conditions("Ogre")) == ([41], [])


@pytest.mark.parametrize(("traits", "strikes"), [((), False), (("multi-attack",), True)])
def test_a_foe_that_has_attacked_strikes_first_only_with_multi_attack(traits, strikes):
    bench = brawl(ARMED, attacks=(SPEAR,), traits=traits).add("Pal", player=True)
    bench.begin("1 6")
    bench.attack("Ogre", "Pal", "1")
    bench.next()
    assert ("Ogre: d20" in charge(bench, "1 1" if strikes else "1")) == strikes


@pytest.mark.parametrize(("attack", "blows"), [("claw", 2), ("sword", 1)])
def test_a_charge_ends_in_the_routine_that_its_weapon_is_part_of(attack, blows):
    bench = brawl({"attacks": (SWORD, CLAW, BITE), "routine": (RoutineEntry("claw"), RoutineEntry("claw"))})
    assert charge(bench, "1 " * blows, attack=attack).count(f" {attack} +2 charge") == blows


@pytest.mark.parametrize(("target", "ends"), [("K1", "G1"), ("F1", "B1"), ("E1", "B1"), ("D1", "B1")])
def test_a_thrower_stops_twenty_feet_off_but_runs_at_least_a_square(target, ends):
    bench = brawl({"attacks": (DAGGER,)}, at=f"A1 {target}")
    card = charge(bench, "19", thrown=True)
    assert (bench["Wren"].at, bench.hp("Ogre"), "The throw\n" in card) == (ends, [49], True)


def test_a_thrower_throws_one_weapon_of_its_routine():
    bench = brawl({"attacks": (DAGGER,), "routine": (RoutineEntry("dagger"),) * 2})
    assert charge(bench, "1", thrown=True).count("d20") == 1


def test_a_throw_must_carry_from_where_the_run_ends():
    bench = brawl({"attacks": (replace(DAGGER, range=10, long_range=30),)})
    with refusal("would be from 35 ft, and dagger carries 30 ft"):
        charge(bench, thrown=True, ends_at=35)
    assert "ending 30 ft from Ogre" in charge(bench, "1", thrown=True, ends_at=30)


def test_a_charge_into_melee_says_nothing_of_throwing():
    assert "throws" not in charge(brawl({"attacks": (DAGGER,)}), "1")


@pytest.mark.parametrize(("imp", "engages"), [("G4", True), ("G5", False), ("B3", False), ("J3", True), ("K3", False)])
def test_a_foe_within_fifteen_feet_of_where_a_thrower_ends_engages_it(imp, engages):
    bench = brawl({"attacks": (DAGGER,)}, at="A1 K1").add("Imp", at=imp)
    assert ("for Imp to engage" in charge(bench, "1 1" if engages else "1", thrown=True)) == engages
