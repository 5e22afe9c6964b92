"""Who may try each 5e manoeuvre, and where it leaves them on a map."""

import pytest

from bot.engine.scene import Scene
from bot.model.abilities import Attack, Feature
from bot.model.terms import Damage, Defence, Modifier, RunUp
from bot.rules.orders import carry_out
from tests.rules.bench import PLAYER
from tests.rules.fifth.duels import BOW, begun, bout, edge_on
from tests.rules.probes import classed, edit, is_true, notes, play, refusal, settle


@pytest.mark.parametrize(
    ("order", "condition"),
    [
        ("charge", "charmed"),
        ("disarm", "charmed"),
        ("shove", "charmed"),
        ("grapple", "charmed"),
        ("charge", "frightened"),
        ("climb", "frightened"),
        ("overrun", "frightened"),
        ("tumble", "frightened"),
        ("climb", "turned"),
        ("overrun", "turned"),
        ("climb", "restrained"),
    ],
)
@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_what_forbids_a_manoeuvre(order, condition, rules):
    bench = bout(rules=rules, size="huge" if order == "climb" else "medium")
    bench.give("Wren", condition, source="Ogre")
    with refusal(condition):
        play(bench, order)


@pytest.mark.parametrize("order", ["climb", "disarm", "shove"])
def test_a_foe_must_be_in_reach(order):
    with refusal("out of reach"):
        play(bout(at="A1 C1", size="huge" if order == "climb" else "medium"), order)


def test_a_disarm_with_a_bow_goes_by_its_range():
    assert "Success" in play(bout({"attacks": (BOW,)}, at="A1 D1"), "disarm", "20 1")
    with refusal("carries 50 ft"):
        play(bout({"attacks": (BOW,)}, at="A1 L1"), "disarm")


def test_a_disarm_fails_if_its_weapon_is_gone_by_the_answer():
    bench = bout(prompts="all")
    play(bench, "disarm")
    assert "Failure\nWren no longer has its rod." in edit(bench, "Wren", attacks=()).answer("Athletics")


def test_a_charge_of_twenty_feet_has_advantage_even_with_a_charge_of_its_own():
    gore = Feature("Gore", run_up=RunUp(10))
    bench = begun(bout({"features": (gore,)}, at="A1 F1"))
    assert "advantage" in play(bench, "charge", "2 2")


@pytest.mark.parametrize(("target", "is_allowed"), [("C1", False), ("D1", True), ("E1", True)])
def test_a_monsters_own_charge_allows_a_shorter_run_with_no_advantage(target, is_allowed):
    bench = begun(bout({"features": (Feature("Gore", run_up=RunUp(10)),)}, at=f"A1 {target}"))
    if is_allowed:
        card = play(bench, "charge", "2")
        assert ("gives no advantage.\nWren: d20 (2" in card, "Movement left" in card) == (True, True)
    else:
        with refusal("10"):
            play(bench, "charge")


def test_a_standard_charge_needs_no_sight_but_a_reckless_one_does():
    bench = bout(at="A1 G1")
    bench.give("Ogre", "invisible")
    with refusal("must sense its target"):
        play(settle(bench, charge="reckless"), "charge")
    assert "Miss" in play(settle(bench, charge="standard"), "charge", "2")


def test_a_reckless_charge_is_the_turns_only_line():
    bench = begun(settle(bout(at="A1 G1"), charge="reckless"))
    bench.do("move", "Wren", to="B1")
    with refusal("must be one straight line"):
        play(bench, "charge")
    assert "The attack\nWren: " in play(bench, "charge", "2 2", force=True)


def test_a_reckless_lance_doubles_the_whole_damage():
    bench = settle(bout({"attacks": (Attack("lance", 0, (Damage("1d6+1"),), ("lance",)),)}), charge="reckless")
    play(bench, "charge", "15 15 3")
    assert bench.hp("Ogre") == [42]


def test_a_mount_that_has_carried_a_charge_has_no_move_left():
    bench = bout(at="A1 H2").add("Mule", player=True, size="large", at="A2", initiative=15)
    bench.do("mount", "Wren", mount="Mule")
    play(begun(bench), "charge", "2 2")
    bench.next()
    with refusal("ft"):
        bench.do("move", "Mule", to="F3")


def climbed(**more):
    bench = bout(size="huge", **more)
    play(bench, "climb", "20 1")
    return bench


def test_a_climber_ends_in_its_foes_space():
    assert climbed(at="A1 B1")["Wren"].at != "A1"


@pytest.mark.parametrize(("options", "is_hidden"), [({}, True), ({"skill": "athletics"}, False)])
def test_the_better_skill_of_a_secret_climber_is_not_shown(options, is_hidden):
    bench = bout({"size": "huge"})
    play(bench, "climb", "1 20", "Ogre", **options)
    assert ("Athletics or Acrobatics" in bench.public) == is_hidden


def test_dislodging_takes_an_action():
    bench = climbed()
    bench.give("Ogre", "turned")
    with refusal("turned"):
        play(bench, "dislodge", actor="Ogre")


def test_a_player_cannot_choose_the_skill_of_another_who_clings():
    bench = bout({"size": "huge"})
    play(bench, "climb", "20 1", "Ogre")
    scene = Scene(bench.fight, bench.rules, bench.revision, PLAYER)
    with refusal("Leave skill out"):
        carry_out(scene, "dislodge", {"actor": "Wren", "target": "Ogre", "skill": "athletics"})


def test_a_grapple_takes_hold_of_all_but_the_immune():
    assert "Failure\nOgre twists free." in play(bout(), "grapple", "1 10")
    assert "Failure\nOgre is immune to being grappled." in play(
        bout(defences=(Defence("immune", "grappled"),)), "grapple", "20 1"
    )
    bench = bout()
    assert "Success" in play(bench, "grapple", "20 1")
    assert "Athletics against Athletics\n" in bench.use("Ogre", "escape", "1 20")


@pytest.mark.parametrize(
    ("options", "dice", "ends"), [({"how": "away"}, "20 1", "D2"), ({"how": "aside", "to": "C3"}, "20 20 1", "C3")]
)
def test_a_shove_moves_its_target_on_the_map(options, dice, ends):
    bench = bout(at="B2 C2")
    assert (f"and stands at {ends}" in play(bench, "shove", dice, **options), bench["Ogre"].at) == (True, ends)


@pytest.mark.parametrize(("how", "at"), [("away", "B2 C2"), ("aside", None)])
def test_only_a_shove_aside_on_a_map_takes_a_square(how, at):
    with refusal("to picks the square of a shove aside"):
        play(bout(at=at), "shove", how=how, to="C3")


def test_a_square_is_no_use_if_the_target_is_off_the_map():
    with refusal("to picks the square"):
        play(edit(bout(at="B2 C2"), "Ogre", at=None), "shove", to="C3")


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"how": "away"}, "cannot go away: it needs a free square 5 ft off."),
        ({"to": "h8"}, "cannot go to H8: it needs a free square 5 ft off, still in reach."),
    ],
)
def test_a_shove_needs_room(options, saying):
    with refusal(saying):
        play(bout(at="B1 A1"), "shove", **options)


def test_a_shove_with_no_room_can_still_knock_prone_or_be_forced():
    assert "Ogre is prone" in play(bout(at="B1 A1"), "shove", "20 1", how="prone")
    assert "Success\nOgre gives way, but has no room" in play(bout(at="B1 A1"), "shove", "20 1", how="away", force=True)


@pytest.mark.parametrize(("how", "dice", "is_free"), [("away", "20 1", True), ("aside", "20 20 1", False)])
def test_off_a_map_only_a_shove_away_breaks_its_targets_hold(how, dice, is_free):
    bench = bout()
    play(bench, "grapple", "20 1", "Ogre")
    play(bench, "shove", dice, how=how)
    assert (bench.conditions("Wren") == []) == is_free


def test_an_overrun_can_push_its_foe_aside_on_the_map():
    bench = bout(at="A2 B2", prompts="all", attacks=())
    play(bench, "overrun", "20 1")
    card = bench.answer("Aside")
    assert (bench["Ogre"].at != "B2", f"pushed aside, and stands at {bench['Ogre'].at}." in card) == (True, True)


@pytest.mark.parametrize(("at", "said"), [("A1 D1", "stops short at C1."), (None, "stops short.")])
def test_a_failed_tumble_says_where_it_stops(at, said):
    assert said in play(bout(at=at), "tumble", "1 20")


def test_a_tumble_as_a_bonus_action_leaves_the_action():
    bench = begun(bout())
    play(bench, "tumble", "1 20", using="bonus")
    bench.attack("Wren", "Ogre", "2")
    assert notes(bench) == []


@pytest.mark.parametrize(
    ("wren", "dc"), [(classed("monk 1"), 14), (classed("monk 1", rules="5e"), 11), (classed("rogue 1"), 11)]
)
def test_a_2024_monk_grapples_with_the_better_of_strength_and_dexterity(wren, dc):
    assert f"DC {dc}" in play(bout(wren | {"scores": {"str": 12, "dex": 18}}, rules="5e-2024"), "grapple", "1")


@pytest.mark.parametrize(("strength", "save"), [(16, "dex save"), (18, "str save"), (20, "str save")])
def test_in_2024_advantage_is_worth_four_in_the_choice_of_save(strength, save):
    bench = bout(rules="5e-2024", prompts="all", scores={"str": strength}, features=(edge_on("dex save"),))
    play(bench, "grapple")
    assert bench.fight.questions[0].default == save


def test_in_2024_one_that_fails_both_saves_is_not_asked():
    bench = bout(rules="5e-2024", prompts="all")
    bench.give("Ogre", "paralyzed")
    assert ("Wren holds Ogre" in play(bench, "grapple"), bench.asked) == (True, [])


@pytest.mark.parametrize(("how", "dice"), [("prone", "1 1"), ("away", "1")])
def test_a_2024_shove_is_an_attack_and_a_save_against_what_it_would_do(how, dice):
    bench = begun(bout(rules="5e-2024", features=(edge_on("save", "advantage", "against:prone"),)))
    card = play(bench, "shove", dice, how=how)
    assert ("Talent" in card, "In place of one attack" in card, is_true(bench, "did:attack")) == (
        how == "prone",
        True,
        True,
    )


def test_hiding_with_nobody_to_see_works_on_any_roll():
    card = edit(bout(), "Ogre", hidden=True).use("Wren", "hide", "1", bonus="-1")
    assert ("Stealth against passive Perception" in card, "Success" in card) == (True, True)


@pytest.mark.parametrize(("how", "dice", "says_so"), [("aside", "20 20 1", True), ("away", "20 1", False)])
def test_only_one_shoved_aside_is_said_to_stay_in_reach(how, dice, says_so):
    assert ("still within reach of Wren" in play(bout(), "shove", dice, how=how)) == says_so


def test_in_2024_one_that_fails_only_one_kind_of_save_is_still_asked():
    doomed = Feature("Clumsy", modifiers=(Modifier(("dex save",), fails=True),))
    bench = bout(rules="5e-2024", prompts="all", features=(doomed,))
    play(bench, "grapple")
    assert bench.asked == ["Strength", "Dexterity"]


def test_a_standard_charge_heads_its_attack():
    assert "The attack\nWren: " in play(bout(), "charge", "2 2")
