"""1e's holds, throws and overbearing, where more than two take part or one leads to the next."""

from fractions import Fraction

import pytest

from bot.rules.odds import percent, tell_odds
from tests.rules.first.brawls import CLAW, SWORD, begun, brawl, next_round
from tests.rules.probes import edit, is_true, refusal


def grapple(bench, dice, actor="Wren", target="Ogre"):
    return bench.do("grapple", actor, dice, target=target)


def overbear(bench, dice):
    return bench.do("overbear", "Wren", dice, target="Ogre")


@pytest.mark.parametrize(("order", "heading"), [("grapple", "The hold"), ("overbear", "The result")])
def test_the_card_shows_each_step_and_the_two_are_then_in_melee(order, heading):
    bench = brawl()
    card = bench.do(order, "Wren", "19 1", target="Ogre")
    assert ("\nThe unarmed attack\n" in card, f"\n{heading}\n" in card) == (True, True)
    assert bench["Ogre"].id in bench["Wren"].melees


@pytest.mark.parametrize(("target", "is_shown"), [("Pal", True), ("Ogre", False)])
def test_the_number_needed_is_shown_only_between_players(target, is_shown):
    bench = brawl().add("Pal", player=True, attacks=())
    assert "make it need" in grapple(bench, "1", target=target)
    assert ("make it need" in bench.public) == is_shown


@pytest.mark.parametrize(("strength", "bruises"), [(3, 3), (10, 4), (18, 6)])
def test_strength_changes_the_temporary_damage(strength, bruises):
    bench = brawl({"scores": {"str": strength}})
    grapple(bench, "19 5")
    assert (bench.hp("Ogre"), bench["Ogre"].level_of("bruised")) == ([49], bruises)


@pytest.mark.parametrize("condition", ["prone", "blinded"])
def test_the_prone_and_the_blind_fend_nobody_off(condition):
    bench = brawl(attacks=(SWORD,))
    bench.give("Ogre", condition)
    assert "Fending off" not in grapple(bench, "1")


def test_a_hold_of_2_is_a_success():
    assert "Success\nWren has Ogre in an arm grab." in grapple(brawl(), "19 2")


def test_each_holder_keeps_its_own_hold():
    bench = brawl().add("Pal", player=True, attacks=())
    grapple(bench, "19 5"), grapple(bench, "2 2", "Pal")
    assert "1 real and 1 temporary" in bench.use("Pal", "keep hold")
    assert "1 real and 4 temporary" in bench.use("Wren", "keep hold")


def test_there_is_no_hold_to_keep_on_the_dead_or_the_overborne():
    bench = brawl(prompts="all")
    overbear(bench, "19 3"), bench.answer("Hold")
    assert not is_true(bench, "has a wrestling hold")
    grapple(bench, "19 5")
    assert is_true(bench, "has a wrestling hold")
    bench.damage("Ogre", 50)
    assert not is_true(bench, "has a wrestling hold")


def test_a_holder_keeps_to_short_weapons_but_one_who_only_overbears_does_not():
    bench = brawl({"attacks": (SWORD,)}, prompts="all").add("Pal", player=True, attacks=())
    overbear(bench, "19 3"), bench.answer("Hold")
    grapple(bench, "19 5", "Pal")
    assert "Miss" in bench.attack("Wren", "Ogre", "1")
    grapple(bench, "19 5")
    with refusal("too long"):
        bench.attack("Wren", "Ogre", "")


def test_a_throw_frees_the_thrower_from_that_foe_alone():
    bench = brawl({"size": "large"}).add("Imp", attacks=())
    grapple(bench, "19 4", "Ogre", "Wren"), grapple(bench, "19 4", "Imp", "Wren")
    grapple(bench, "19 7 1")
    assert [c.source for c in bench["Wren"].conditions if c.name == "grappled"] == [bench["Imp"].id]


def test_the_hold_after_a_throw_is_at_plus_two_and_never_a_scuffle():
    bench = brawl({"size": "large"})
    assert "+2 a foe thrown down = 5" in grapple(bench, "19 7 1")
    assert bench["Ogre"].level_of("grappled") == 5


@pytest.mark.parametrize(("order", "dice"), [("grapple", "19 7 1"), ("overbear", "19 5")])
def test_one_thrown_or_flattened_loses_just_its_next_turn(order, dice):
    bench = begun(brawl({"size": "large", "traits": () if order == "grapple" else ("quadruped",)}))
    bench.do(order, "Wren", dice, target="Ogre")
    bench.next()
    assert bench["Ogre"].has("stunned")
    bench.next("6 1")
    assert not bench["Ogre"].has("stunned")


@pytest.mark.parametrize(("die", "real", "bruises"), [("3", 1, 4), ("5", 2, 5), ("7", 3, 6)])
def test_an_escape_deals_the_damage_of_its_hold(die, real, bruises):
    bench = brawl(size="large")
    grapple(bench, "19 4")
    card = bench.use("Ogre", "escape", f"19 {die}")
    assert ("\nThe hold\n" in card, "breaks free" in card) == (True, True)
    assert (bench.hp("Wren"), bench["Wren"].level_of("bruised")) == ([50 - real], bruises)


def test_an_escape_ends_the_hold_of_both():
    bench = brawl()
    grapple(bench, "19 2"), grapple(bench, "19 2", "Ogre", "Wren")
    bench.use("Ogre", "escape", "19 5")
    assert bench.conditions("Wren") == bench.conditions("Ogre") == ["bruised"]


def test_a_failed_test_of_strength_is_a_failure():
    bench = brawl()
    bench.give("Ogre", "grappled", source="Wren")
    assert "Failure\nOgre is still held." in bench.use("Ogre", "escape", "6")


@pytest.mark.parametrize(
    ("size", "others", "recovers"),
    [
        ("large", {}, True),
        ("medium", {}, False),
        ("large", {"Pal": True}, False),
        ("large", {"Imp": False}, True),
        ("large", {"Imp": False, "Pal": True}, False),
    ],
)
def test_a_larger_foe_recovers_in_a_round_from_one_who_overbears_it_alone(size, others, recovers):
    bench = brawl(at="C1 C2", size=size, prompts="all")
    for at, (name, player) in zip(("B2", "B3"), others.items(), strict=False):
        bench.add(name, player=player, at=at, attacks=())
    overbear(begun(bench), "19 5" if size == "large" else "19 3"), bench.answer("Hold")
    next_round(bench)
    assert bool(bench["Ogre"].has("overborne")) != recovers


@pytest.mark.parametrize(("die", "hold"), [("5", 0), ("6", 3)])
def test_a_hold_on_a_foe_that_was_flattened_is_at_plus_two(die, hold):
    bench = brawl({"scores": {"str": 16}}, prompts="all")
    overbear(bench, f"19 {die} 1")
    card = bench.answer("Grapple")
    assert ("Success" in card, bench["Ogre"].level_of("grappled")) == (True, hold)


def test_there_is_no_follow_up_on_a_foe_that_is_knocked_out():
    bench = edit(brawl({"attacks": (CLAW,)}, prompts="all"), "Ogre", hp=3)
    assert ("Success\nWren overbears Ogre." in overbear(bench, "19 5"), bench.asked) == (True, [])


def test_one_with_no_weapon_and_four_legs_has_no_follow_up():
    bench = brawl({"traits": ("quadruped",)}, prompts="all")
    assert ("Success\nWren overbears Ogre." in overbear(bench, "19 1"), bench.asked) == (True, [])


@pytest.mark.parametrize(("order", "chance"), [("grapple", Fraction(7, 8)), ("overbear", Fraction(4, 6))])
def test_the_odds_are_those_of_the_unarmed_attack_and_then_the_result(order, chance):
    card = brawl().run(lambda scene: tell_odds(scene, order, {"actor": "Wren", "target": "Ogre"}))
    assert percent(Fraction(19, 20) * chance) in card


def test_a_throw_ends_an_overbearing_too():
    bench = brawl({"size": "large"}, prompts="all")
    bench.do("overbear", "Ogre", "19 5", target="Wren"), bench.answer("Hold")
    grapple(bench, "19 7 1")
    assert not bench["Wren"].has("overborne")
