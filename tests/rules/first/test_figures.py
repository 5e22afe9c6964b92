"""What a 1e sheet gives to an attack or a save."""

import pytest
from msgspec.structs import replace

from bot.engine.features import actions_of
from bot.errors import Refusal
from bot.model.abilities import Apply, Attack, Feature, Save
from bot.model.stats import RoutineEntry
from bot.model.terms import Damage, Defence, Modifier, Power
from bot.rules.first import tables
from tests.rules.first.brawls import BOW, SWORD, begun, brawl, next_round
from tests.rules.probes import act, classed, edit, harm, notes, on, scene_of, zap


@pytest.mark.parametrize(("die", "verdict"), [("9", "Miss"), ("10", "Hit")])
def test_an_attack_meets_thac0_less_the_armour_class(die, verdict):
    bench = brawl({"attacks": (Attack("rod", 0, (Damage("1"),)),)})
    assert f"→ {verdict}" in bench.attack("Wren", "Ogre", die)


@pytest.mark.parametrize(
    ("actor", "target", "is_shown"), [("Wren", "Pal", True), ("Wren", "Ogre", False), ("Ogre", "Wren", False)]
)
def test_the_number_needed_is_shown_only_between_players(actor, target, is_shown):
    bench = brawl({"attacks": (SWORD,)}, attacks=(SWORD,)).add("Pal", player=True)
    assert "THAC0" in bench.attack(actor, target, "1")
    assert ("THAC0" in bench.public) == is_shown


@pytest.mark.parametrize(("die", "hp"), [("13", 49), ("14", 39)])
def test_a_special_attack_can_wait_for_a_hit_by_four(die, hp):
    wren = {"attacks": (SWORD,), "features": (on("has hit", harm(10), when=("hit by:4",)),)}
    bench = brawl(wren)
    bench.attack("Wren", "Ogre", f"{die} 1")
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("at", "penalty"), [("C1", ""), ("D1", "-2 range"), ("E1", "-2 range"), ("F1", "-4 range")])
def test_a_missile_is_two_worse_for_each_range_step_past_the_first(at, penalty):
    card = brawl({"attacks": (BOW,)}, at=f"A1 {at}").attack("Wren", "Ogre", "1")
    assert (penalty in card, "range" in card) == (True, bool(penalty))


def test_a_sword_has_no_range_steps():
    assert "range" not in brawl({"attacks": (SWORD,)}, at="A1 B1").attack("Wren", "Ogre", "1")


def test_the_swallowed_hit_the_inside_at_armour_class_10():
    bench = brawl({"attacks": (SWORD,)}, ac=3)
    bench.give("Wren", "swallowed", source="Ogre")
    assert "AC 10 (3 +7 from inside)" in bench.attack("Wren", "Ogre", "1")


def test_a_heavy_crossbow_is_ready_again_after_a_round_of_reloading():
    bench = begun(brawl({"attacks": (Attack("heavy crossbow", 0, (), ("ranged",)),)}))
    bench.attack("Wren", "Ogre", "1"), next_round(bench), next_round(bench), bench.attack("Wren", "Ogre", "1")
    assert notes(bench) == []


def test_a_routine_of_shots_is_never_over_the_rate_of_fire():
    bench = begun(brawl({"attacks": (BOW,), "routine": (RoutineEntry("bow"),) * 3}))
    bench.attack("Wren", "Ogre", "1 1 1", attack="routine")
    assert notes(bench) == []


@pytest.mark.parametrize(
    ("wren", "blows"),
    [
        ({}, [1, 1]),
        (classed("fighter 6"), [1, 1]),
        (classed("fighter 7, thief 9"), [2, 1]),
        (classed("fighter 13"), [2, 2]),
    ],
)
def test_the_attacks_of_two_rounds_go_by_the_best_class(wren, blows):
    bench, allowed = begun(brawl(wren)), []
    for _ in range(2):
        allowed.append(bench.rules.attacks_allowed(scene_of(bench), bench["Wren"]))
        next_round(bench)
    assert allowed == blows


@pytest.mark.parametrize(("name", "hp"), [("sword", 50), ("+1 sword", 45)])
def test_a_plus_makes_a_weapon_magical(name, hp):
    proof = Defence("immune", "all", unless=("magical",))
    bench = brawl({"attacks": (replace(SWORD, name=name),)}, defences=(proof,))
    bench.attack("Wren", "Ogre", "19 5")
    assert bench.hp("Ogre") == [hp]


def test_half_of_one_point_is_still_said_to_be_halved():
    hide = Feature("Hide", modifiers=(Modifier(("weapon damage taken",), times=0.5),))
    assert "Hide halves the damage." in brawl({"attacks": (SWORD,)}, features=(hide,)).attack("Wren", "Ogre", "19 1")


@pytest.mark.parametrize(("die", "outcome"), [("1", "Failure"), ("2", "Success")])
def test_only_a_1_fails_the_easiest_save(die, outcome):
    assert outcome in brawl(bonuses={"poison save": 1}).do("save", "Ogre", die, ability="poison")


def test_a_stated_save_serves_for_its_whole_column():
    ogre = brawl(bonuses={"wand save": 3, "poison save": 9})["Ogre"]
    assert [tables.save_number(ogre, f"{save} save") for save in ("death", "paralysis", "spell")] == [9, 9, 17]


@pytest.mark.parametrize(("dexterity", "bonus"), [(18, 4), (19, 4)])
def test_dexterity_is_worth_four_points_of_armour_at_most(dexterity, bonus):
    assert tables.dexterity_bonus(brawl(scores={"dex": dexterity})["Ogre"]) == bonus


@pytest.mark.parametrize(
    ("wren", "bonus"),
    [
        ({}, "+2 Hardiness"),
        ({"scores": {"con": 11}}, "+3 Hardiness"),
        ({"bonuses": {"poison save": 9}}, ""),
        ({"bonuses": {"spell save": 9}}, ""),
    ],
)
def test_a_dwarfs_hardiness_adds_to_saves_unless_one_is_stated(wren, bonus):
    card = brawl(classed("fighter 1", tags=("dwarf",)) | wren).do("save", "Wren", "5", ability="poison")
    assert (bonus in card, "Hardiness" in card) == (True, bool(bonus))


@pytest.mark.parametrize(
    ("tags", "percent", "sleeps"),
    [
        ((), "", True),
        (("elf",), "90", False),
        (("elf",), "91", True),
        (("half-elf",), "30", False),
        (("half-elf",), "31", True),
    ],
)
def test_elves_and_half_elves_may_shrug_off_sleep(tags, percent, sleeps):
    lull = act(Save("spell save", failed=(Apply("asleep"),)))
    bench = brawl({"actions": (lull,)}, **classed("fighter 1", tags=tags))
    zap(bench, f"2 {percent}")
    assert bool(bench["Ogre"].has("asleep")) == sleeps


@pytest.mark.parametrize(("classes", "turns"), [("fighter 9", False), ("paladin 2", False), ("paladin 3", True)])
def test_a_paladin_turns_undead_from_level_3(classes, turns):
    bench = brawl(classed(classes))
    assert ("Turn Undead" in [action.name for action, _ in actions_of(scene_of(bench), bench["Wren"])]) == turns


def test_magic_resistance_is_a_d100_that_a_great_caster_brings_down_to_nothing():
    gift = Feature("Gift", actions=(act(harm(1)),), power=Power(level=20, spell=True, magical=True))
    bench = edit(brawl({"features": (gift,)}), "Ogre", bonuses={"magic resistance": 20})
    with pytest.raises(Refusal):
        zap(bench, "101")
    assert "against 0%, and Ogre does not resist" in zap(bench, "1")
