"""What each side of a 3.5 grapple can do, and what the card tells it."""

import pytest

from bot.model.abilities import Apply, Attack, Call, Feature
from bot.model.stats import RoutineEntry
from bot.model.terms import SELF, Damage, Defence
from tests.rules.bench import CLUB
from tests.rules.probes import act, edit, harm, is_true, notes, play, refusal, settle
from tests.rules.third.bouts import BITE, BOW, CLAW, KNIFE, SWORD, bout, in_turns, mounted, squares

GRAB = Attack("bite", 0, (Damage("2"),), ("natural",), on_hit=(Call("improved grab"),))
STICKY = Attack("tongue", 0, (Damage("2"),), ("natural",), on_hit=(Call("improved grab", {"sticks": 1}),))


def held(at=None, wren=None, **ogre):
    """Wren holds Ogre, who has 1 point of nonlethal damage."""
    bench = bout("improved grapple", at=at, wren={"bonuses": {"grapple": 0}} | (wren or {}), **ogre)
    play(bench, "grapple", "19 20 1 1")
    return bench


def join(bench, name, target, **stats):
    bench.add(name, **{"attacks": (), "initiative": 5} | stats)
    play(bench, "grapple", "20 1 1", name, target=target)
    return bench


def test_the_card_tells_holder_and_held_their_options():
    card = play(bout("improved grapple"), "grapple", "19 20 1 1")
    assert "Ogre can damage, pin, escape, move the grapple or attack at -4 with a light or natural weapon." in card
    assert "Wren can damage, pin, escape, move the grapple, let go or attack at -4 with a light or natural" in card
    assert "/grapple offers these as buttons." in card


def test_options_that_have_not_changed_are_not_told_again():
    assert " can " not in play(held(), "grapple", "1 10", how="pin")


def test_after_a_pin_the_options_narrow_for_both():
    card = play(held(), "grapple", "11 10", how="pin")
    assert "Ogre can escape." in card
    assert "Wren can damage, pin, move the grapple, let go or attack at -4 with a natural weapon." in card


def test_the_options_are_those_against_the_foe_on_this_card():
    bench = held().add("Imp", attacks=())
    play(bench, "grapple", "20 1 1", "Ogre", how="damage")
    assert "Wren can damage, pin, escape, move the grapple or attack" in play(bench, "grapple", "20 1 1", "Imp")


def test_no_options_are_told_to_the_free_or_the_senseless():
    bench = held()
    bench.give("Ogre", "paralyzed")
    card = play(bench, "grapple", how="pin")
    assert ("Nobody is able to resist." in card, "Ogre can" in card, "Wren can" in card) == (True, False, True)
    assert "/grapple offers" not in play(bench, "grapple", how="release")


@pytest.mark.parametrize(("how", "heading"), [("pin", "Pin"), ("move", "Move the grapple"), ("escape", "Escape")])
def test_a_deed_is_headed_by_its_name(how, heading):
    assert f"\n{heading}\nWren: d20" in play(held(), "grapple", "1 10", how=how)


@pytest.mark.parametrize(("how", "dice", "hp"), [("release", "", 0), ("pin", "1 10", -1)])
def test_letting_go_is_no_strain_for_the_disabled(how, dice, hp):
    bench = held()
    bench.damage("Wren", 25), bench.damage("Wren", 25)
    play(bench, "grapple", dice, how=how)
    assert bench.hp("Wren") == [hp]


def test_moving_the_grapple_has_no_penalty_for_earlier_attacks():
    bench = in_turns(held(wren={"bonuses": {"base attack": 11}}))
    cards = [play(bench, "grapple", "1 20", how=how) for how in ("pin", "pin", "move")]
    assert ["later attack" in card for card in cards] == [False, True, False]


def test_escape_artist_serves_only_as_the_turns_first_attempt():
    bench = in_turns(held(wren={"bonuses": {"base attack": 6, "escape artist": 12}}))
    first, second = (play(bench, "grapple", "1 20", how="escape") for _ in range(2))
    assert ("+12 Escape artist" in first, "Escape artist" in second, "-5 later attack" in second) == (True, False, True)


def test_the_one_who_pins_may_let_go_though_it_did_not_take_hold():
    bench = held()
    play(bench, "grapple", "11 10", "Ogre", how="pin")
    assert "Ogre lets go of Wren." in play(bench, "grapple", "", "Ogre", how="release")
    assert bench.conditions("Wren") == bench.conditions("Ogre") == []


@pytest.mark.parametrize(("how", "target"), [("damage", "Imp"), ("break pin", "Ogre"), ("", "Imp")])
def test_one_who_pins_attends_only_to_the_pinned(how, target):
    bench = join(held(), "Imp", "Wren")
    play(bench, "grapple", "11 10", how="pin")
    with refusal("is busy pinning"):
        play(bench, "grapple", how=how, target=target)


def test_a_pin_helps_to_move_only_a_grapple_of_two():
    bench = held()
    assert "foe pinned" not in play(bench, "grapple", "1 10", how="move")
    play(bench, "grapple", "11 10", how="pin")
    join(bench, "Imp", "Ogre")
    assert "foe pinned" not in play(bench, "grapple", "1 10", how="move")
    assert "Success\nWren drags Ogre and Imp up to 15 ft." in play(bench, "grapple", "20 1 1", how="move")


@pytest.mark.parametrize(("speed", "feet"), [(5, 5), (20, 10), (35, 15), (40, 20)])
def test_a_grapple_moves_at_half_speed_rounded_down_to_a_square(speed, feet):
    assert f"drags Ogre up to {feet} ft." in play(held(wren={"speed": speed}), "grapple", "11 10", how="move")


@pytest.mark.parametrize(("at", "ends"), [("E5 E6", "E2 E3"), ("E5 D4", "G7 F6"), ("E5 F4", "C7 D6")])
def test_with_no_square_named_the_dragger_backs_straight_away(at, ends):
    bench = held(at=at)
    card = play(bench, "grapple", "11 10", how="move")
    assert (squares(bench), f"drags Ogre along, and stops at {ends[:2]}." in card) == (ends, True)


def test_a_grapple_dragged_to_its_own_square_stays():
    assert "no room to drag" in play(held(at="E5 F5"), "grapple", "11 10", to="E5")


def test_breaking_a_pin_succeeds_or_fails_by_the_check():
    bench = held()
    play(bench, "grapple", "11 10", how="pin")
    join(bench, "Imp", "Wren")
    assert "Failure\nOgre is still pinned." in play(bench, "grapple", "1 10", "Imp", how="break pin")
    assert bench["Ogre"].has("pinned")
    assert "Success\nOgre is still grappling, but" in play(bench, "grapple", "20 1", "Imp", how="break pin")


def test_slipping_a_pin_is_a_success_that_leaves_the_grapple():
    bench = held()
    play(bench, "grapple", "11 10", how="pin")
    assert "Success\nOgre breaks the pin" in play(bench, "grapple", "11 10", "Ogre", how="escape")
    assert bench.conditions("Ogre") == ["grappling"]


@pytest.mark.parametrize(
    ("dice", "is_free"), [("10 10 11 1 9", True), ("10 10 1 11", False), ("10 9 10 11 1", True), ("10 9 11", False)]
)
def test_a_dead_heat_against_one_of_several_is_rolled_again(dice, is_free):
    bench = join(held(), "Imp", "Ogre")
    card = play(bench, "grapple", dice, "Ogre", how="escape")
    assert (bench.conditions("Ogre") == [], "dead heat" in card) == (is_free, dice != "10 9 11")


@pytest.mark.parametrize(("dice", "damage"), [("1d4-1", 5), ("1d4+7", 5)])
def test_a_foes_weapon_is_used_with_ones_own_strength(dice, damage):
    blade = Attack("knife", 9, (Damage(dice, "piercing"), Damage("5", "fire")), ("light",))
    bench = held(wren={"scores": {"str": 14}}, attacks=(blade,))
    assert "Miss" in play(bench, "grapple", "11 10 11", how="use weapon")
    play(bench, "grapple", "11 10 12 3", how="use weapon")
    assert bench.hp("Ogre") == [50 - damage]


@pytest.mark.parametrize(
    "weapon", [Attack("dart", 0, (), ("light", "ranged")), Attack("sting", 0, (), ("light", "natural")), SWORD]
)
def test_only_a_light_melee_weapon_can_be_turned_on_its_wielder(weapon):
    with refusal("holds no light weapon"):
        play(held(attacks=(weapon,)), "grapple", how="use weapon")


def test_a_monster_squeezes_and_pins_with_the_weapon_that_took_hold():
    bench = bout(attacks=(GRAB,))
    assert "Ogre and Wren are grappling." in bench.attack("Ogre", "Wren", "15 11 10")
    assert "Wren can damage, pin, escape" in bench.public
    assert "Wren takes 2" in play(bench, "grapple", "11 10", "Ogre", how="damage")
    play(bench, "grapple", "11 10", "Ogre", how="pin")
    assert (bench.hp("Wren"), bench["Wren"].nonlethal) == ([44], 0)
    with refusal("already deals lethal damage"):
        play(bench, "grapple", "", "Ogre", how="lethal")


def test_improved_grab_is_not_tried_twice_or_on_the_ungraspable():
    bench = bout(attacks=(GRAB,))
    bench.attack("Ogre", "Wren", "15 11 10")
    assert "tries to hold" not in bench.attack("Ogre", "Wren", "19")
    slippery = bout(wren={"defences": (Defence("immune", "grappling"),)}, attacks=(GRAB,))
    assert "tries to hold" not in slippery.attack("Ogre", "Wren", "19")


@pytest.mark.parametrize(("weapon", "dice", "stays_on"), [(GRAB, "15 11 10", False), (STICKY, "15", True)])
def test_one_that_only_sticks_to_a_rider_leaves_it_in_the_saddle(weapon, dice, stays_on):
    bench = mounted(bout(attacks=(weapon,)), "Wren")
    card = bench.attack("Ogre", "Wren", dice)
    assert (bool(bench["Wren"].mount), "pulled from the saddle" in card) == (stays_on, not stays_on)


@pytest.mark.parametrize(("size", "most"), [("small", 8), ("tiny", 8), ("huge", 1), ("colossal", 1)])
def test_the_small_count_half_in_a_grapple_and_the_huge_fill_it(size, most):
    bench = bout(wren={"attacks": (), "bonuses": {"grapple": -30}})
    for number in range(most + 1):
        bench.add(f"Imp {number}", size=size, attacks=())
    for number in range(most):
        play(bench, "grapple", "20 1" if number else "19 20 1", f"Imp {number}", force=size == "tiny")
        assert not any("no room" in note for note in notes(bench))
    with refusal("one size larger" if size == "tiny" else "no room for another"):
        play(bench, "grapple", "", f"Imp {most}")


def test_a_deed_used_by_name_asks_which_foe_unless_one_is_named():
    bench = settle(join(held(), "Imp", "Wren"), prompts="all")
    bench.use("Wren", "pin", "11 10")
    assert (bench.asked, bench.fight.questions[0].default) == (["Ogre", "Imp"], str(bench["Ogre"].id))
    assert "Imp is pinned" in bench.answer("Imp")


@pytest.mark.parametrize("deed", ["escape", "move the grapple"])
def test_a_deed_against_everyone_asks_for_no_foe(deed):
    bench = settle(join(held(), "Imp", "Wren"), prompts="all")
    assert ("Failure" in bench.use("Wren", deed, "1 10"), bench.asked) == (True, [])


def test_a_deed_chosen_after_being_pinned_is_not_made():
    bench = settle(held(), prompts="all")
    play(bench, "grapple")
    bench.give("Wren", "pinned", source="Ogre")
    assert "Wren is pinned, and can only try to escape the pin." in bench.answer("Damage")


def test_a_monster_has_one_natural_attack_on_a_later_turn_of_a_grapple():
    bench = in_turns(held(wren={"attacks": (CLAW, BITE, KNIFE)}))
    assert is_true(bench, "began turn grappling")
    bench.attack("Wren", "Ogre", "2", attack="claw")
    with refusal("only one natural weapon a turn"):
        bench.attack("Wren", "Ogre", "2", attack="bite")
    assert "Miss" in bench.attack("Wren", "Ogre", "2", attack="knife")


@pytest.mark.parametrize(
    ("routine", "is_allowed"), [("knife knife", True), ("claw claw", False), ("knife sword", False)]
)
def test_a_full_attack_in_a_grapple_takes_one_light_weapon(routine, is_allowed):
    entries = tuple(map(RoutineEntry, routine.split()))
    bench = held(wren={"attacks": (CLAW, KNIFE, SWORD), "routine": entries})
    assert is_true(bench, "can make a full attack") == is_allowed


def test_a_light_missile_weapon_is_no_use_in_a_grapple():
    bench = held(wren={"attacks": (Attack("sling", 0, BOW.damage, ("light", "ranged")),)})
    with refusal("only a light or natural weapon"):
        bench.attack("Wren", "Ogre", "")


def gullet(*weapons, bites=True):
    """Ogre has swallowed Wren."""
    cut = act(Call("cut free", {"ac": 12, "damage": 5}), name="Cut", aim=SELF)
    inside = Feature("swallowed", actions=(cut, act(Call("climb out"), name="Climb", aim=SELF)))
    gulp = act(Call("swallow whole", {"sizes": 0}, (Apply("swallowed", inside),)), name="Gulp")
    bench = bout(wren={"attacks": weapons}, attacks=(STICKY, BITE) if bites else (STICKY,), actions=(gulp,))
    bench.attack("Ogre", "Wren", "15")
    return bench


@pytest.mark.parametrize(
    "weapon", [SWORD, Attack("sap", 0, CLUB.damage, ("light",)), Attack("hook", 0, (), ("light",))]
)
def test_cutting_free_takes_a_light_edge_or_point(weapon):
    bench = gullet(weapon)
    bench.use("Ogre", "Gulp", "20 1", targets="Wren")
    assert "Failure\nWren has no light slashing or piercing weapon" in bench.use("Wren", "Cut")


def test_the_cuts_from_inside_add_up_to_a_way_out():
    bench = gullet(KNIFE)
    bench.use("Ogre", "Gulp", "20 1", targets="Wren")
    assert "It cuts for 4: 1d4" in bench.use("Wren", "Cut", "12 4")
    assert bench["Wren"].has("swallowed")
    assert "cuts its way out" in bench.use("Wren", "Cut", "12 1")


@pytest.mark.parametrize(("bites", "hp"), [(True, 44), (False, 48)])
def test_one_who_climbs_out_is_held_in_the_jaws_again(bites, hp):
    bench = gullet(KNIFE, bites=bites)
    bench.use("Ogre", "Gulp", "20 1", targets="Wren")
    bench.use("Wren", "Climb", "20 1")
    play(bench, "grapple", "20 1" if bites else "20 1 1", "Ogre", how="damage")
    assert bench.hp("Wren") == [hp]


@pytest.mark.parametrize(("named", "other"), [("Wren", "Pal"), ("Pal", "Wren")])
def test_of_two_that_are_held_only_the_one_named_is_swallowed(named, other):
    bench = gullet(KNIFE).add("Pal", player=True)
    bench.attack("Ogre", "Pal", "19", force=True)
    bench.use("Ogre", "Gulp", "20 1", targets=named)
    assert (bench.conditions(named), bench.conditions(other)) == (["swallowed"], ["grappling"])


def test_what_a_holder_does_to_the_held_spares_one_who_holds_it():
    crush = act(Call("to those it holds", do=(harm(1),), who="user"), name="Crush")
    bench = edit(held(actions=(crush,)), "Wren", actions=(crush,))
    bench.use("Ogre", "Crush"), bench.use("Wren", "Crush")
    assert bench.hp("Wren", "Ogre") == [50, 49]


def test_a_pin_ends_with_the_grapple_when_the_holder_is_stunned():
    bench = held()
    play(bench, "grapple", "11 10", how="pin")
    bench.give("Wren", "stunned")
    assert bench.conditions("Ogre") == []


def test_the_pinned_have_no_dexterity_at_all():
    bench = held().add("Pal", player=True, attacks=(BOW,))
    play(bench, "grapple", "11 10", how="pin")
    assert "AC 5 " in bench.attack("Pal", "Ogre", "2")


def test_an_escape_that_fails_is_a_failure_and_one_that_works_a_success():
    bench = held()
    assert "Failure\nOgre is still held" in play(bench, "grapple", "1 10", "Ogre", how="escape")
    assert "Success\nOgre breaks free" in play(bench, "grapple", "20 1", "Ogre", how="escape")


def test_a_deed_is_open_if_any_one_foe_allows_it():
    bench = join(held(attacks=(KNIFE,)), "Imp", "Wren")
    assert is_true(bench, "grapple allows:use weapon")


def test_a_grapple_with_one_member_off_the_map_is_moved_in_feet():
    bench = edit(join(held(at="E5 F5"), "Imp", "Wren", at="D5"), "Imp", at=None)
    assert "up to 15 ft" in play(bench, "grapple", "20 1 1", how="move")


def test_taking_hold_fails_if_the_free_attack_hurts():
    assert "Failure\nThe attack of opportunity hurt Wren" in play(bout(attacks=(CLUB,)), "grapple", "15 1")


def test_of_two_that_are_held_only_one_is_swallowed_at_a_time():
    bench = gullet(KNIFE).add("Pal", player=True).add("Imp")
    bench.attack("Ogre", "Pal", "19", force=True)
    bench.use("Ogre", "Gulp", "20 1", targets="Imp", force=True)
    assert (bench.conditions("Wren"), bench.conditions("Pal")) == (["swallowed"], ["grappling"])


def test_damage_with_no_type_from_a_hold_is_still_reduced_by_damage_reduction():
    bench = bout(wren={"defences": (Defence("resist", "physical", 1),)}, attacks=(GRAB,))
    bench.attack("Ogre", "Wren", "15 11 10")
    play(bench, "grapple", "11 10", "Ogre", how="damage")
    assert bench.hp("Wren") == [48]
