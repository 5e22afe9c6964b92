"""Class features and masteries as they come up in a turn or a rest."""

import pytest
from msgspec.structs import replace

from bot.engine.features import is_immune
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Action, Apply, Attack, Call, Feature, Heal, Strike
from bot.model.stats import RoutineEntry
from bot.model.terms import SELF, Amount, Damage, Lasting, Power
from bot.rules.common.choices import LISTERS
from bot.rules.fifth.classes.blows import without_modifier
from tests.rules.fifth.duels import BOW, ROD, begun, bout
from tests.rules.probes import act, classed, edit, harm, is_true, notes, on, refusal, scene_of, zap


def test_action_surge_gives_one_more_action():
    bench = begun(bout(classed("fighter 2")))
    bench.attack("Wren", "Ogre", "2")
    assert "one more action this turn" in bench.use("Wren", "action surge")
    assert is_true(bench, "this turn:action surge")
    assert [bool(bench.attack("Wren", "Ogre", "2") and notes(bench)) for _ in range(2)] == [False, True]


def test_a_volley_takes_a_ranged_weapon():
    with refusal("has no weapon for Volley"):
        bout(classed("ranger 11", traits=("hunter", "volley"))).use("Wren", "volley", targets="Ogre")


def test_a_caught_missile_is_thrown_back_with_its_own_damage_type_and_a_range_of_twenty_feet():
    arrow = replace(BOW, damage=(Damage("1", "piercing"), Damage("1", "fire")))
    bench = bout(
        {"features": (on("was missed", Call("throw back", {"dice": "3"})),)},
        at="A1 F1",
        attacks=(replace(arrow, range=50),),
    )
    card = bench.attack("Ogre", "Wren", "2 15 15")
    assert ("long range" in card, "Ogre takes 3 piercing" in card) == (True, True)


def test_cunning_strikes_can_take_the_whole_sneak_attack_and_leave_other_effects():
    actions = (
        act(Call("cunning strike", {"dice": 1}, (Apply("prone"),)), aim=SELF),
        act(Apply("glad", Feature("glad", traits=("a", "b"))), aim=SELF, name="Cheer"),
    )
    bench = bout({"actions": actions, "features": (on("hits", Call("cunning sneak attack", {"dice": "1d6"})),)})
    bench.use("Wren", "Cheer"), bench.use("Wren", "Zap")
    card = bench.attack("Wren", "Ogre", "15")
    assert ("d6" in card, bench.hp("Ogre"), bench.conditions("Ogre"), bench.conditions("Wren")) == (
        False,
        [49],
        ["prone"],
        ["glad"],
    )


def test_a_missed_cantrip_with_no_damage_deals_no_half():
    bench = bout({"attacks": (Attack("net", 0, ()),), "features": (on("has missed", Call("half damage")),)})
    assert "takes half" not in bench.attack("Wren", "Ogre", "2")


def test_only_a_flurry_brings_the_open_hand():
    bench = begun(
        bout(classed("monk 3", traits=("open hand",), attacks=(replace(ROD, name="unarmed strike"),)), prompts="all")
    )
    bench.attack("Wren", "Ogre", "15")
    assert bench.asked == []
    bench.use("Wren", "flurry of blows", "15", targets="Ogre")
    assert "Topple" in bench.asked


@pytest.mark.parametrize(("die", "left"), [("10", 0), ("1", 1)])
def test_tactical_mind_is_refunded_if_the_check_still_fails(die, left):
    bench = bout(classed("fighter 2"), rules="5e-2024", prompts="all")
    bench.do("check", "Wren", f"5 {die}", skill="history", dc=12)
    bench.answer("Tactical Mind")
    assert bench["Wren"].spent.get("Second Wind", 0) == 1 - left


def test_an_attack_deals_a_type_if_any_part_of_it_does():
    brand = Attack("brand", 0, (Damage("1"), Damage("1", "fire")))
    assert [is_true(bout(), f"attack deals:{kind}", attack=brand) for kind in ("fire", "bludgeoning", "cold")] == [
        True,
        True,
        False,
    ]


def test_concentrating_on_one_spell_is_not_concentrating_on_another():
    bench = bout({"actions": (act(harm(1), concentration=Lasting(9)),)})
    bench.give("Wren", "prone")
    zap(bench)
    assert [is_true(bench, f"concentrating on:{name}") for name in ("zap", "bless")] == [True, False]


@pytest.mark.parametrize(
    ("predicate", "step"), [("spell attacks", Strike(own=ROD)), ("heals another", Heal(Amount("1")))]
)
def test_a_spell_counts_if_any_of_its_steps_does(predicate, step):
    for steps, counts in (((step, Apply("prone")), True), ((Apply("prone"),), False)):
        gift = Feature("Gift", actions=(Action("Zap", steps),), power=Power(slot=1, spell=True))
        bench = bout({"features": (gift, on("casts", Apply("blinded", who="user"), when=(predicate,)))})
        zap(bench)
        assert bool(bench["Wren"].has("blinded")) == counts


def test_divine_intervention_is_a_d100():
    with pytest.raises(Refusal):
        bout(classed("cleric 10")).use("Wren", "divine intervention", "101")


def test_dropping_a_player_to_0_leaves_it_there():
    bench = bout(actions=(act(Call("drop to 0")),))
    bench.use("Ogre", "Zap", targets="Wren")
    assert (bench.hp("Wren"), bench.conditions("Wren")) == ([0], ["prone", "unconscious"])


def test_a_slot_or_points_that_are_spent_while_the_question_is_open_are_not_spent_twice():
    actions = (act(Call("create slot"), name="Make", aim=SELF), act(Call("convert slot"), name="Melt", aim=SELF))
    bench = bout(classed("sorcerer 3", actions=actions), prompts="all")
    edit(bench, "Wren", spent={"level 1 slots": 1, "level 2 slots": 1}).use("Wren", "Make")
    spent = {"level 1 slots": 1, "level 2 slots": 1, "Sorcery Points": 3}
    assert "Sorcery Points" in edit(bench, "Wren", spent=spent).answer("Level 1 (2 points)")
    bench.use("Wren", "Melt")
    assert bench.asked == ["Level 1", "Level 2"]
    spent |= {"level 2 slots": 2}
    assert ("slot" in edit(bench, "Wren", spent=spent).answer("Level 2"), bench["Wren"].spent) == (True, spent)


def master(mastery, *more, **wren):
    return classed("fighter 5", attacks=(*more, replace(ROD, name="axe", mastery=mastery)), **wren)


def test_a_push_waits_for_the_last_melee_blow_of_a_multiattack():
    bench = bout(master("push", routine=(RoutineEntry("axe"),) * 2), rules="5e-2024", at="A1 B1")
    bench.attack("Wren", "Ogre", "15 15", attack="multiattack")
    assert (bench["Ogre"].at, bench.hp("Ogre")) == ("D1", [48])


@pytest.mark.parametrize(("hp", "left"), [(50, ["sapped"]), (1, ["dead"])])
def test_a_sap_is_only_for_a_foe_that_still_stands(hp, left):
    bench = bout(master("sap"), rules="5e-2024", max_hp=hp)
    bench.attack("Wren", "Ogre", "15", attack="axe")
    assert bench.conditions("Ogre") == left


def test_off_a_map_a_cleave_follows_a_hit_with_the_cleaving_weapon():
    bench = begun(bout(master("cleave", ROD), rules="5e-2024").add("Imp", initiative=1))
    with pytest.raises(Refusal):
        bench.use("Wren", "cleave", targets="Imp")
    bench.attack("Wren", "Ogre", "15", attack="axe")
    assert "+0 axe" in bench.use("Wren", "cleave", "2", targets="Imp")


def rest(bench, dice="", kind="short", **options):
    return bench.do("rest", "Wren", dice, kind=kind, **options)


@pytest.mark.parametrize(("kind", "spent"), [("short", {"Indomitable": 1}), ("long", {})])
def test_each_rest_brings_back_its_own_uses(kind, spent):
    bench = edit(bout(classed("fighter 9")), "Wren", spent={"Second Wind": 1, "Indomitable": 1})
    rest(bench, kind=kind)
    assert bench["Wren"].spent == spent


def test_a_creature_with_no_class_has_a_d8_a_level_and_gets_at_least_one_back():
    bench = edit(bout({"level": 1}), "Wren", hp=1)
    card = rest(bench, "8", hit_dice=1)
    assert ("1d8" in card, "has 0 of its hit dice" in card) == (True, True)
    rest(bench, kind="long")
    assert bench["Wren"].spent == {}


def test_a_long_rest_brings_back_only_half_of_three_hit_dice():
    bench = edit(bout({"level": 3}), "Wren", spent={"d8 hit dice": 3})
    rest(bench, kind="long")
    assert bench["Wren"].spent == {"d8 hit dice": 2}


@pytest.mark.parametrize(
    ("bards", "hp", "song"),
    [
        ([("bard 2", True)], 1, "1d6"),
        ([("bard 2", True), ("bard 13", True)], 1, "1d10"),
        ([("bard 2", False)], 1, ""),
        ([("bard 2", True)], 49, ""),
    ],
)
def test_the_best_bard_on_its_side_sings_for_one_who_is_still_hurt(bards, hp, song):
    bench = edit(bout(), "Wren", hp=hp)
    for number, (classes, is_friend) in enumerate(bards):
        bench.add(f"Bard {number}", player=is_friend, **classed(classes))
    card = rest(bench, "1 1" if song else "1", hit_dice=1)
    assert ("Song of Rest" in card, f"regains 1 hit point, {song}" in card) == (bool(song), True)


def test_a_long_rest_ends_what_lasts_until_one():
    bench = bout({"actions": (act(Apply("glad", Feature("glad", traits=("ends on long rest",))), aim=SELF),)})
    zap(bench, targets=""), rest(bench)
    assert bench.conditions("Wren") == ["glad"]
    rest(bench, kind="long")
    assert bench.conditions("Wren") == []


def test_a_2024_human_wakes_inspired():
    bench = bout({"traits": ("human",)}, rules="5e-2024")
    assert ["heroic inspiration" in rest(bench, kind="long") for _ in range(2)] == [True, False]
    assert bench.conditions("Wren") == ["heroic inspiration"]


def test_a_tireless_ranger_loses_exhaustion_on_a_short_rest():
    bench = bout(classed("ranger 10"), rules="5e-2024")
    bench.give("Wren", "exhaustion"), rest(bench)
    assert bench.conditions("Wren") == []


def test_in_2024_one_hit_point_is_enough_for_a_short_rest():
    assert "takes a short rest" in rest(edit(bout(rules="5e-2024"), "Wren", hp=1))


def test_a_berserker_is_proof_against_fear_only_while_it_rages():
    bench = bout(classed("barbarian 6", traits=("berserker",)))
    bench.give("Wren", "prone")
    assert not is_immune(scene_of(bench), bench["Wren"], "frightened")
    bench.use("Wren", "rage")
    assert is_immune(scene_of(bench), bench["Wren"], "frightened")


def test_the_spells_offered_for_a_miracle_begin_with_the_highest():
    call = Call("granted spell", {"class": "cleric", "highest": 3})
    offered = LISTERS["granted spell"](scene_of(bout()), Run(actor=1), call)
    assert offered.index("Revivify") < offered.index("Bless") < offered.index("Guidance")


def test_an_off_hand_blow_with_no_modifier_keeps_its_magic():
    knife = Attack("knife", 0, (Damage("1d4+1"),))
    assert without_modifier(bout()["Wren"], knife) == knife
    net = Attack("net", 0, ())
    assert without_modifier(bout({"scores": {"str": 16}})["Wren"], net) == net


def test_arcane_recovery_at_level_4_brings_back_two_levels():
    bench = edit(bout(classed("wizard 4")), "Wren", spent={"level 1 slots": 3})
    rest(bench, recover=True)
    assert bench["Wren"].spent["level 1 slots"] == 1
