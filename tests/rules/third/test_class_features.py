"""What 3.5 classes and feats give, level by level."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Attack, Feature
from bot.model.terms import Damage, Modifier
from tests.rules.bench import CLUB
from tests.rules.probes import classed, edit, is_true, refusal, settle
from tests.rules.third.bouts import BOW, CLAW, KNIFE, SWORD, bout, in_turns

ROD = Attack("rod", 0, (Damage("1"),))


def hero(classes, *traits, at=None, **stats):
    return bout(*traits, at=at, wren=classed(classes, attacks=(ROD,)) | stats, max_hp=500)


def uses_of(bench, ability, dice="", **options):
    for used in range(20):
        try:
            bench.use("Wren", ability, dice, **options)
        except Refusal:
            return used
        edit(bench, "Wren", conditions=())
    return None


@pytest.mark.parametrize(
    ("level", "bonus", "uses"), [(1, 2, 1), (3, 2, 1), (4, 2, 2), (10, 2, 3), (11, 3, 3), (19, 3, 5), (20, 4, 6)]
)
def test_a_rage_grows_at_levels_11_and_20_and_comes_once_more_every_fourth(level, bonus, uses):
    bench = hero(f"barbarian {level}")
    bench.use("Wren", "rage")
    bench.attack("Wren", "Ogre", "15")
    assert (bench.hp("Ogre"), bench["Wren"].temporary_hp) == ([499 - bonus], bonus * level)
    assert "AC 8 " in bench.attack("Ogre", "Wren", "2 2", attack="unarmed")
    assert uses_of(hero(f"barbarian {level}"), "rage") == uses


@pytest.mark.parametrize(
    ("level", "con", "rounds", "after"),
    [(1, 14, 7, ["fatigued"]), (16, 10, 6, ["fatigued"]), (17, 10, 6, []), (1, 1, 1, ["fatigued"])],
)
def test_a_rage_lasts_three_rounds_plus_its_constitution_and_tires_until_level_17(level, con, rounds, after):
    bench = hero(f"barbarian {level}", scores={"con": con})
    bench.begin()
    bench.use("Wren", "rage")
    while bench["Wren"].has("rage"):
        bench.next()
    assert (bench.fight.clock.round - 1, bench.conditions("Wren")) == (rounds, after)


@pytest.mark.parametrize(("level", "cha", "to_hit", "uses"), [(4, 16, 3, 1), (5, 8, 0, 2), (10, 10, 0, 3)])
def test_a_smite_adds_charisma_to_hit_and_level_to_damage(level, cha, to_hit, uses):
    bench = hero(f"paladin {level}", scores={"cha": cha})
    assert f"= {15 + to_hit} →" in bench.use("Wren", "smite evil", "15", targets="Ogre")
    assert (bench.hp("Ogre"), bench.conditions("Wren")) == ([499 - level], [])
    assert uses_of(bench, "smite evil", "2", targets="Ogre") == uses - 1


@pytest.mark.parametrize(("cha", "bonuses", "total"), [(8, {}, 10), (10, {}, 10), (14, {}, 12), (14, {"will": 1}, 11)])
def test_divine_grace_adds_a_charisma_bonus_to_saves_that_are_not_stated(cha, bonuses, total):
    bench = hero("paladin 2", scores={"cha": cha}, bonuses=bonuses)
    assert f"= {total}\n" in bench.do("save", "Wren", "10", ability="will", dc=5)


@pytest.mark.parametrize(
    ("classes", "traits", "cha", "uses"),
    [
        ("cleric 1", (), 10, 3),
        ("cleric 1", (), 14, 5),
        ("cleric 1", ("extra turning",), 10, 7),
        ("cleric 1", (), 6, 1),
        ("cleric 1", (), 4, 0),
        ("paladin 3", ("improved turning",), 10, 0),
        ("paladin 4", (), 10, 3),
    ],
)
def test_turning_comes_three_times_a_day_plus_charisma(classes, traits, cha, uses):
    bench = edit(hero(classes, *traits, scores={"cha": cha}), "Ogre", type="undead", level=30)
    assert uses_of(bench, "turn undead", "10 6 6", targets="Ogre") == uses


@pytest.mark.parametrize(
    ("classes", "traits", "check", "strongest"),
    [
        ("cleric 6", (), "1", 3),
        ("cleric 6", (), "9", 5),
        ("cleric 6", (), "10", 6),
        ("cleric 6", (), "12", 6),
        ("cleric 6", (), "13", 7),
        ("cleric 6", ("improved turning",), "10", 7),
        ("cleric 2, paladin 5", (), "10", 4),
    ],
)
def test_the_turning_check_sets_the_most_hit_dice(classes, traits, check, strongest):
    bench = edit(hero(classes, *traits), "Ogre", type="undead", level=30)
    card = bench.use("Wren", "turn undead", f"{check} 1 1", targets="Ogre")
    assert (f"none with more than {strongest}." in card, "Ogre is not turned." in card) == (True, True)


@pytest.mark.parametrize(("bonus", "strongest"), [("-30", 2), ("+30", 10)])
def test_the_turning_check_moves_the_level_by_four_at_most(bonus, strongest):
    bench = edit(hero("cleric 6"), "Ogre", type="undead", level=30)
    assert f"more than {strongest}." in bench.use("Wren", "turn undead", "10 1 1", targets="Ogre", bonus=bonus)


@pytest.mark.parametrize(
    ("cleric", "dice", "resistance", "fate"),
    [
        (4, 2, 0, "dead"),
        (5, 2, 0, "dead"),
        (3, 2, 0, "turned"),
        (4, 2, 2, "turned"),
        (4, 2, 3, ""),
        (2, 0, 0, "dead"),
        (1, 0, 0, "turned"),
    ],
)
def test_a_cleric_of_twice_its_hit_dice_destroys_the_undead(cleric, dice, resistance, fate):
    steadfast = Feature("Turn resistance", modifiers=(Modifier(("turn resistance",), resistance),))
    bench = edit(hero(f"cleric {cleric}"), "Ogre", type="undead", level=dice, features=(steadfast,))
    card = bench.use("Wren", "turn undead", "10 6 6", targets="Ogre")
    assert (bench["Ogre"].has("dead", "turned"), "Ogre is destroyed." in card) == (fate, fate == "dead")


def test_turning_spends_its_hit_dice_on_the_nearest_that_are_not_yet_turned():
    bench = edit(hero("cleric 3", at="A1 H1"), "Ogre", type="undead", level=3)
    bench.add("Bones", type="undead", level=3, at="C1")
    bench.use("Wren", "turn undead", "10 1 1")
    assert (bench.conditions("Bones"), bench.conditions("Ogre")) == (["turned"], [])
    bench.use("Wren", "turn undead", "10 1 1")
    assert bench.conditions("Ogre") == ["turned"]


@pytest.mark.parametrize(
    ("feats", "off_hand", "base_attack", "bonuses"),
    [
        ((), SWORD, 1, [-6, -10]),
        ((), KNIFE, 1, [-4, -8]),
        (("two-weapon fighting",), SWORD, 1, [-4, -4]),
        (("two-weapon fighting", "improved two-weapon fighting"), KNIFE, 6, [-2, -7, -2, -7]),
        (("greater two-weapon fighting",), KNIFE, 11, [-2, -7, -12, -2, -7, -12]),
    ],
)
def test_the_penalties_of_two_weapons(feats, off_hand, base_attack, bonuses):
    net = Attack("net", 0, ())
    bench = hero(f"fighter {base_attack}", *feats, attacks=(net, BOW, CLAW, CLUB, off_hand, ROD))
    card = bench.use("Wren", "two-weapon attack", " ".join("2" * len(bonuses)), targets="Ogre")
    rolls = [line.split()[3:5] for line in card.splitlines() if "d20" in line]
    assert [int(bonus) for bonus, _ in rolls] == bonuses
    assert (rolls[0][1], rolls[-1][1]) == ("club", off_hand.name)


@pytest.mark.parametrize(("wren", "traits"), [(classed("fighter 1"), ()), ({"attacks": (CLUB, KNIFE)}, ())])
def test_two_weapons_take_a_class_and_a_pair_or_else_the_feat(wren, traits):
    with pytest.raises(Refusal):
        bout(*traits, wren=wren).use("Wren", "two-weapon attack", targets="Ogre")
    card = bout("two-weapon fighting").use("Wren", "two-weapon attack", "2 2", targets="Ogre")
    assert card.count("-4 club") == 2


@pytest.mark.parametrize(
    ("strength", "dice", "from_sheet", "damage"),
    [
        (16, "1d4+3", True, 2),
        (12, "1d4+1", True, 1),
        (18, "1d4+5", True, 4),
        (16, "1d4+3", False, 4),
        (6, "1d4+2", True, 3),
    ],
)
def test_the_off_hand_adds_half_a_strength_bonus_unless_its_damage_was_stated(strength, dice, from_sheet, damage):
    off_hand = Attack("knife", 0, (Damage(dice),), ("light",), from_sheet=from_sheet)
    bench = hero("fighter 1", attacks=(CLUB, off_hand), scores={"str": strength})
    bench.use("Wren", "two-weapon attack", "2 19 1", targets="Ogre")
    assert bench.hp("Ogre") == [500 - damage]


def test_two_weapons_reach_only_as_far_as_the_shorter():
    bench = hero("fighter 1", at="A1 C1", attacks=(Attack("whip", 0, CLUB.damage, reach=10), KNIFE))
    with refusal("they are 10 ft apart"):
        bench.use("Wren", "two-weapon attack", targets="Ogre")


@pytest.mark.parametrize(("feat", "base_attack", "buttons"), [("power attack", 12, 10), ("combat expertise", 12, 5)])
def test_a_stance_offers_its_amounts_as_buttons(feat, base_attack, buttons):
    bench = settle(bout(feat, wren={"bonuses": {"base attack": base_attack}}), prompts="all")
    assert "takes a number" not in bench.use("Wren", feat)
    assert bench.asked == [f"By {amount}" for amount in range(1, buttons + 1)]


def test_a_secret_creatures_buttons_do_not_give_away_its_base_attack():
    bench = settle(bout(traits=("power attack",), bonuses={"base attack": 8}), prompts="all")
    bench.use("Ogre", "power attack")
    assert bench.asked[-1] == "By 5"


def test_a_new_power_attack_replaces_the_old():
    bench = in_turns(bout("power attack", wren={"bonuses": {"base attack": 5}}))
    bench.use("Wren", "power attack", choice="3")
    card = bench.use("Wren", "power attack", choice="1")
    assert ("Until its next turn" in card, "takes a number" in card) == (True, False)
    assert bench["Wren"].level_of("using power attack") == 1


@pytest.mark.parametrize(("die", "total"), [("10", 4), ("9", 2)])
def test_aid_is_rolled_with_the_helpers_weapon_and_gives_two(die, total):
    bench = bout(wren={"attacks": (Attack("axe", 0, ()),)}).add("Pal", player=True)
    assert "axe" in bench.use("Wren", "aid another", die, targets="Pal")
    assert f"= {total} →" in bench.attack("Pal", "Ogre", "2")


@pytest.mark.parametrize(("save", "left"), [("5", ["prone"]), ("6", [])])
def test_an_awesome_blow_is_at_minus_four_and_its_damage_is_the_dc(save, left):
    bench = bout("awesome blow", size="small")
    assert "-4 Awesome Blow = 10" in bench.use("Wren", "awesome blow", f"14 6 {save}", targets="Ogre")
    assert bench.conditions("Ogre") == left


@pytest.mark.parametrize("imp", [{"side": "party"}, {"hidden": True}, {"at": "D2"}])
def test_a_cleave_goes_only_into_a_foe_that_is_seen_and_in_reach(imp):
    bench = bout("cleave", at="B2 A1", max_hp=1).add("Imp", **{"at": "C2"} | imp)
    card = bench.attack("Wren", "Ogre", "15 5")
    assert ("swings on" in card, "one more attack" in card) == (False, False)


def test_a_cleave_spares_a_charmer():
    bench = bout("cleave", at="B2 A1", max_hp=1).add("Imp", at="C2")
    bench.give("Wren", "charmed", source="Imp")
    assert "swings on" not in bench.attack("Wren", "Ogre", "15 5")


def test_off_a_map_a_cleave_with_no_known_foe_is_a_reminder():
    assert "Cleave gives Wren one more attack" in bout("cleave", max_hp=1).attack("Wren", "Ogre", "15 5")


def test_cleave_serves_once_a_round():
    bench = bout("cleave", at="B2 A1", max_hp=1)
    for number, at in enumerate(("A2", "A3", "B3")):
        bench.add(f"Imp {number}", at=at, max_hp=1, initiative=5 - number)
    bench.begin()
    assert "swings on" in bench.attack("Wren", "Ogre", "15 5 2")
    assert "swings on" not in bench.attack("Wren", "Imp 1", "15 5")


def test_dodge_against_a_new_foe_leaves_a_friends_dodge_alone():
    bench = bout("dodge").add("Imp").add("Pal", player=True, traits=("dodge",))
    bench.use("Pal", "dodge", targets="Ogre")
    bench.use("Wren", "dodge", targets="Ogre"), bench.use("Wren", "dodge", targets="Imp")
    cards = [bench.attack("Ogre", name, "2 2", attack="unarmed") for name in ("Pal", "Wren")]
    assert ["-1 dodged" in card for card in cards] == [True, False]


@pytest.mark.parametrize(
    ("traits", "condition", "ranged", "on_guard"),
    [
        (("uncanny dodge",), "invisible", False, True),
        (("blind-fight",), "invisible", False, True),
        (("blind-fight",), "invisible", True, False),
        ((), "invisible", False, False),
    ],
)
def test_who_keeps_its_dexterity_against_the_unseen(traits, condition, ranged, on_guard):
    bench = bout(*traits)
    bench.give("Ogre", condition)
    assert is_true(bench, "on guard", ranged=ranged) == on_guard


def test_a_monks_punch_provokes_nothing():
    bench = bout(wren=classed("monk 1"), attacks=(CLUB,))
    assert "free attack" not in bench.attack("Wren", "Ogre", "2", attack="unarmed")
