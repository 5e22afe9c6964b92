"""What goes into a 3.5 attack roll, the armour class against it, and its damage."""

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack, Feature
from bot.model.stats import RoutineEntry
from bot.model.terms import Damage, Defence, Modifier
from bot.rules.third.figures import bare_reach
from tests.rules.bench import CLUB
from tests.rules.probes import classed, edit, harm, is_true, notes, on, play
from tests.rules.third.bouts import BITE, BOW, CLAW, KNIFE, bout, in_turns, mounted

JAVELIN = Attack("javelin", 0, (Damage("5"),), ("ranged", "thrown"))
MAUL = Attack("maul", 0, (Damage("10"),), ("two-handed",))


def wielding(*attacks, traits=(), at=None, ogre=None, **wren):
    return bout(*traits, at=at, wren={"attacks": attacks} | wren, **ogre or {})


def swing(bench, dice="2", **options):
    return bench.attack("Wren", "Ogre", dice, **options)


def test_flanking_adds_two_in_melee_only():
    bench = wielding(CLUB, BOW)
    bench.give("Ogre", "flanked")
    assert "+2 flanking = 4" in swing(bench)
    assert "flanking" not in swing(bench, attack="bow")


@pytest.mark.parametrize(("at", "total"), [("C1", 5), ("D1", 3), ("E1", 3), ("F1", 1)])
def test_each_range_increment_past_the_first_costs_two(at, total):
    assert f"= {total} →" in swing(wielding(replace(BOW, range=10, long_range=100), at=f"A1 {at}"), "5")


def test_a_range_increment_of_an_odd_length_counts_by_the_foot():
    assert "-2 range" in swing(wielding(replace(BOW, range=9, long_range=90), at="A1 C1"))


@pytest.mark.parametrize(
    ("ac", "dice", "said"), [(40, "20 2 1", "Hit (natural 20)"), (-9, "1", "Miss (natural 1)"), (-9, "2 1", "Hit")]
)
def test_only_a_natural_20_always_hits_and_only_a_1_always_misses(ac, dice, said):
    assert f"→ {said}" in swing(wielding(CLUB, ogre={"ac": ac}), dice)


@pytest.mark.parametrize(("dc", "die", "outcome"), [(40, "20", "Success"), (1, "1", "Failure"), (1, "2", "Success")])
def test_the_same_holds_for_a_save(dc, die, outcome):
    assert outcome in bout().do("save", "Wren", die, ability="will", dc=dc)


@pytest.mark.parametrize(("dice", "hp"), [("13 1", 49), ("14 1", 39), ("20 2 1", 49)])
def test_a_hit_has_a_margin_unless_it_is_a_natural_20(dice, hp):
    bench = wielding(CLUB, features=(on("has hit", harm(10), when=("hit by:4",)),))
    swing(bench, dice)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("tags", "name", "dice"), [(("swarm",), "swarm", ""), (("swarm",), "bite", "2"), ((), "swarm", "2")]
)
def test_only_a_swarms_swarm_attack_needs_no_roll(tags, name, dice):
    assert ("needs no roll" in swing(wielding(replace(BITE, name=name), tags=tags), dice)) == (not dice)


@pytest.mark.parametrize(("weapon", "is_held"), [(BOW, True), (BOW, False), (CLUB, True)])
def test_only_a_missile_into_a_grapple_may_strike_the_wrong_one(weapon, is_held):
    bench = wielding(weapon).add("Pal", player=True)
    if is_held:
        play(bench, "grapple", "19 20 1 1", "Pal", target="Ogre")
    swing(bench)
    assert any("which of the grapplers" in note for note in notes(bench)) == (is_held and weapon is BOW)


def blurred(*chances, traits=()):
    blurs = tuple(Feature(f"Blur {n}", modifiers=(Modifier(("miss chance",), n),)) for n in chances)
    return wielding(CLAW, traits=traits, ogre={"features": blurs})


@pytest.mark.parametrize(("face", "hp"), [("40", 50), ("41", 49)])
def test_of_two_miss_chances_the_higher_counts(face, hp):
    bench = blurred(20, 40)
    assert ("the miss chance" in swing(bench, f"15 {face}"), bench.hp("Ogre")) == (True, [hp])


@pytest.mark.parametrize(("face", "hp"), [("20", 50), ("21", 49)])
def test_blind_fight_rolls_again_against_the_same_chance(face, hp):
    bench = blurred(20, traits=("blind-fight",))
    swing(bench, f"15 20 {face}")
    assert bench.hp("Ogre") == [hp]


def test_a_miss_chance_is_a_d100_that_blindsight_never_rolls():
    with pytest.raises(Refusal):
        swing(blurred(20), "15 101")
    assert "d100" not in swing(blurred(20, traits=("blindsight",)), "15")


@pytest.mark.parametrize(("kind", "hp"), [("piercing", 42), ("fire", 50)])
def test_a_bite_counts_as_slashing_only_if_it_deals_a_bites_damage(kind, hp):
    hide = Defence("immune", "all", unless=("slashing",))
    bench = wielding(replace(BITE, damage=(Damage("8", kind),)), ogre={"defences": (hide,)})
    swing(bench, "15")
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("weapon", "sapped", "total", "damage"),
    [
        (CLAW, "str", 13, 1),
        (CLAW, "dex", 15, 1),
        (replace(BOW, damage=JAVELIN.damage), "str", 15, 5),
        (JAVELIN, "dex", 13, 5),
        (JAVELIN, "str", 15, 3),
        (MAUL, "str", 13, 8),
    ],
)
def test_which_lost_ability_comes_off_an_attack_and_its_damage(weapon, sapped, total, damage):
    bench = wielding(weapon)
    bench.damage("Wren", 4, sapped)
    assert (f"= {total} →" in swing(bench, "15"), bench.hp("Ogre")) == (True, [50 - damage])


@pytest.mark.parametrize(("strength", "lost", "damage"), [(14, 4, 7), (12, 2, 9)])
def test_two_hands_lose_half_as_much_again_of_a_strength_bonus(strength, lost, damage):
    bench = wielding(MAUL, scores={"str": strength})
    bench.damage("Wren", lost, "str")
    swing(bench, "15")
    assert bench.hp("Ogre") == [50 - damage]


@pytest.mark.parametrize(
    ("traits", "dex", "total"), [((), 14, 5), (("weapon finesse",), 10, 5), (("weapon finesse",), 14, 3)]
)
def test_a_light_weapon_goes_by_dexterity_only_with_finesse_and_the_better_score(traits, dex, total):
    bench = wielding(KNIFE, traits=traits, scores={"dex": dex})
    bench.damage("Wren", 4, "dex")
    assert f"= {total} →" in swing(bench, "5")


@pytest.mark.parametrize(
    ("conditions", "ac"),
    [(("stunned",), 11), (("paralyzed",), 8), (("flat-footed", "fatigued"), 13), (("fatigued",), 15)],
)
def test_what_is_left_of_a_dexterity_of_16(conditions, ac):
    bench = wielding(BOW, ogre={"ac": 16, "scores": {"dex": 16}})
    for condition in conditions:
        bench.give("Ogre", condition)
    assert f"AC {ac} " in swing(bench)


@pytest.mark.parametrize("condition", ["stunned", "asleep"])
def test_uncanny_dodge_is_no_help_to_the_stunned_or_the_helpless(condition):
    bench = bout(traits=("uncanny dodge",))
    bench.give("Ogre", condition)
    assert not is_true(bench, "target on guard")


def test_a_creature_is_flat_footed_until_its_first_turn():
    bench = bout()
    bench.begin()
    assert not is_true(bench, "target on guard")
    bench.next()
    assert is_true(bench, "target on guard")


@pytest.mark.parametrize(
    ("size", "reaches", "properties", "feet"), [("medium", (5, 10), ("natural",), 10), ("large", (5, 10), (), 10)]
)
def test_bare_reach_is_that_of_the_longest_limb(size, reaches, properties, feet):
    limbs = (Attack(f"limb {reach}", 0, (), properties, reach) for reach in reaches)
    assert bare_reach(wielding(*limbs, size=size)["Wren"]) == feet


def bonuses_in(card):
    return [int(line.split()[3]) for line in card.splitlines() if line.startswith("Wren: d20")]


def test_attacks_typed_one_at_a_time_fall_by_five_each():
    bench = in_turns(wielding(replace(CLUB, bonus=11), bonuses={"base attack": 11}))
    assert bonuses_in("\n".join(swing(bench, "1") for _ in range(3))) == [11, 6, 1]


def test_attacks_at_several_targets_fall_by_five_each():
    bench = in_turns(wielding(replace(CLUB, bonus=11), bonuses={"base attack": 11}).add("Imp", initiative=1))
    assert bonuses_in(bench.attack("Wren", "Ogre, Imp", "1 1")) == [11, 6]


@pytest.mark.parametrize(
    ("typed", "bonuses"), [("club knife", [0, -3]), ("club club", [0, 0]), ("club knife knife", [0, -3, 0])]
)
def test_a_blow_at_its_place_in_a_stated_full_attack_has_the_stated_bonus(typed, bonuses):
    routine = (RoutineEntry("club"), RoutineEntry("knife", -3))
    bench = in_turns(wielding(CLUB, KNIFE, routine=routine, bonuses={"base attack": 6}))
    assert bonuses_in("\n".join(swing(bench, "1", attack=name) for name in typed.split())) == bonuses


@pytest.mark.parametrize(
    ("base_attack", "traits", "attacks", "may_move"),
    [(6, (), 1, True), (6, (), 2, False), (1, (), 2, True), (6, ("many heads",), 2, True)],
)
def test_a_second_attack_of_a_full_attack_gives_up_the_move(base_attack, traits, attacks, may_move):
    bench = in_turns(wielding(CLUB, traits=traits, at="A1 B1", bonuses={"base attack": base_attack}))
    for _ in range(attacks):
        swing(bench, "1")
    bench.do("move", "Wren", to="A4", force=True)
    assert (notes(bench) == []) == may_move


def test_an_archer_in_the_saddle_makes_a_full_attack_on_the_move_only_with_missiles_alone():
    for second, is_allowed in (("bow", True), ("club", False)):
        bench = wielding(BOW, CLUB, at="A1 L1", routine=(RoutineEntry("bow"), RoutineEntry(second)))
        in_turns(mounted(bench, "Wren", at="A2")).do("move", "Wren", to="D4")
        assert is_true(bench, "can make a full attack") == is_allowed


@pytest.mark.parametrize(("start", "attack", "blows"), [("B1", "claw", 2), ("C1", "claw", 1), ("B1", "bite", 1)])
def test_a_run_of_ten_feet_and_the_first_blow_of_the_routine_make_a_pounce(start, attack, blows):
    routine = (RoutineEntry("claw"), RoutineEntry("bite"))
    bench = in_turns(wielding(CLAW, BITE, traits=("pounce",), at=f"{start} E1", routine=routine))
    bench.do("move", "Wren", to="D1")
    assert len(bonuses_in(swing(bench, "1 " * blows, attack=attack))) == blows


def test_an_attack_costs_the_disabled_a_hit_point():
    bench = edit(wielding(CLUB), "Wren", hp=1)
    bench.damage("Wren", 1)
    card = swing(bench)
    assert ("The effort costs Wren" in card, "Wren: -1/50" in card) == (True, True)


def test_a_cleave_after_a_charge_keeps_just_its_two():
    bench = wielding(BITE, traits=("cleave",), at="A1 E1", ogre={"max_hp": 1}).add("Imp", at="E2", attacks=())
    assert play(bench, "charge", "15 2").count("+2 charge") == 2


def test_great_cleave_replaces_cleave():
    bench = wielding(BITE, traits=("cleave", "great cleave"), at="A1 B1", ogre={"max_hp": 1}).add("Imp", at="A2")
    assert swing(bench, "15 2").count("swings on") == 1


@pytest.mark.parametrize("typed", ["00", "4", "123456789", "lots"])
def test_power_attack_takes_a_number_up_to_the_base_attack(typed):
    bench = bout("power attack", wren={"bonuses": {"base attack": 3}})
    assert "takes a number from 1 to 3" in bench.use("Wren", "power attack", choice=typed)


def test_a_smite_ends_no_other_effect():
    bench = wielding(CLAW, **classed("paladin 1, barbarian 1"))
    bench.use("Wren", "rage")
    bench.use("Wren", "smite evil", "2", targets="Ogre")
    assert bench.conditions("Wren") == ["rage"]
