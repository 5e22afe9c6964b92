"""The finer points of the 3.5 trip, bull rush, overrun, tumble and charge."""

import pytest

from bot.model.abilities import Attack, Call
from bot.model.terms import Damage, Defence
from tests.rules.bench import CLUB
from tests.rules.probes import edit, marked, notes, play, refusal, settle, zap, zapper
from tests.rules.third.bouts import BOW, CLAW, SWORD, bout, in_turns, mounted, squares

FLAIL = Attack("flail", 3, CLUB.damage)
GUISARME = Attack("guisarme", 0, CLUB.damage, reach=10)
STEADY = (Defence("immune", "prone"),)


@pytest.mark.parametrize(
    ("weapons", "options", "said"),
    [
        ((CLUB, FLAIL), {"attack": "flail"}, "None, because of the flail."),
        ((CLUB, FLAIL), {}, "is not able to make one"),
        ((CLAW,), {"attack": "claw"}, "is not able to make one"),
        ((CLUB,), {"attack": "club", "force": True}, "None, because of the club."),
        ((GUISARME,), {}, "is not able to make one"),
    ],
)
def test_a_trip_is_unarmed_unless_a_tripping_weapon_serves(weapons, options, said):
    assert said in play(bout(at="A1 B1", wren={"attacks": weapons}), "trip", "1", **options)


def test_a_guisarme_trips_at_ten_feet_but_not_at_five():
    assert "because of the guisarme" in play(bout(at="A1 C1", wren={"attacks": (GUISARME,)}), "trip", "1")
    with refusal("too close for the guisarme"):
        play(bout(at="A1 B1", wren={"attacks": (GUISARME,)}), "trip", attack="guisarme")


def test_the_touch_attack_of_a_trip_has_the_weapons_bonus():
    assert "Wren trips Ogre" in play(bout(wren={"attacks": (FLAIL,)}), "trip", "7 11 10")


def test_the_prone_cannot_be_tripped_and_a_grappler_cannot_trip():
    bench = bout()
    bench.give("Ogre", "prone")
    with refusal("already prone"):
        play(bench, "trip")
    bench.take("Ogre", "prone")
    play(bench, "grapple", "15 20 1 1")
    with refusal("no tripping in a grapple"):
        play(bench, "trip")


@pytest.mark.parametrize(
    ("wren", "who", "condition"), [({"defences": STEADY}, "", ""), ({}, "Wren", "prone"), ({}, "Ogre", "dazed")]
)
def test_a_trip_is_countered_only_by_the_able_on_one_who_can_fall(wren, who, condition):
    bench = bout(wren=wren)
    if who:
        bench.give(who, condition)
    card = play(bench, "trip", "19 1 10")
    assert ("Ogre stays up" in card, "the counter" in card) == (True, False)


def test_improved_trip_adds_four_and_strikes_with_the_tripping_weapon():
    bench = bout("improved trip", wren={"attacks": (SWORD, FLAIL)})
    card = play(bench, "trip", "10 6 10 3 2", attack="flail")
    assert ("+4 Improved Trip" in card, "+3 flail" in card, bench.hp("Ogre")) == (True, True, [48])


def test_ride_is_no_help_against_a_trip_on_foot_or_asleep():
    assert "Wren trips Ogre" in play(bout(bonuses={"ride": 15}), "trip", "10 11 10")
    bench = mounted(bout(bonuses={"ride": 15}), "Ogre")
    bench.give("Ogre", "paralyzed")
    assert "Wren trips Ogre" in play(bench, "trip", "10 6 10")


@pytest.mark.parametrize(("size", "total"), [("medium", 5), ("large", 9)])
def test_the_helpless_resist_with_no_strength_but_all_their_size(size, total):
    bench = bout(size=size, scores={"str": 20})
    bench.give("Ogre", "paralyzed")
    card = play(bench, "bullrush", "20 10")
    assert ("(paralyzed)" in card, f"= {total}\n" in card) == (True, True)


def test_fear_counts_on_both_sides_of_a_bull_rush():
    bench = bout()
    bench.give("Wren", "shaken"), bench.give("Ogre", "sickened")
    card = play(bench, "bullrush", "11 10")
    assert ("-2 shaken = 9" in card, "-2 sickened = 8" in card) == (True, True)


def test_a_stated_trip_bonus_already_holds_the_monsters_size():
    bench = zapper(Call("free trip", {"bonus": 5}), rules="3.5", wren={"size": "large"})
    assert "= 15" in zap(bench, "10 1")


def test_a_free_trip_is_not_tried_on_the_fallen_or_the_unshakable():
    bench = zapper(Call("free trip"), rules="3.5")
    bench.give("Ogre", "prone")
    assert "tries to pull" not in zap(bench)
    assert "tries to pull" not in zap(zapper(Call("free trip"), rules="3.5", defences=STEADY))


@pytest.mark.parametrize(("order", "dice"), [("trip", "1"), ("disarm", "2 1 10"), ("sunder", "2 1 10")])
def test_a_manoeuvre_costs_the_disabled_a_hit_point(order, dice):
    bench = bout("improved trip", wren={"max_hp": 5, "attacks": (CLAW,)}, attacks=(CLUB,))
    bench.damage("Wren", 5)
    assert "is stopped" not in play(bench, order, dice)
    assert bench.hp("Wren") == [-1]


def test_a_rider_cannot_bull_rush_its_own_mount():
    with refusal("move as one"):
        play(mounted(bout(), "Wren"), "bullrush", target="Mule")


def test_a_bull_rush_that_ties_is_rolled_again():
    assert "Wren drives Ogre back" in play(bout(), "bullrush", "10 10 11 10")


def test_one_that_pushes_freely_provokes_no_defender():
    bench = bout(wren={"features": (marked("pushes freely", name="Push"),)}, attacks=(CLUB,))
    assert "None, because of Push." in play(bench, "bullrush", "11 10")


@pytest.mark.parametrize(
    ("dice", "options", "feet"),
    [
        ("11 10", {}, 5),
        ("19 10", {}, 10),
        ("20 10", {}, 15),
        ("20 1", {"charging": True}, 20),
        ("20 1", {"charging": True, "distance": 15}, 15),
        ("20 1", {"charging": True, "distance": 30}, 5),
    ],
)
def test_off_a_map_the_card_says_how_far_a_bull_rush_pushes(dice, options, feet):
    assert f"pushed up to {feet} ft" in play(bout(wren={"speed": 15}), "bullrush", dice, **options)


def test_one_in_total_defense_cannot_charge_into_a_bull_rush():
    bench = bout()
    bench.give("Wren", "in total defense")
    with refusal("cannot attack"):
        play(bench, "bullrush", charging=True)


def test_a_charging_bull_rush_follows_its_foe_and_has_no_crowd_behind():
    bench = bout(at="A1 D1")
    assert "Ogre is pushed from D1 to F1." in play(bench, "bullrush", "13 10", charging=True)
    assert squares(bench) == "E1 F1"
    bench = bout(at="A1 D1")
    play(bench, "bullrush", "1 10", charging=True)
    assert (squares(bench), bench.conditions("Wren")) == ("C1 D1", [])


@pytest.mark.parametrize(("dice", "left"), [("11 10", 25), ("15 10", 20), ("20 10", 15)])
def test_following_a_bull_rush_is_paid_from_the_move(dice, left):
    bench = in_turns(bout(at="A1 B1"))
    play(bench, "bullrush", dice)
    assert f"Movement left: {left - 10} ft" in bench.do("move", "Wren", to=f"{bench['Wren'].at[0]}3")


def test_off_a_map_the_pushed_provoke_those_they_were_fighting():
    bench = bout().add("Pal", player=True)
    bench.attack("Pal", "Ogre", "2")
    card = play(bench, "bullrush", "11 10 26 15 3")
    assert (card.count("gets a free attack"), bench.hp("Wren", "Ogre")) == (1, [50, 47])


def test_a_blow_at_the_pushed_may_stray_onto_the_pusher():
    bench = bout().add("Pal", player=True)
    bench.attack("Pal", "Ogre", "2")
    assert "goes at Wren instead" in play(bench, "bullrush", "11 10 25 15 3")


@pytest.mark.parametrize(
    ("order", "dice"), [("bullrush", "1 10"), ("trip", "1"), ("disarm", "2 20 1"), ("sunder", "2 1 20")]
)
def test_off_a_map_a_manoeuvre_brings_the_two_into_melee(order, dice):
    bench = bout("improved trip", "improved bull rush", attacks=(SWORD,))
    play(bench, order, dice)
    assert bench["Ogre"].id in bench["Wren"].melees


def test_an_overrun_says_when_there_is_no_attack_of_opportunity():
    assert "Ogre is not able to make one." in play(bout(), "overrun", "11 10")
    assert "not able" not in play(bout(attacks=(CLUB,)), "overrun", "2 11 10")


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ("11 10", ["Step 2: avoid or block\nOgre blocks.", "Step 3: the block", "Success\nWren knocks Ogre prone and"]),
        ("9 10 9 10", ["Ogre holds its ground.", "Step 3: the counter", "Wren keeps its feet.", "Failure\nWren is"]),
        ("9 10 11 10", ["Ogre wins.", "The counter throws it down. Wren is prone."]),
    ],
)
def test_an_overrun_tells_each_step(dice, lines):
    card = play(bout(), "overrun", dice)
    assert [line for line in lines if line not in card] == []
    assert "saddle" not in card


def test_only_a_foe_that_can_move_is_said_to_step_aside():
    bench = settle(bout(), prompts="all")
    play(bench, "overrun")
    assert "Ogre steps aside." in bench.answer("Avoid")
    bench.give("Ogre", "paralyzed")
    card = play(bench, "overrun")
    assert ("which counts as avoiding" in card, "steps aside" in card) == (True, False)


@pytest.mark.parametrize(("dice", "falls"), [("1 10 20 1", True), ("1 10 1 20", False)])
def test_a_failed_mounted_overrun_ends_the_move_of_both(dice, falls):
    bench = in_turns(mounted(bout(at="B2 D2"), "Wren", at="B3", size="medium", player=True))
    card = play(bench, "overrun", dice)
    assert ("stays in the saddle is the GM's call" in card, "driven back 5 ft, and stops at" in card) == (falls, True)
    for mover in ("Wren", "Mule"):
        with refusal("A failed overrun has ended the movement"):
            bench.do("move", mover, to="A1")


@pytest.mark.parametrize("order", ["overrun", "tumble", "feint"])
def test_a_manoeuvre_out_of_turn_is_noted(order):
    bench = in_turns(bout("improved feint", wren={"bonuses": {"tumble": 20}}))
    bench.next()
    play(bench, order, "10" if order == "tumble" else "20 1")
    assert any("turn" in note for note in notes(bench))


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({}, ["tumbles through the square of Ogre", "It moves at half speed.", "Through Ogre, DC 25", "gets by"]),
        ({"how": "past"}, ["tumbles past Ogre", "Past Ogre, DC 15", "Success\nWren tumbles clear"]),
        ({"full_speed": True}, ["full speed, for -10.", "→ stumbles", "Failure\nWren stops short of Ogre"]),
    ],
)
def test_a_tumble_tells_its_pace_and_its_dc(options, lines):
    card = play(bout(wren={"bonuses": {"tumble": 15}}), "tumble", "10", **options)
    assert [line for line in lines if line not in card] == []


def test_one_stumble_makes_the_whole_tumble_a_failure():
    bench = bout(wren={"bonuses": {"tumble": 0}}).add("Imp", attacks=())
    assert "Failure\nWren stumbles, but keeps going" in play(bench, "tumble", "1 20", how="past", passing="Imp")


@pytest.mark.parametrize(("who", "condition"), [("Mule", "fatigued"), ("Wren", "disabled")])
def test_a_refused_charge_names_whichever_of_rider_and_mount_is_unfit(who, condition):
    bench = mounted(bout(), "Wren")
    bench.give(who, condition)
    with refusal(f" is {condition}, and cannot charge") as refused:
        play(bench, "charge")
    assert who in str(refused.value)


@pytest.mark.parametrize(
    ("traits", "rides", "provokes"),
    [(("ride-by attack",), True, False), (("ride-by attack",), False, True), ((), True, True)],
)
def test_ride_by_attack_provokes_nothing_from_the_target_and_rides_on(traits, rides, provokes):
    bench = bout(*traits, at="A1 F1", attacks=(Attack("pike", 0, (Damage("1"),), reach=10),))
    bench = in_turns(mounted(bench, "Wren", at="A2", size="medium") if rides else bench)
    card = play(bench, "charge", "2 2" if provokes else "2")
    assert ("free attack" in card, "Higher ground" in card, "The attack\n" in card) == (provokes, rides, True)
    bench.do("move", "Wren", "" if provokes else "2", to="E5", force=provokes)
    assert any("A charge takes the whole turn" in note for note in notes(bench)) == provokes


def test_the_card_says_how_long_a_charger_is_exposed():
    assert "is 2 worse during the charge." in play(bout(), "charge", "2")
    assert "is 2 worse until its next turn." in play(in_turns(bout()), "charge", "2")


def test_a_mount_that_carried_a_charge_cannot_attack_that_turn():
    bench = in_turns(mounted(bout(), "Wren", attacks=(CLAW,)))
    play(bench, "charge", "2")
    with refusal("A charge takes the whole turn"):
        bench.attack("Mule", "Ogre", "")


def test_setting_a_weapon_is_a_standard_action_that_a_charger_has_not():
    spear = Attack("spear", 0, CLUB.damage, ("set",))
    bench = in_turns(bout(wren={"attacks": (spear, BOW)}))
    bench.do("ready", "Wren", kind="set")
    assert "already used its standard action" in bench.use("Wren", "total defense")
    bench = in_turns(bout(wren={"attacks": (spear,)}))
    play(bench, "charge", "2")
    with refusal("A charge takes the whole turn"):
        bench.do("ready", "Wren", kind="set")


def test_a_mount_with_no_hooves_is_told_why_it_does_not_trample():
    assert "but Mule has none" in play(mounted(bout("trample"), "Wren"), "overrun", "20 1")
    bench = mounted(bout("trample"), "Wren", attacks=(Attack("hooves", 0, (Damage("3"),), ("natural",)),))
    card = play(bench, "overrun", "20 1 10")
    assert ("has none" in card, "\nTrample\nMule: d20" in card, bench.hp("Ogre")) == (False, True, [47])


def test_a_foe_that_cannot_fall_is_barged_past():
    assert "Success\nWren barges past Ogre" in play(edit(bout(), "Ogre", defences=STEADY), "overrun", "20 1")


@pytest.mark.parametrize(
    ("traits", "options", "total"), [(("improved bull rush",), {}, 14), ((), {"charging": True}, 12)]
)
def test_the_feat_adds_four_to_a_bull_rush_and_a_charge_two(traits, options, total):
    assert f"= {total}\nOgre: d20" in play(bout(*traits), "bullrush", "10 1", **options)


def test_a_bull_rush_stops_at_whoever_stands_behind():
    bench = bout(at="A1 B1").add("Imp", at="D1", attacks=())
    play(bench, "bullrush", "20 1")
    assert squares(bench) == "B1 C1"


def test_a_bull_rush_pushes_five_feet_with_no_move_left():
    bench = in_turns(bout(at="A1 H1"))
    bench.do("move", "Wren", to="G1")
    play(bench, "bullrush", "20 1")
    assert bench["Ogre"].at == "I1"


@pytest.mark.parametrize("absent", ["Wren", "Ogre"])
def test_a_bull_rush_is_told_in_feet_if_either_is_off_the_map(absent):
    assert "drives Ogre back" in play(edit(bout(at="A1 B1"), absent, at=None), "bullrush", "11 10")


def test_a_charging_bull_rush_fails_if_its_foe_is_gone_when_it_arrives():
    bench = settle(bout(at="A1 F1").add("Imp", at="B2"), prompts="all")
    play(bench, "bullrush", charging=True)
    assert "Failure\nOgre is no longer in reach." in edit(bench, "Ogre", at="L9").answer("Hold")


def test_which_ability_a_secret_creature_resists_with_is_not_shown():
    bench = bout(scores={"dex": 14})
    assert "+2 Dexterity" in play(bench, "trip", "19 20 1")
    assert "Strength or Dexterity" in bench.public
    bench = bout(wren={"scores": {"dex": 14}, "attacks": ()})
    play(bench, "trip", "19 20 1", "Ogre")
    assert ("+2 Dexterity" in bench.public, "Strength or Dexterity" in bench.public) == (True, False)


def test_an_overrun_takes_an_action_a_foe_at_most_one_size_larger_and_comes_once_a_round():
    bench = in_turns(bout(size="large"))
    assert "Success" in play(bench, "overrun", "20 1")
    with refusal("its one overrun attempt"):
        play(bench, "overrun")
    bench = bout()
    bench.give("Wren", "nauseated")
    with refusal("nauseated"):
        play(bench, "overrun")


@pytest.mark.parametrize(("wren", "condition"), [({"defences": STEADY}, ""), ({}, "dazed")])
def test_an_overrun_is_countered_only_by_the_able_on_one_who_can_fall(wren, condition):
    bench = bout(wren=wren)
    if condition:
        bench.give("Ogre", condition)
    assert "the counter" not in play(bench, "overrun", "1 20")


def test_an_overrun_that_is_avoided_out_of_turn_is_noted():
    bench = in_turns(bout())
    bench.next()
    bench.give("Ogre", "paralyzed")
    play(bench, "overrun")
    assert any("turn" in note for note in notes(bench))


def test_a_hoof_is_only_for_a_rider_with_trample_and_a_foe_that_fell():
    hooves = (Attack("hoof", 0, (Damage("3"),), ("natural",)),)
    for bench in (bout(), edit(bout("trample"), "Ogre", defences=STEADY)):
        assert "hoof" not in play(mounted(bench, "Wren", attacks=hooves), "overrun", "20 1")


def test_a_tumble_goes_on_through_a_second_foe_with_a_harder_check():
    bench = bout(wren={"bonuses": {"tumble": 20}, "speed": 60}).map("......")
    edit(edit(bench, "Wren", at="A1"), "Ogre", at="B1").add("Imp", at="C1", attacks=())
    card = play(bench, "tumble", "5 7")
    assert ("Through Imp, DC 27" in card, bench["Wren"].at) == (True, "D1")


def test_a_bull_rush_with_ten_feet_left_pushes_no_farther_over_rough_ground():
    bench = bout(wren={"speed": 10}).map(".~~...")
    play(in_turns(edit(edit(bench, "Wren", at="A1"), "Ogre", at="B1")), "bullrush", "20 1")
    assert squares(bench) == "B1 C1"


def test_one_who_follows_a_bull_rush_provokes_from_its_second_square():
    bench = bout(at="A1 B1").add("Imp", at="C2", attacks=(CLAW,))
    assert "The bull rush takes Wren out of a square that Imp threatens" in play(bench, "bullrush", "15 10 99 2")
