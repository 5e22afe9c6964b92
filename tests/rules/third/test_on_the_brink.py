"""The edges of 3.5's hit points and scores: disabled, dying, sapped and drained."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Apply, Attack, Call, Feature, Trigger
from bot.model.terms import MAX_NUMBER, Damage, Defence, Lasting, Modifier, Power
from bot.rules.common import hit_points
from tests.rules.probes import act, classed, edit, harm, on, zap
from tests.rules.third.bouts import CLAW, bout, in_turns

SLEEPLESS = (Defence("immune", "unconscious"), Defence("immune", "dying"), Defence("immune", "helpless"))


def brought_to(hp, *traits, **wren):
    bench = edit(bout(*traits, wren=wren), "Wren", hp=1)
    if hp < 1:
        bench.damage("Wren", 1 - hp)
    return bench


def heal(bench, points):
    return bench.run(lambda scene: hit_points.heal(scene, [bench["Wren"]], str(points), temporary=False))


def zapping(*steps, at=None, **ogre):
    return bout(at=at, wren={"actions": (act(*steps),)}, **ogre)


@pytest.mark.parametrize(
    ("hp", "healed", "left"),
    [(0, 1, []), (-1, 1, ["disabled"]), (-1, 2, []), (-2, 1, ["stable", "unconscious"]), (1, 1, [])],
)
def test_healing_from_the_brink(hp, healed, left):
    bench = brought_to(hp)
    heal(bench, healed)
    assert bench.conditions("Wren") == left


@pytest.mark.parametrize(("hp", "wakes"), [(-2, True), (0, False), (1, False)])
def test_healing_wakes_only_one_who_was_out_from_its_wounds(hp, wakes):
    bench = brought_to(hp)
    bench.give("Wren", "unconscious")
    heal(bench, 5)
    assert bench.conditions("Wren") == ([] if wakes else ["unconscious"])


def test_setting_hit_points_raises_the_dead_and_the_same_number_stops_no_bleeding():
    bench = brought_to(-10)
    for hp, left in ((5, []), (-3, ["dying"]), (-3, ["dying"])):
        bench.run(lambda scene, hp=hp: scene.rules.set_hit_points(scene, bench["Wren"], hp))
        assert bench.conditions("Wren") == left


@pytest.mark.parametrize(
    ("kind", "points", "state"), [("", 3, "dying"), ("nonlethal", 3, "unconscious"), ("str", 10, "helpless")]
)
def test_no_immunity_keeps_one_up_past_its_last_point(kind, points, state):
    bench = brought_to(1, defences=SLEEPLESS)
    bench.damage("Wren", points, kind)
    assert bench["Wren"].has(state)


@pytest.mark.parametrize(("healed", "left"), [(1, ["stable"]), (2, [])])
def test_the_ferocious_need_to_be_stable_only_below_0(healed, left):
    bench = brought_to(-2, "ferocity")
    heal(bench, healed)
    assert bench.conditions("Wren") == left


def test_the_ferocious_do_not_bleed_at_0():
    assert "clinging to life" not in brought_to(0, "ferocity").begin()


@pytest.mark.parametrize(("face", "said"), [("10", "becomes stable (-1/50"), ("11", "loses 1 hit point (-2/50")])
def test_the_dying_roll_a_d100_as_their_turn_starts(face, said):
    assert said in brought_to(-1).begin(face)
    with pytest.raises(Refusal):
        brought_to(-1).begin("101")


def test_a_flaming_sap_only_burns_the_undead():
    sap = Attack("sap", 0, (Damage("6", "nonlethal"), Damage("2", "fire")))
    bench = bout(wren={"attacks": (sap,)}, type="undead")
    bench.attack("Wren", "Ogre", "15")
    assert (bench.hp("Ogre"), bench["Ogre"].nonlethal) == ([48], 0)


def test_a_massive_blow_or_spell_that_fells_still_calls_for_the_save():
    maul = Attack("maul", 0, (Damage("52"),))
    by_blow, by_spell = bout(wren={"attacks": (maul,)}), zapping(harm(52))
    by_blow.attack("Wren", "Ogre", "15 14"), zap(by_spell, "14")
    assert by_blow.conditions("Ogre") == by_spell.conditions("Ogre") == ["dead"]


@pytest.mark.parametrize(("nonlethal", "wakes"), [(9, False), (52, True), (60, False)])
def test_regeneration_says_when_it_brings_one_round(nonlethal, wakes):
    bench = bout(wren={"features": (on("turn start", Call("heal nonlethal", {"amount": 5})),)})
    bench.damage("Wren", nonlethal, "nonlethal")
    card = bench.begin()
    assert ("comes round" in card, f"{nonlethal - 5} nonlethal" in card) == (wakes, True)


@pytest.mark.parametrize(
    ("lasts", "is_cured", "hp"), [(Lasting(1), False, 43), (Lasting(1), True, 50), (None, True, 50)]
)
def test_a_poisons_second_dose_comes_only_if_it_runs_its_course(lasts, is_cured, hp):
    venom = Feature("venom", triggers=(Trigger("ends", (Call("when it runs out", do=(harm(7),)),)),))
    bench = in_turns(zapping(Apply("venom", venom, lasts)))
    zap(bench)
    if is_cured:
        bench.take("Ogre", "venom")
    bench.next(), bench.next()
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("dice", "said"), [("2", "takes 1 Strength damage"), ("1", "takes no strength damage")])
def test_ability_damage_of_less_than_a_point_is_none(dice, said):
    assert said in zap(zapping(Call("ability damage", {"kind": "str damage", "dice": "1d4-1"})), dice)


@pytest.mark.parametrize(("doubles", "dice", "lost"), [(1, "20 15", 4), (1, "15", 2), (0, "20 15", 2)])
def test_a_critical_hit_doubles_a_touch_that_saps_but_not_a_poison(doubles, dice, lost):
    sapping = Call("ability damage", {"kind": "str damage", "dice": "2", "doubles": doubles})
    bench = bout(wren={"attacks": (Attack("touch", 0, CLAW.damage, on_hit=(sapping,)),)})
    bench.attack("Wren", "Ogre", dice)
    assert bench["Ogre"].level_of("strength damage") == lost


def test_a_drain_in_a_blow_shows_the_hit_points_that_go_with_it():
    bench = zapping(Call("energy drain", {"levels": "1"}), level=4)
    assert ("Ogre: 45/" in zap(bench), bench["Wren"].temporary_hp) == (True, 5)


def test_draining_the_undead_feeds_nobody():
    bench = zapping(Call("energy drain", {"levels": "1"}), type="undead")
    assert ("immune to energy drain" in zap(bench), bench["Wren"].temporary_hp) == (True, 0)


def test_typed_ability_damage_shows_its_dice_and_how_the_creature_stands():
    card = bout().damage("Ogre", "1d4", "str", "3")
    assert ("1d4 (3" in card, "Ogre: 50/50" in card) == (True, True)
    assert f"{MAX_NUMBER}" in bout().damage("Ogre", MAX_NUMBER, "nonlethal").replace(",", "")


@pytest.mark.parametrize(("face", "hp"), [("50", 50), ("51", 45)])
def test_force_mixed_with_fire_may_still_pass_through_the_incorporeal(face, hp):
    brand = Attack("brand", 0, (Damage("2", "force"), Damage("3", "fire")), ("magical",))
    bench = bout(wren={"attacks": (brand,)}, tags=("incorporeal",))
    assert ("the damage counts" in bench.attack("Wren", "Ogre", f"15 {face}"), bench.hp("Ogre")) == (hp < 50, [hp])
    with pytest.raises(Refusal):
        bench.attack("Wren", "Ogre", "15 101")


def test_confusion_is_rolled_on_a_d100():
    bench = bout()
    bench.give("Wren", "confused")
    with pytest.raises(Refusal):
        bench.begin("101")


def test_of_two_spell_resistances_the_higher_counts():
    wards = tuple(Feature(f"Ward {n}", modifiers=(Modifier(("spell resistance",), n),)) for n in (12, 18))
    gift = Feature("Gift", actions=(act(harm(1)),), power=Power(level=5, spell=True, magical=True))
    bench = bout(wren={"features": (gift,)}, features=wards)
    assert ("has spell resistance 18." in zap(bench, "12"), bench.hp("Ogre")) == (True, [50])


@pytest.mark.parametrize(("name", "full", "moves"), [("Ogre", 29, True), ("Wolf", 13, False)])
def test_a_new_form_keeps_the_wounds_and_makes_room_for_itself(name, full, moves):
    bench = zapping(Call("change form", {"name": name}), at="A1 B1")
    bench.damage("Wren", 4)
    assert f"Wren changes shape: {name}." in zap(bench)
    assert (bench.hp("Wren"), bench["Wren"].at != "A1") == ([full - 4], moves)


def test_turning_adds_charisma_to_its_hit_dice_and_lasts_a_minute():
    bench = in_turns(bout(wren=classed("cleric 3", scores={"cha": 14}), type="undead", level=2))
    assert "Up to 7 Hit Dice" in bench.use("Wren", "turn undead", "10 1 1", targets="Ogre")
    while bench["Ogre"].has("turned"):
        bench.next()
    assert bench.fight.clock.round == 12


def test_the_destroyed_undead_are_shown_as_dead():
    bench = bout(wren=classed("cleric 4"), type="undead", level=1)
    assert "Ogre: 0/50" in bench.use("Wren", "turn undead", "10 1 1", targets="Ogre")
