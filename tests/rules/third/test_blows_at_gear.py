"""Which weapon and which item a 3.5 disarm, sunder, feint or coup de grace is about."""

import pytest

from bot.model.abilities import Attack
from bot.model.terms import Damage
from tests.rules.bench import CLUB
from tests.rules.probes import edit, is_true, play, refusal
from tests.rules.third.bouts import BOW, CLAW, KNIFE, SWORD, bout, in_turns

TOUCH = Attack("shock", 0, (), ("touch",))


def test_a_disarm_goes_for_the_first_thing_still_held():
    bench = bout("improved disarm", attacks=(CLAW, TOUCH, SWORD, KNIFE))
    assert "loses its sword" in play(bench, "disarm", "20 1")
    assert "loses its knife" in play(bench, "disarm", "20 1")


def test_a_typed_item_is_the_shortest_name_that_begins_so():
    bench = bout("improved disarm", attacks=(Attack("swordbreaker", 0, (), ("natural",)), SWORD))
    assert "loses its sword," in play(bench, "disarm", "20 1", item="sw")


@pytest.mark.parametrize(("name", "bonus"), [("heavy flail", 2), ("sai", 4)])
def test_a_disarming_weapon_can_be_named(name, bonus):
    bench = bout("improved disarm", wren={"attacks": (CLUB, Attack(name, 0, ()))}, attacks=(SWORD,))
    assert f"+{bonus} disarming weapon = {14 + bonus}" in play(bench, "disarm", "10 1", attack=name)


def test_a_plain_weapon_against_a_sword_has_no_modifier_either_way():
    card = play(bout(attacks=(SWORD,)), "disarm", "2 11 10")
    assert ("disarming weapon" in card, "no melee weapon" in card) == (False, False)


@pytest.mark.parametrize(("order", "dice"), [("disarm", ""), ("sunder", "6")])
def test_the_helpless_make_no_opposed_roll_for_their_gear(order, dice):
    bench = bout(attacks=(CLUB,))
    bench.give("Ogre", "paralyzed")
    card = play(bench, order, dice)
    assert ("Success" in card, "d20" in card) == (True, False)


@pytest.mark.parametrize(("item", "condition", "dice"), [("bow", "", "2 1 20"), ("sword", "dazed", "1 20")])
def test_a_counter_disarm_takes_a_melee_weapon_and_an_able_hand(item, condition, dice):
    bench = bout(attacks=(SWORD, BOW))
    if condition:
        bench.give("Ogre", condition)
    assert "the counter" not in play(bench, "disarm", dice, item=item)


def test_a_bow_is_defended_with_the_melee_weapon():
    bench = bout("improved disarm", attacks=(BOW, Attack("axe", 7, ())))
    assert "+7 axe" in play(bench, "disarm", "20 1", item="bow")


@pytest.mark.parametrize(("order", "feat"), [("disarm", "improved disarm"), ("sunder", "improved sunder")])
def test_a_second_blow_at_gear_in_a_turn_is_five_worse(order, feat):
    bench = in_turns(bout(feat, wren={"bonuses": {"base attack": 6}}, attacks=(SWORD,)))
    first, second = (play(bench, order, "1 20") for _ in range(2))
    assert ("later attack" in first, "-5 later attack" in second, f"+4 {feat.title()}" in first) == (False, True, True)


@pytest.mark.parametrize("order", ["disarm", "sunder"])
def test_a_swarm_cannot_strike_at_gear(order):
    with refusal("no solid body (swarm)"):
        play(bout(wren={"tags": ("swarm",)}, attacks=(SWORD,)), order)


def test_a_sword_that_is_named_cannot_disarm_in_a_grapple():
    bench = bout("improved grapple", wren={"attacks": (SWORD,)}, attacks=(KNIFE,))
    play(bench, "grapple", "15 20 1 1")
    with refusal("only a light or natural weapon"):
        play(bench, "disarm", attack="sword")
    assert "Wren now holds it" in play(bench, "disarm", "20 1")


def test_only_the_weapons_own_damage_type_decides_whether_it_sunders():
    spear = Attack("spear", 0, (Damage("1", "piercing"), Damage("1", "bludgeoning")))
    with refusal("slashing or bludgeoning"):
        play(bout(wren={"attacks": (spear,)}, attacks=(SWORD,)), "sunder")


def test_a_sunder_shows_its_steps_and_leaves_no_mark_below_the_hardness():
    bench = bout("improved sunder", wren={"attacks": (SWORD,)}, attacks=(SWORD,))
    card = play(bench, "sunder", "10 1 10")
    assert ("Step 2: opposed attack rolls" in card, "against hardness 10 leaves 0." in card) == (True, True)
    assert bench.conditions("Ogre") == []
    assert "has 1 of 5" in play(bench, "sunder", "10 1 14")
    assert "has 19 of 20" in play(bench, "sunder", "10 1 11", item="heavy steel shield")


def test_a_feint_lasts_to_the_end_of_the_feinters_next_turn():
    bench = in_turns(bout())
    play(bench, "feint", "20 1")
    bench.next(), bench.next()
    assert not is_true(bench, "target on guard")
    assert is_true(bench, "target on guard", ranged=True)
    bench.next()
    assert is_true(bench, "target on guard")


@pytest.mark.parametrize(
    ("ogre", "said"), [({"type": "giant"}, "-4 not a humanoid = 6"), ({"scores": {"int": 1}}, "-8 animal mind = 2")]
)
def test_a_strange_mind_is_harder_to_feint(ogre, said):
    assert said in play(bout(**ogre), "feint", "10 20")


def test_a_secret_creatures_base_attack_is_not_shown_by_a_feint():
    bench = bout(wren={"bonuses": {"base attack": 2}}, bonuses={"base attack": 3})
    assert "+3 base attack" in play(bench, "feint", "1 10")
    assert "base attack" not in bench.public
    play(bench, "feint", "1 10", "Ogre")
    assert "+2 base attack" in bench.public


@pytest.mark.parametrize(
    ("weapons", "used", "dice"),
    [((BOW,), "bow", "20"), ((), "unarmed strike", "1 1"), ((BOW, KNIFE), "knife", "1 1 20")],
)
def test_a_coup_de_grace_takes_a_melee_weapon_first_then_a_bow_then_a_fist(weapons, used, dice):
    bench = bout(wren={"attacks": weapons})
    bench.give("Ogre", "paralyzed")
    assert f"The blow, with its {used}" in bench.use("Wren", "coup de grace", dice, targets="Ogre")


def test_a_coup_de_grace_provokes_a_bystander_who_can_stop_it():
    bench = edit(bout(at="A1 B1").add("Imp", at="A2"), "Wren", hp=1)
    bench.give("Ogre", "paralyzed")
    assert "Failure\nWren is stopped." in bench.use("Wren", "coup de grace", "15 6", targets="Ogre")
    assert bench.hp("Ogre") == [50]


def test_a_coup_de_grace_is_not_given_with_a_net():
    bench = bout(wren={"attacks": (Attack("net", 0, (), ("ranged",)), BOW)})
    bench.give("Ogre", "paralyzed")
    assert "The blow, with its bow" in bench.use("Wren", "coup de grace", "20", targets="Ogre")


def test_adamantine_has_a_hardness_of_twenty():
    bench = bout("improved sunder", wren={"attacks": (SWORD,)}, attacks=(Attack("axe", 0, (), ("adamantine",)),))
    assert "against hardness 20 leaves 0." in play(bench, "sunder", "10 1 20")
