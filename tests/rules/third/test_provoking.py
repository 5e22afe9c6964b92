"""Who gets a 3.5 attack of opportunity, with what, and what it spoils."""

import pytest
from msgspec.structs import replace

from bot.model.abilities import Attack, Feature, Strike
from bot.model.terms import Damage, Power
from tests.rules.bench import CLUB
from tests.rules.probes import act, edit, harm, notes, play, refusal, zap
from tests.rules.third.bouts import BOW, CLAW, KNIFE, SWORD, bout, in_turns, mounted, squares

LONGSPEAR = Attack("longspear", 0, (Damage("1"),), ("set",), reach=10)


def caster(*steps, at="A1 B1", **ogre):
    gift = Feature("Gift", actions=(act(*steps or (harm(1),)),), power=Power(slot=2, level=5, spell=True, magical=True))
    return bout(at=at, wren={"features": (gift,), "attacks": ()}, **ogre)


def archer(**ogre):
    return in_turns(bout(at="A1 B1", wren={"attacks": (BOW,)}, **{"attacks": (CLUB,)} | ogre))


def free_attacks_on_shots(bench, shots):
    return sum("Ogre: d20" in bench.attack("Wren", "Ogre", "") for _ in range(shots))


@pytest.mark.parametrize(
    ("ogre", "most"),
    [
        ({}, 1),
        ({"scores": {"dex": 14}}, 1),
        ({"traits": ("combat reflexes",), "scores": {"dex": 14}}, 3),
        ({"traits": ("combat reflexes",), "scores": {"dex": 6}}, 1),
        ({"tags": ("swarm",)}, 0),
    ],
)
def test_how_many_attacks_of_opportunity_a_round_allows(ogre, most):
    assert free_attacks_on_shots(archer(attacks=(CLAW,), **ogre), 4) == most


def test_a_grappler_threatens_nobody():
    bench = archer(attacks=(CLAW,)).add("Pal", player=True, at="C1", traits=("improved grapple",))
    play(bench, "grapple", "19 20 1 1", "Pal", target="Ogre")
    assert free_attacks_on_shots(bench, 1) == 0


def test_the_free_attack_is_with_the_first_melee_weapon_still_held():
    bench = archer(attacks=(BOW, SWORD, KNIFE)).add("Pal", player=True, at="C1", traits=("improved disarm",))
    play(bench, "disarm", "20 1", "Pal", target="Ogre", item="sword")
    assert "+0 knife" in bench.attack("Wren", "Ogre", "1 1")


@pytest.mark.parametrize(("reach", "at", "is_too_close"), [(20, "C1", True), (20, "D1", False), (5, "B1", False)])
def test_a_pole_weapon_cannot_strike_within_half_its_reach(reach, at, is_too_close):
    bench = bout(at=f"A1 {at}", wren={"attacks": (replace(LONGSPEAR, reach=reach),)})
    bench.attack("Wren", "Ogre", "1", force=True)
    assert any("too close" in note for note in notes(bench)) == is_too_close


def test_casting_in_a_grapple_is_dc_20_plus_the_level():
    bench = caster()
    play(bench, "grapple", "19 20 1 1", "Ogre")
    card = zap(bench, "20")
    assert ("Casting in a grapple: Concentration, DC 22." in card, bench.hp("Ogre")) == (True, [50])


def test_a_caster_that_is_dropped_loses_the_spell_with_no_check():
    bench = edit(caster(attacks=(CLUB,)), "Wren", hp=2)
    assert ("Concentration" in zap(bench, "15 5"), bench.hp("Ogre")) == (False, [50])


def test_a_caster_that_is_missed_makes_no_check():
    bench = caster(attacks=(CLUB,))
    assert ("Concentration" in zap(bench, "2"), bench.hp("Ogre")) == (False, [49])


@pytest.mark.parametrize("temporary", [0, 9])
def test_a_single_point_calls_for_concentration_even_from_temporary_hit_points(temporary):
    bench = edit(caster(attacks=(CLAW,)), "Wren", temporary_hp=temporary)
    assert "Hurt while casting: Concentration, DC 13." in zap(bench, "15 13")


def test_a_ray_provokes_once_for_its_casting_but_a_ray_gun_for_its_shot():
    ray = Attack("ray", 0, (Damage("1"),), ("ranged", "touch"))
    alert = {"attacks": (CLAW,), "traits": ("combat reflexes",), "scores": {"dex": 18}}
    assert zap(caster(Strike(own=ray), **alert), "1 1").count("Ogre: d20") == 1
    assert "Ogre: d20" in bout(at="A1 B1", wren={"attacks": (ray,)}, **alert).attack("Wren", "Ogre", "1 1")


@pytest.mark.parametrize("order", ["trip", "grapple", "disarm", "sunder", "bullrush", "feint", "charge"])
def test_no_manoeuvre_is_made_against_a_charmer(order):
    bench = bout(attacks=(SWORD,))
    bench.give("Wren", "charmed", source="Ogre")
    with refusal("charmed"):
        play(bench, order)


@pytest.mark.parametrize("order", ["trip", "disarm", "sunder", "bullrush"])
def test_a_manoeuvre_fails_if_the_free_attack_drops_its_maker(order):
    bench = edit(bout(attacks=(CLUB,)), "Wren", hp=2)
    assert "Failure\nWren is stopped." in play(bench, order, "15 5")


def test_a_disarm_fails_if_the_free_attack_only_hurts():
    assert "Failure\nThe attack of opportunity hurt Wren" in play(bout(attacks=(CLUB,)), "disarm", "15 5")


@pytest.mark.parametrize("order", ["trip", "disarm"])
def test_a_bow_cannot_be_named_for_a_manoeuvre(order):
    with refusal("bow"):
        play(bout(wren={"attacks": (BOW, CLUB)}, attacks=(SWORD,)), order, attack="bow")


def test_what_was_dropped_cannot_be_disarmed_again():
    bench = bout("improved disarm", attacks=(SWORD,))
    play(bench, "disarm", "20 1", item="shield")
    with refusal("no longer holds its shield"):
        play(bench, "disarm", item="shield")


@pytest.mark.parametrize(("order", "dice"), [("disarm", "20 1"), ("sunder", "1 20"), ("trip", "1"), ("grapple", "1")])
def test_a_manoeuvre_that_provokes_nothing_still_brings_the_two_into_melee(order, dice):
    bench = bout(f"improved {order}", attacks=(SWORD,))
    play(bench, order, dice)
    assert bench["Ogre"].id in bench["Wren"].melees


def test_nobody_moves_and_then_charges():
    bench = in_turns(bout(at="A1 H1"))
    bench.do("move", "Wren", to="C1")
    with refusal("moved"):
        play(bench, "charge")


def test_a_charger_must_see_its_target():
    bench = bout(at="A1 H1")
    bench.give("Ogre", "invisible")
    with refusal("must sense its target"):
        play(bench, "charge")


@pytest.mark.parametrize(
    ("path", "traits", "is_allowed"),
    [
        ("through-helpless", (), True),
        ("difficult", (), False),
        ("difficult", ("flying",), True),
        ("bent", ("flying",), False),
    ],
)
def test_what_a_charge_may_cross(path, traits, is_allowed):
    bench = bout(*traits)
    play(bench, "charge", "1", path=path, force=True)
    assert (notes(bench) == []) == is_allowed


def test_a_set_longspear_strikes_as_the_charger_comes_within_its_reach():
    bench = edit(bout(at="A1 F1", attacks=(LONGSPEAR,)), "Wren", hp=1)
    bench.do("ready", "Ogre", kind="set")
    card = play(bench, "charge", "15")
    assert ("A set weapon" in card, "opportunity" in card, squares(bench)) == (True, False, "D1 F1")


def test_off_a_map_those_passed_strike_before_the_set_weapon():
    bench = bout(attacks=(LONGSPEAR,)).add("Imp")
    bench.do("ready", "Ogre", kind="set")
    card = play(bench, "charge", "1 1 1", passing="Imp")
    assert card.index("Imp: d20") < card.index("Ogre: d20")


def test_ride_by_attack_still_provokes_those_it_passes():
    bench = mounted(bout("ride-by attack", at="A1 H1"), "Wren", at="A2", size="medium").add("Imp", at="C3")
    assert "Imp: d20" in play(bench, "charge", "1 1")


@pytest.mark.parametrize(("traits", "reaches"), [((), False), (("ride-by attack",), True)])
def test_only_a_ride_by_leaves_the_mount_the_rest_of_its_double_move(traits, reaches):
    bench = in_turns(mounted(bout(*traits, at="A1 E2"), "Wren", at="A2", size="medium"))
    play(bench, "charge", "1")
    bench.do("move", "Mule", to="D5", force=True)
    assert (not any("ft" in note for note in notes(bench))) == reaches


@pytest.mark.parametrize(
    ("size", "passes"), [("gargantuan", True), ("huge", False), ("diminutive", True), ("tiny", False)]
)
def test_a_foe_three_sizes_apart_is_no_obstacle(size, passes):
    bench = bout(size=size)
    assert bench.rules.lets_through(bench["Wren"], bench["Ogre"]) == passes


def test_a_friend_is_no_obstacle():
    bench = bout(side="party")
    assert bench.rules.lets_through(bench["Wren"], bench["Ogre"])
