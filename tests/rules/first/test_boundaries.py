"""1e's tables and procedures, each played just inside and just outside its limit."""

import pytest

from bot.engine import turns
from bot.engine.conditions import inflict
from bot.model.abilities import Apply, Attack, Call, Feature
from bot.model.creature import Condition
from bot.model.terms import Aim, Damage, Defence, Modifier, Power
from bot.rules.first import tables, unarmed
from bot.rules.first.defences import plus_of
from bot.rules.first.surprise import next_segment, roll_surprise
from tests.rules.bench import CLUB
from tests.rules.probes import (
    act,
    amount,
    classed,
    duel,
    edit,
    harm,
    is_true,
    notes,
    on,
    refusal,
    scene_of,
    settle,
    zap,
    zapper,
)

CLAW = Attack("claw", 0, (Damage("1"),), ("natural",))
MANY = Aim(range=60, count=99)


def ogre(**stats):
    return duel("1e", **stats)["Ogre"]


@pytest.mark.parametrize(
    ("dice", "bonus", "thac0", "save"),
    [
        (0, 0, 21, 19),
        (1, -2, 21, 19),
        (1, -1, 20, 19),
        (1, 0, 19, 17),
        (1, 1, 18, 17),
        (2, -1, 16, 17),
        (2, 1, 16, 16),
        (3, 0, 16, 16),
    ],
)
def test_a_monsters_tables(dice, bonus, thac0, save):
    monster = ogre(level=dice, hit_dice_bonus=bonus)
    assert (tables.thac0(monster), tables.save_number(monster, "spell save")) == (thac0, save)


@pytest.mark.parametrize(("ac", "needed"), [(1, 19), (0, 20), (-1, 20), (-5, 20), (-6, 21)])
def test_a_20_is_repeated(ac, needed):
    assert tables.needed_to_hit(20, ac) == needed


@pytest.mark.parametrize(("score", "bonus"), [(3, 0), (14, 0), (15, 1), (18, 4), (19, 4)])
def test_dexterity_as_armour(score, bonus):
    assert tables.dexterity_bonus(ogre(scores={"dex": score})) == bonus


@pytest.mark.parametrize(
    ("size", "traits", "feet"),
    [("small", (), 1), ("medium", (), 2), ("large", (), 4), ("huge", (), 8), ("small", ("tall",), 8)],
)
def test_the_length_of_a_natural_weapon(size, traits, feet):
    assert tables.length_of(ogre(size=size, traits=traits), CLAW) == feet


@pytest.mark.parametrize(
    ("stats", "weapon", "plus"),
    [
        ({"level": 3}, CLUB, 0),
        ({"level": 4}, CLUB, 1),
        (classed("fighter 9"), CLUB, 0),
        ({}, Attack("sword +3", 0, ()), 3),
        ({}, Attack("wand", 0, (), ("magical",)), 1),
    ],
)
def test_what_plus_a_blow_counts_as(stats, weapon, plus):
    bench = duel("1e", **stats)
    assert plus_of(bench["Ogre"], weapon) == plus
    assert [is_true(bench, f"plus under:{limit}", attack=weapon) for limit in (plus, plus + 1)] == [False, True]


@pytest.mark.parametrize(
    ("stats", "armour"),
    [
        ({"ac": 4, "scores": {"dex": 16}}, 6),
        ({"ac": 4, "attacks": (CLAW,)}, 10),
        ({"ac": 9, "scores": {"dex": 18}}, 10),
        ({"ac": 4, "traits": ("unarmoured",)}, 10),
        ({"bonuses": {"armour": 3}}, 3),
        ({"features": (Feature("Mail", modifiers=(Modifier(("armour worn",), 5),)),)}, 5),
    ],
)
def test_the_armour_that_counts_in_wrestling(stats, armour):
    bench = duel("1e", **stats)
    assert unarmed.armour_of(scene_of(bench), bench["Ogre"]) == armour


@pytest.mark.parametrize(
    ("stats", "is_many"),
    [
        ({"traits": ("stable",), "attacks": (CLAW,)}, True),
        ({"traits": ("stable",), "attacks": (CLAW, CLUB)}, False),
        ({"traits": ("stable",), "attacks": ()}, False),
        ({"attacks": (CLAW,)}, False),
    ],
)
def test_who_has_many_legs(stats, is_many):
    assert unarmed.has_many_legs(ogre(**stats)) == is_many


def brawl(wren=None, at=None, **stats):
    return duel("1e", at=at, wren=wren, **{"attacks": ()} | stats)


@pytest.mark.parametrize(
    ("wren", "stats", "needed", "own"),
    [
        ({}, {}, 4, 2),
        ({"ac": 5, "speed": 60, "scores": {"dex": 15}}, {}, 12, 5),
        ({"ac": -3}, {"speed": 200}, 32, 2),
        ({}, {"bonuses": {"armour": 4}, "speed": 89}, 2, 2),
    ],
)
def test_what_an_unarmed_attack_needs(wren, stats, needed, own):
    card = brawl(wren, **stats).do("grapple", "Wren", "1", target="Ogre")
    assert (
        f"+{own} speed and Dexterity = {own + 1} → Miss: both armours and the target's speed make it need {needed}."
        in card
    )
    assert "Failure\nWren cannot get a grip on Ogre." in card


@pytest.mark.parametrize(
    ("pal", "fends"), [({}, True), ({"hidden": True}, False), ({"side": "party"}, False), ({"attacks": (CLAW,)}, False)]
)
def test_an_armed_friend_fends_off(pal, fends):
    card = brawl(at="A1 B1").add("Imp", at="B2", **pal).do("grapple", "Wren", "20" if fends else "1", target="Ogre")
    assert ("Fending off" in card, "Failure\nImp keeps Wren at bay" in card) == (fends, fends)


@pytest.mark.parametrize(
    ("size", "dice", "said", "damage", "left"),
    [
        ("medium", "1", "Failure\nWren only scuffles", (0, 1), []),
        ("medium", "2", "may try to disarm", (1, 1), ["grappled"]),
        ("medium", "5", "Success\nWren has Ogre in a waist lock.", (1, 4), ["grappled"]),
        ("medium", "6", "can neither shout nor cast", (2, 4), ["grappled"]),
        ("medium", "7", "an arm lock", (2, 5), ["grappled", "prone"]),
        ("small", "6", "+2 size", (2, 6), ["grappled", "prone"]),
        ("small", "8 1", "Wren throws Ogre", (4, 10), ["grappled", "stunned"]),
        ("small", "7 8", "a head lock", (5, 12), ["grappled", "prone", "stunned"]),
        ("large", "1", "scuffles", (0, 1), []),
    ],
)
def test_holds(size, dice, said, damage, left):
    bench = brawl(size=size)
    card = bench.do("grapple", "Wren", f"2 {dice}", target="Ogre")
    assert (said in card, (50 - bench["Ogre"].hp, bench["Ogre"].level_of("bruised"))) == (True, damage)
    assert (sorted({*bench.conditions("Ogre")} - {"bruised"}), "disarm" in card) == (left, dice == "2")


@pytest.mark.parametrize(
    ("hold", "die", "said"),
    [
        ("5", "5", "a leg hold.\nOgre is still held."),
        ("5", "6", "a rear choke"),
        ("5", "7", "Ogre breaks free."),
        ("2", "5", "Ogre breaks free."),
    ],
)
def test_an_escape_from_a_hold(hold, die, said):
    bench = brawl({"attacks": ()})
    bench.do("grapple", "Wren", f"2 {hold}", target="Ogre")
    assert said in bench.use("Ogre", "escape", f"4 {die}")
    assert (bool(bench["Ogre"].has("grappled")), bench["Wren"].hp < 50) == ("free" not in said, True)


@pytest.mark.parametrize(
    ("trait", "die", "said"),
    [
        ("", "2", "breaks free"),
        ("", "3", "still held"),
        ("major test", "2", "needing 2 or less"),
        ("no escape", "", "only when it is killed"),
    ],
)
def test_an_escape_by_strength(trait, die, said):
    bench = zapper(Apply("grappled", Feature("grip", traits=(trait,)), held=True), rules="1e")
    zap(bench)
    assert said in bench.use("Ogre", "escape", die)
    assert bool(bench.conditions("Ogre")) == (die != "2")


@pytest.mark.parametrize(
    ("wren", "stats", "die", "mine", "theirs", "hp"),
    [
        ({}, {}, "1", ["prone"], [], 50),
        ({}, {}, "2", ["holding", "prone"], ["clutched"], 50),
        ({}, {}, "3", ["holding"], ["overborne", "staggered"], 50),
        ({}, {"level": 4}, "5", ["holding"], ["overborne", "staggered"], 50),
        ({}, {}, "5", ["holding"], ["bruised", "overborne", "prone"], 49),
        ({"scores": {"str": 16}}, {}, "6", ["holding"], ["bruised", "overborne", "prone", "stunned"], 48),
        (
            {"traits": ("quadruped",)},
            {"scores": {"str": 10}, "level": 9},
            "4",
            ["holding"],
            ["bruised", "overborne", "prone"],
            49,
        ),
        ({}, {"size": "small"}, "1", ["holding"], ["overborne", "staggered"], 50),
    ],
)
def test_overbearing(wren, stats, die, mine, theirs, hp):
    bench = brawl(wren, **stats)
    card = bench.do("overbear", "Wren", f"2 {die}", target="Ogre")
    assert (bench.conditions("Wren"), bench.conditions("Ogre"), bench.hp("Ogre")) == (mine, theirs, [hp])
    assert ("keeps its feet" in card, "making it 4" in card) == ("prone" in mine, stats == {"level": 4})
    if "prone" not in mine:
        assert bench.asked == (["Attack", "Hold"] if "traits" in wren else ["Attack", "Grapple", "Hold"])
        assert "Success\nWren overbears Ogre." in bench.answer("Hold")


def test_overbearing_is_followed_by_a_blow():
    bench = settle(brawl(), prompts="none")
    assert "The follow-up" in bench.do("overbear", "Wren", "2 3 19 4", target="Ogre")
    assert bench.hp("Ogre") == [46]


@pytest.mark.parametrize("order", ["grapple", "overbear"])
def test_each_needs_reach_and_takes_the_action(order):
    bench = brawl(at="A1 C1")
    with refusal("out of reach"):
        bench.do(order, "Wren", target="Ogre")
    edit(bench, "Ogre", at="B1").begin("6 1")
    assert ["already used" in bench.do(order, "Wren", "1", target="Ogre") for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("cleric", "undead", "dice", "fates"),
    [
        ("cleric 1", {"level": 1}, "9", ["", "", ""]),
        ("cleric 1", {"level": 0}, "10 1 1 1 1 1", ["turned", "turned", ""]),
        ("cleric 2", {"level": 2}, "10 1 2 1 1 1", ["turned"] * 3),
        ("paladin 4", {"level": 2}, "9", ["", "", ""]),
        ("cleric 4", {"level": 1}, "1 1 1 1 1 1", ["turned", "turned", ""]),
        ("cleric 6", {"level": 1}, "1 1 1", ["dead", "dead", ""]),
        ("cleric 8", {"level": 1}, "1 1", ["dead"] * 3),
        ("cleric 1", {"level": 6}, "20", ["", "", ""]),
        ("cleric 19", {"level": 20}, "13 1 1 1 1", ["turned", "", ""]),
        ("cleric 19", {"type": "humanoid"}, "20", ["", "", ""]),
    ],
)
def test_turning(cleric, undead, dice, fates):
    bench = duel("1e", wren=classed(cleric))
    for number in range(3):
        bench.add(f"Bones {number}", **{"type": "undead"} | undead)
    card = bench.use("Wren", "turn undead", dice, targets="Bones 0, Bones 1, Bones 2")
    assert [bench[f"Bones {number}"].has("turned", "dead") for number in range(3)] == fates
    assert card.count("is not turned") == fates.count("")


@pytest.mark.parametrize(
    ("stats", "face", "said"),
    [
        ({"bonuses": {"magic resistance": 20}}, "30", "against 30%, and Ogre is unaffected"),
        ({"bonuses": {"magic resistance": 20}}, "31", "does not resist"),
        ({"defences": (Defence("immune", "spells"),)}, "", "is immune to Zap"),
    ],
)
def test_magic_resistance(stats, face, said):
    gift = Feature("Gift", actions=(act(harm(1)),), power=Power(level=9, spell=True, magical=True))
    bench = duel("1e", wren={"features": (gift,)}, **stats)
    assert (said in zap(bench, face), bench.hp("Ogre")) == (True, [49 if face == "31" else 50])


@pytest.mark.parametrize(
    ("times", "said", "hp"), [(0.5, "Hide halves the damage.", 48), (0, "Hide stops the blow.", 50)]
)
def test_a_hide_that_blunts_weapons(times, said, hp):
    bench = duel("1e", features=(Feature("Hide", modifiers=(Modifier(("weapon damage taken",), times=times),)),))
    assert (said in bench.attack("Wren", "Ogre", "19 5"), bench.hp("Ogre")) == (True, [hp])


def test_what_specials_can_ask():
    bench = edit(duel("1e", level=4), "Wren", hp=-2)
    assert [is_true(bench, "rolled at least:18", natural=face) for face in (17, 18)] == [False, True]
    assert [is_true(bench, "hit by:1", margin=margin) for margin in (None, 0, 1)] == [False, False, True]
    assert [is_true(bench, f"target level under:{level}") for level in (4, 5)] == [False, True]
    assert [amount(bench, each) for each in ("full hit points", "hit points left")] == [50, 0]


def test_once_a_fight():
    bench = zapper(Call("once a fight", do=(harm(1),)), rules="1e", aim=MANY).add("Imp")
    zap(bench)
    zap(bench, targets="Ogre, Imp")
    assert bench.hp("Ogre", "Imp") == [49, 49]


@pytest.mark.parametrize(
    ("stats", "hp", "said", "left"),
    [
        ({"level": 5}, 50, "loses 2 levels and 20 hit points.\nOgre: 30/50", 30),
        ({"level": 5}, 9, "and 8 hit points", 1),
        ({"level": 2}, 50, "Ogre dies", 0),
        ({"level": 5, "type": "undead"}, 50, "no life to drain", 50),
    ],
)
def test_a_level_drain(stats, hp, said, left):
    bench = edit(zapper(Call("drain levels", {"levels": 2}), rules="1e", **stats), "Ogre", hp=hp)
    assert (said in zap(bench), bench.hp("Ogre")) == (True, [left])


@pytest.mark.parametrize(
    ("given", "score", "is_dead"),
    [
        ({"ability": "str"}, 9, False),
        ({"ability": "str", "points": "half"}, 5, False),
        ({"ability": "int", "points": 10}, 0, True),
        ({"ability": "dex", "points": 10}, 0, False),
    ],
)
def test_a_lost_score(given, score, is_dead):
    bench = zapper(Call("lose score", given), rules="1e")
    assert f"Ogre loses {10 - score} " in zap(bench)
    assert (tables.score_of(bench["Ogre"], given["ability"]), bool(bench["Ogre"].has("dead"))) == (score, is_dead)


def test_the_doomed_die_on_time():
    bench = zapper(Call("die in", {"rounds": 2, "held": 1}), Call("die in", {"rounds": 2}), Call("die in"), rules="1e")
    bench.begin("6 1")
    assert zap(bench).count("Ogre will die in") == 1
    fates = []
    for _ in range(2):
        bench.next()
        bench.run(turns.next_turn, "6 1" if not fates else "6")
        fates.append(bench["Ogre"].has("dead"))
    assert fates == ["", "dead"]


@pytest.mark.parametrize(("points", "hp"), [(56, 1), (57, 0), (50, 7)])
def test_one_who_fights_on(points, hp):
    bench = duel("1e", features=(on("drops", Call("fight on", {"limit": 7, "rounds": 2})),))
    assert ("mortally wounded" in bench.damage("Ogre", points), bench.hp("Ogre")) == (hp > 0, [hp])


@pytest.mark.parametrize(
    ("name", "noted"),
    [
        ("long bow", [False, False, True, False]),
        ("light crossbow", [False, True, True, False]),
        ("heavy crossbow", [False, True, True, True]),
    ],
)
def test_rates_of_fire(name, noted):
    bench, found = duel("1e", wren={"attacks": (Attack(name, 0, (), ("ranged",)),)}), []
    bench.begin("6 1")
    for shot in range(4):
        if shot == 3:
            bench.next()
            bench.next("6 1")
        bench.attack("Wren", "Ogre", "1")
        found.append(any("rate of fire" in note or "reload" in note for note in notes(bench)))
    assert found == noted


def test_a_hidden_side_takes_its_turn_unseen():
    bench = duel("1e").add("Spy", hidden=True, side="spies", features=(on("turn end", harm(1)),))
    card = bench.begin("2 1 6")
    assert ("spies: d6" in card, "spies" in bench.public, "party: d6" in bench.public) == (True, False, True)
    assert (bench.fight.clock.sides, bench.hp("Spy")) == (("party",), [49])


def test_the_fallen_bleed_as_each_round_ends():
    bench = duel("1e").add("Pal", player=True)
    bench.begin("6 1")
    bench.damage("Wren", 50)
    bench.next()
    assert "Wren loses 1 hit point" in bench.next("6 1")
    assert bench.hp("Wren", "Pal") == [-1, 50]


def test_a_drain_takes_the_highest_class_first():
    bench = zapper(Call("drain levels", {"levels": 2}), rules="1e", **classed("thief 2, fighter 5"))
    zap(bench)
    assert tables.class_levels(bench["Ogre"]) == {"thief": 2, "fighter": 3}


def test_a_new_hold_replaces_the_old_and_frees_another():
    bench = brawl().add("Imp", attacks=())
    for die in ("5", "2"):
        card = bench.do("grapple", "Wren", f"19 {die}", target="Ogre")
        assert bench["Ogre"].level_of("grappled") == int(die)
    assert "+4 target" not in card
    assert "0 real and 1 temporary" in bench.do("grapple", "Wren", "19 1", target="Ogre")
    assert bench["Ogre"].has("grappled") == bench["Wren"].has("holding") == ""
    for target in ("Ogre", "Imp"):
        bench.do("grapple", "Wren", "19 5", target=target)
    assert [bool(bench[name].has("grappled")) for name in ("Ogre", "Imp")] == [False, True]


def test_piling_on_needs_only_a_2_and_a_wrestler_keeps_to_short_weapons():
    sword, dagger = Attack("sword", 0, (), length=2), Attack("dagger", 0, (), ("thrown",), length=1)
    bench = brawl({"attacks": (sword, dagger)}).add("Pal", player=True, ac=0, attacks=())
    bench.do("grapple", "Wren", "19 2", target="Ogre")
    assert "make it need 2." in bench.do("grapple", "Pal", "2 1", target="Ogre")
    for options, saying in (({}, "sword is too long"), ({"attack": "dagger", "thrown": True}, "neither shoot nor")):
        with refusal(saying):
            bench.attack("Wren", "Ogre", "", **options)
    assert "Wren misses" in bench.attack("Wren", "Ogre", "1", attack="dagger")
    assert [unarmed.is_wrestling(scene_of(bench), bench[name]) for name in ("Wren", "Ogre", "Pal")] == [
        True,
        True,
        False,
    ]


def test_conditions_count_in_an_unarmed_attack():
    bench = brawl()
    bench.give("Wren", "averting")
    bench.give("Ogre", "staggered")
    assert "-4 averting +2 target staggered" in bench.do("grapple", "Wren", "1", target="Ogre")


@pytest.mark.parametrize("stats", [{"traits": ("quadruped",)}, {"traits": ("cannot be grappled",)}])
def test_who_cannot_be_grappled(stats):
    with refusal("be grappled"):
        brawl(**stats).do("grapple", "Wren", target="Ogre")


def test_what_changes_a_1e_armour_class():
    ward = Feature("Ward", modifiers=(Modifier(("ac",), 2),))
    bench = duel("1e", ac=5, scores={"dex": 17}, features=(ward,))
    assert "AC 3 (5 -2 Ward)" in bench.attack("Wren", "Ogre", "1")
    bench.run(lambda scene: inflict(scene, bench["Ogre"], Condition("numbed", level=2)))
    assert "+2 numbed" in bench.attack("Wren", "Ogre", "1")


@pytest.mark.parametrize("is_mounted", [False, True])
def test_only_a_mount_carries_on_after_a_charge(is_mounted):
    bench = settle(brawl(at="A1 H1"), prompts="none").add("Steed", player=True, at="A2", size="large")
    if is_mounted:
        bench.do("mount", "Wren", mount="Steed")
    bench.begin("6 1")
    bench.do("charge", "Wren", "1", target="Ogre")
    assert ("neither move nor attack" in bench.do("move", "Wren", to="C5", force=True)) != is_mounted


@pytest.mark.parametrize(
    ("face", "dex", "segments"), [("2", 10, 2), ("3", 10, 0), ("2", 16, 1), ("1", 16, 0), ("1", 3, 4)]
)
@pytest.mark.parametrize("hidden", [False, True])
def test_surprise(face, dex, segments, hidden):
    bench = duel("1e", scores={"dex": dex}, hidden=hidden)
    card = bench.run(lambda scene: roll_surprise(scene, [bench["Ogre"]]), face)
    assert (bench["Ogre"].level_of("surprised"), "foes: d6" in card, "foes: d6" in bench.public) == (
        segments,
        True,
        not hidden,
    )
    assert ("not surprised" in card) == (face == "3")
    sides = []
    bench.run(lambda scene: sides.extend(next_segment(scene)))
    assert sides == (["party"] if segments and not hidden else [])


@pytest.mark.parametrize(("points", "hp"), [(49, 1), (50, 0)])
def test_with_no_limit_nobody_fights_on(points, hp):
    bench = duel("1e", features=(on("drops", Call("fight on")),))
    assert ("fights on" in bench.damage("Ogre", points), bench.hp("Ogre")) == (False, [hp])


def test_a_bows_two_shots_share_an_action():
    bench = duel("1e", wren={"attacks": (Attack("long bow", 0, (), ("ranged",)),)})
    bench.begin("6 1")
    assert ["already used" in bench.attack("Wren", "Ogre", "1") for _ in range(3)] == [False, False, True]
