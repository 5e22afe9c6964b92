"""What decides a 5e attack roll, and how the card tells it."""

import pytest
from msgspec.structs import replace

from bot.model.abilities import Attack, Feature
from bot.model.terms import Damage, Modifier
from tests.rules.fifth.duels import BOW, ROD, begun, bout
from tests.rules.probes import classed, harm, on


def swing(bench, dice, **options):
    return bench.attack("Wren", "Ogre", dice, **options)


@pytest.mark.parametrize(
    ("ac", "die", "said"),
    [
        (10, "9", "→ Miss against AC 10."),
        (10, "10", "→ Hit against AC 10."),
        (1, "1", "→ Miss (natural 1)."),
        (1, "2", "→ Hit against AC 1."),
        (40, "19", "→ Miss against AC 40."),
        (40, "20", "Critical hit (natural 20): the damage dice are rolled twice."),
    ],
)
def test_the_verdict(ac, die, said):
    assert said in swing(bout(ac=ac), die)


def test_a_bonus_to_armour_class_raises_it():
    assert "Miss against AC 12" in swing(bout(features=(Feature("Ward", modifiers=(Modifier(("ac",), 2),)),)), "11")


@pytest.mark.parametrize("wren", [classed("fighter 3", traits=("champion",)), {"attacks": (replace(ROD, threat=19),)}])
def test_a_champion_or_a_keen_weapon_is_critical_on_a_19(wren):
    assert ["Critical" in swing(bout(wren), die) for die in ("18", "19")] == [False, True]


@pytest.mark.parametrize(("die", "hp"), [("13", 49), ("14", 39), ("20", 49)])
def test_a_plain_hit_has_a_margin(die, hp):
    bench = bout({"features": (on("has hit", harm(10), when=("hit by:4",)),)})
    swing(bench, die)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("weapon", "at", "is_critical"),
    [(ROD, None, True), (BOW, None, False), (BOW, "A1 B1", True), (BOW, "A1 C1", False)],
)
def test_a_hit_on_the_paralyzed_from_five_feet_is_critical(weapon, at, is_critical):
    bench = bout({"attacks": (weapon,)}, at=at)
    bench.give("Ogre", "paralyzed")
    assert ("Critical hit (paralyzed)" in swing(bench, "15 15")) == is_critical


@pytest.mark.parametrize(("at", "dice"), [("E1", "2"), ("F1", "2 2")])
def test_past_its_range_a_shot_has_disadvantage(at, dice):
    assert ("long range" in swing(bout({"attacks": (BOW,)}, at=f"A1 {at}"), dice)) == (dice == "2 2")


@pytest.mark.parametrize(
    ("imp", "condition", "hinders"),
    [
        ({}, "", True),
        ({"at": "A3"}, "", False),
        ({"player": True}, "", False),
        ({"hidden": True}, "", False),
        ({}, "incapacitated", False),
        ({}, "blinded", False),
    ],
)
def test_a_shot_is_hindered_by_a_foe_beside_it_who_can_see_and_act(imp, condition, hinders):
    bench = bout({"attacks": (BOW,)}, at="A1 D1").add("Imp", **{"at": "A2"} | imp)
    if condition:
        bench.give("Imp", condition)
    assert ("a foe within 5 ft" in swing(bench, "2 2" if hinders else "2")) == hinders


def test_a_foe_beside_it_does_not_hinder_a_melee_attack():
    assert "disadvantage" not in swing(bout(at="A1 B1"), "2")


@pytest.mark.parametrize(("strength", "total", "damage"), [(16, 20, 4), (10, 17, 1), (6, 15, 0)])
def test_a_punch_is_proficient_and_deals_one_plus_strength(strength, total, damage):
    bench = bout({"scores": {"str": strength}})
    assert (f"= {total} →" in swing(bench, "15", attack="unarmed"), bench.hp("Ogre")) == (True, [50 - damage])


@pytest.mark.parametrize(("traits", "dice", "total"), [(("halfling",), "1 7", 7), (("gnome",), "1", 1)])
def test_a_halfling_rerolls_a_1(traits, dice, total):
    bench = bout({"traits": traits})
    assert f"= {total} →" in swing(bench, dice)
    assert f"= {total}\n" in bench.do("check", "Wren", dice, skill="history") + "\n"


@pytest.mark.parametrize(
    ("classes", "own", "dice"), [("ranger 17", "", "2 2"), ("ranger 18", "", "2"), ("ranger 18", "poisoned", "2 2")]
)
def test_feral_senses_lift_only_the_disadvantage_of_not_seeing(classes, own, dice):
    bench = bout(classed(classes))
    bench.give("Ogre", "invisible")
    if own:
        bench.give("Wren", own)
    assert ("disadvantage" in swing(bench, dice, attack="rod")) == (dice == "2 2")


def test_an_attack_on_the_elusive_rolls_one_die():
    bench = bout(**classed("rogue 18"))
    bench.give("Ogre", "restrained")
    assert "d20 (2✎)" in swing(bench, "2")


@pytest.mark.parametrize(
    ("dice", "properties", "faces", "damage"),
    [
        ("1d6", ("two-handed",), "1 5", 5),
        ("1d6+1", ("two-handed", "ranged"), "1", 2),
        ("1d6+1", ("two-handed", "spell"), "1", 2),
        ("3", ("two-handed",), "", 3),
    ],
)
def test_great_weapon_fighting_is_for_the_dice_of_a_melee_weapon(dice, properties, faces, damage):
    weapon = Attack("axe", 0, (Damage(dice),), properties)
    bench = bout(classed("fighter 1", traits=("great weapon fighting",), attacks=(weapon,)))
    swing(bench, f"15 {faces}")
    assert bench.hp("Ogre") == [50 - damage]


def test_savage_attacker_serves_once_a_turn():
    axe = Attack("axe", 0, (Damage("1d6"),))
    bench = begun(bout(classed("fighter 5", traits=("savage attacker",), attacks=(axe,)), rules="5e-2024"))
    assert ["Savage Attacker" in swing(bench, dice, attack="axe") for dice in ("15 1 2", "15 1")] == [True, False]


@pytest.mark.parametrize(
    ("wren", "ogre", "passes"),
    [
        ({}, {}, False),
        ({}, {"side": "party"}, True),
        ({}, {"size": "large"}, False),
        ({}, {"size": "huge"}, True),
        ({}, {"size": "tiny"}, True),
        ({"traits": ("halfling",), "size": "small"}, {}, True),
        ({"traits": ("halfling",), "size": "small"}, {"size": "small"}, False),
    ],
)
def test_whose_space_can_be_crossed(wren, ogre, passes):
    bench = bout(wren, **ogre)
    assert bench.rules.lets_through(bench["Wren"], bench["Ogre"]) == passes


def test_an_opportunity_attack_takes_the_reaction():
    bench = begun(bout(at="B2 C2"))
    cards = [bench.do("move", "Wren", "", to=to) for to in ("A2", "B2", "A2")]
    assert ["Ogre: d20" in card for card in cards] == [True, False, False]
