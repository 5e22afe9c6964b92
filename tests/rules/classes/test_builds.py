"""What a 5e sheet's classes and race add up to."""

import pytest

from bot.model.abilities import Attack
from bot.model.casting import ClassLevel
from bot.model.stats import Stats
from bot.rules import RULESETS
from bot.rules.fifth.classes.arms import weapon_ability
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.entries import feature_as_gained
from tests.rules.probes import classed, duel


def sheet(**stats):
    return Stats(name="Wren", max_hp=1, **stats)


def weapon(*properties):
    return Attack("blade", 0, (), properties)


@pytest.mark.parametrize(
    ("properties", "scores", "ability"),
    [((), {"dex": 18}, "str"), (("finesse",), {"dex": 18}, "dex"), (("finesse", "ranged"), {"str": 18}, "str")],
)
def test_a_finesse_weapon_takes_the_better_ability(properties, scores, ability):
    assert weapon_ability(sheet(scores=scores), weapon(*properties)) == ability


@pytest.mark.parametrize(
    ("stats", "second", "has_off_hand"),
    [
        (classed("rogue 1"), ("light",), True),
        (classed("rogue 1"), (), False),
        (classed("rogue 1"), ("light", "ranged"), False),
        ({"traits": ("elf",)}, ("light",), False),
    ],
)
def test_an_off_hand_attack_takes_a_class_and_two_light_melee_weapons(stats, second, has_off_hand):
    build = build_of(sheet(attacks=(weapon("light"), weapon(*second)), **stats), "5e")
    assert ("Two Weapons" in [feature.name for feature in build.features]) == has_off_hand


@pytest.mark.parametrize(
    ("rules", "stats", "key", "ability", "bonus"),
    [
        ("5e", classed("bard 1"), "history", "int", 0),
        ("5e", classed("bard 9"), "history", "int", 2),
        ("5e", classed("bard 5"), "initiative", "dex", 1),
        ("5e-2024", classed("bard 5"), "initiative", "dex", 0),
        ("5e-2024", classed("bard 5"), "int", "int", 0),
        ("5e-2024", classed("bard 5"), "history", "int", 1),
        ("5e", classed("fighter 7", traits=("champion",)), "athletics", "str", 2),
        ("5e", classed("fighter 7", traits=("champion",)), "history", "int", 0),
        ("5e", classed("fighter 7, bard 1", traits=("champion",)), "athletics", "str", 2),
        ("5e", classed("fighter 7, bard 6", traits=("champion",)), "athletics", "str", 3),
        ("5e", {"traits": ("elf",), "level": 5}, "perception", "wis", 3),
    ],
)
def test_half_proficiency_rounds_down_for_a_bard_and_up_for_a_champion(rules, stats, key, ability, bonus):
    assert build_of(sheet(**stats), rules).training(key, ability) == bonus


@pytest.mark.parametrize(
    ("stats", "category", "is_proficient"),
    [
        (classed("wizard 1"), "martial", False),
        (classed("wizard 1"), "", True),
        (classed("wizard 1", traits=("dwarf",)), "martial", True),
        (classed("fighter 1"), "martial", True),
        ({}, "martial", True),
    ],
)
def test_who_is_proficient_with_a_battleaxe(stats, category, is_proficient):
    assert build_of(sheet(**stats), "5e").wields("battleaxe", category) == is_proficient


@pytest.mark.parametrize(
    ("name", "level", "counts"),
    [("rogue", 1, True), ("rogue", 20, True), ("rogue", 21, False), ("rogue", 0, False), ("juggler", 1, False)],
)
def test_a_class_or_level_that_the_tables_lack_gives_nothing(name, level, counts):
    assert bool(build_of(sheet(classes=(ClassLevel(name, level),)), "5e").classes) == counts


def test_pact_slots_come_before_others_of_their_level_and_an_arcanum_is_exact():
    slots = RULESETS["5e"].slots(sheet(**classed("warlock 1, wizard 1")))
    assert [pool.name for pool in slots] == ["pact slots", "level 1 slots"]
    assert [pool.is_exact for pool in RULESETS["5e"].slots(sheet(**classed("warlock 11")))] == [False, True]


@pytest.mark.parametrize(("classes", "slots"), [("paladin 2, wizard 1", [3]), ("paladin 2, ranger 1", [2])])
def test_a_half_caster_counts_from_the_level_at_which_it_first_casts(classes, slots):
    assert [pool.size for pool in RULESETS["5e"].slots(sheet(**classed(classes)))] == slots


@pytest.mark.parametrize(
    ("classes", "highest"), [("wizard 2", [1]), ("wizard 3", [2]), ("paladin 1", []), ("paladin 2", [1])]
)
def test_the_highest_spell_level_of_a_class(classes, highest):
    assert [casting.highest for casting in RULESETS["5e"].castings(sheet(**classed(classes)))] == highest


@pytest.mark.parametrize(
    ("level", "innate"), [(2, {}), (3, {"hellish rebuke": 1}), (5, {"hellish rebuke": 1, "darkness": 1})]
)
def test_a_tieflings_spells_come_with_its_levels_and_go_by_charisma(level, innate):
    (casting,) = RULESETS["5e"].castings(sheet(traits=("tiefling",), level=level, scores={"int": 18}))
    assert (casting.ability, casting.innate) == ("cha", innate | {"thaumaturgy": 0})


def test_in_2024_a_species_casts_with_its_best_mental_ability():
    (casting,) = RULESETS["5e-2024"].castings(sheet(traits=("tiefling",), level=5, scores={"wis": 18}))
    assert casting.ability == "wis"


@pytest.mark.parametrize(("level", "dice"), [(5, 2), (6, 3), (16, 5)])
def test_a_dragonborns_breath_grows_with_its_level(level, dice):
    bench = duel(wren={"traits": ("red dragonborn",), "level": level})
    bench.use("Wren", "breath weapon", "1 " * dice + "1", targets="Ogre")
    assert bench.hp("Ogre") == [50 - dice]


def test_a_feature_is_looked_up_as_it_is_first_gained():
    level, breath = feature_as_gained("5e", "general", "Breath Weapon")
    assert (level, breath.actions[0].steps[0].damage[0].dice) == (0, "2d6")
    level, song = feature_as_gained("5e", "bard", "Song of Rest")
    assert (level, song.text) == (2, "Those who spend hit dice in a short rest with it regain 1d6 more.")


@pytest.mark.parametrize(
    ("classes", "order", "options", "total"),
    [
        ("barbarian 18", "check", {"skill": "athletics"}, 10),
        ("barbarian 18", "save", {"ability": "wis"}, 2),
        ("barbarian 17", "check", {"skill": "athletics"}, 2),
    ],
)
def test_indomitable_might_is_for_strength_checks_from_level_18(classes, order, options, total):
    card = duel(wren=classed(classes)).do(order, "Wren", "2", **options)
    assert f" = {total}\n" in card + "\n"
