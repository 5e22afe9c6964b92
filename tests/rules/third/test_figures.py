"""3.5's tables and geometry, at their boundaries."""

import pytest

from bot.engine.features import own_features
from bot.model.abilities import Attack
from bot.model.terms import Damage
from bot.rules.third import figures, position
from bot.rules.third.grapple.holds import grapple_check
from bot.rules.third.manoeuvres.at_weapons import attack_roll
from bot.rules.third.manoeuvres.sunder import toughness
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import classed, duel, is_true, marked, scene_of

BOW = Attack("bow", 0, (Damage("1"),), ("ranged",), range=100)


def wren(**stats):
    return duel("3.5", wren=stats)["Wren"]


@pytest.mark.parametrize(
    ("classes", "attack", "attacks", "fortitude", "will"),
    [
        ("fighter 5", 5, 1, 4, 1),
        ("fighter 6", 6, 2, 5, 2),
        ("fighter 16", 16, 4, 10, 5),
        ("fighter 21", 21, 4, 12, 7),
        ("wizard 1", 0, 1, 0, 2),
        ("cleric 7, wizard 3", 6, 2, 6, 8),
    ],
)
def test_a_classs_tables(classes, attack, attacks, fortitude, will):
    hero = wren(**classed(classes))
    assert (figures.base_attack(hero), figures.attacks_a_round(hero)) == (attack, attacks)
    assert (figures.base_save(hero, "fortitude"), figures.base_save(hero, "will")) == (fortitude, will)


@pytest.mark.parametrize(
    ("stats", "bonus", "dice", "grapple", "touch"),
    [
        ({}, 0, "1d3", 0, 10),
        ({"size": "small", "scores": {"str": 14, "dex": 18}, "bonuses": {"base attack": 3}}, 6, "1d2+2", 1, 15),
        ({"scores": {"dex": 18}, "traits": ("weapon finesse", "improved grapple")}, 4, "1d3", 4, 14),
        (classed("monk 4"), 3, "1d8", 3, 10),
        (classed("monk 24", size="large"), 17, "4d8", 22, 9),
        (classed("monk 4", size="huge", bonuses={"grapple": 9, "touch ac": 5}), 1, "1d6", 9, 5),
    ],
)
def test_bare_hands(stats, bonus, dice, grapple, touch):
    bench = duel("3.5", wren=stats)
    fist = figures.unarmed_strike(bench["Wren"])
    assert (fist.bonus, fist.damage[0].dice, "nonlethal" in fist.properties) == (bonus, dice, "classes" not in stats)
    assert (grapple_check(scene_of(bench), bench["Wren"]).modifier, figures.touch_ac(bench["Wren"])) == (grapple, touch)


def test_the_usual_dc():
    assert Bench("3.5").rules.usual_dc(wren(level=7, scores={"con": 12, "cha": 16, "int": 30})) == 16


@pytest.mark.parametrize(
    ("name", "properties", "size", "hardness", "hp"),
    [
        ("dagger", ("light",), "medium", 10, 2),
        ("longsword", (), "medium", 10, 5),
        ("greataxe", ("two-handed",), "large", 5, 20),
        ("dagger", ("light",), "fine", 10, 1),
        ("light mace", ("light",), "medium", 10, 10),
        ("heavy mace", (), "small", 10, 10),
        ("longbow", ("ranged",), "medium", 5, 5),
        ("+2 axe", ("adamantine",), "medium", 24, 25),
        ("light wooden shield", (), "medium", 5, 7),
        ("buckler", (), "medium", 10, 5),
    ],
)
def test_how_tough_gear_is(name, properties, size, hardness, hp):
    assert toughness(wren(size=size, attacks=(Attack(name, 0, (), properties),)), name) == (hardness, hp)


@pytest.mark.parametrize(
    ("properties", "two_hands", "size", "modifier"),
    [
        ((), None, "small", 0),
        ((), True, "huge", 12),
        (("two-handed",), None, "medium", 4),
        (("two-handed",), False, "medium", 0),
        (("light",), None, "medium", -4),
        (("natural",), None, "large", 0),
    ],
)
def test_an_opposed_attack_roll(properties, two_hands, size, modifier):
    bench = duel("3.5", wren={"size": size})
    roll = attack_roll(scene_of(bench), bench["Wren"], bench["Ogre"], Attack("x", 0, (), properties), two_hands)
    assert roll.modifier == modifier


@pytest.mark.parametrize(
    ("ogre", "at", "pal", "flanks"),
    [
        ({}, "D5", {"at": "F5"}, True),
        ({}, "E4", {"at": "E6"}, True),
        ({}, "D4", {"at": "F6"}, True),
        ({}, "D6", {"at": "F4"}, True),
        ({}, "D5", {"at": "F4"}, False),
        ({}, "D5", {"at": "F6"}, False),
        ({}, "E4", {"at": "D6"}, False),
        ({}, "D5", {"at": "G5"}, False),
        ({}, "D5", {"at": "G5", "attacks": (Attack("pike", 0, (), reach=10),)}, True),
        ({}, "D5", {"at": "F5", "attacks": ()}, False),
        ({}, "D5", {"at": "F5", "side": "foes"}, False),
        ({}, "D5", {"at": "F5", "hidden": True}, False),
        ({"size": "large"}, "D5", {"at": "G6"}, True),
        ({"size": "large"}, "D4", {"at": "G6"}, False),
        ({"size": "large"}, "D5", {"at": "F7"}, False),
        ({"features": (marked(position.UNFLANKABLE),)}, "D5", {"at": "F5"}, False),
    ],
)
def test_flanking(ogre, at, pal, flanks):
    bench = duel("3.5", at=f"{at} E5", **ogre).add("Pal", **{"side": "party"} | pal)
    assert ("+2 flanking with Pal" in bench.attack("Wren", "Ogre", "2")) == flanks
    bench.give("Pal", "stunned")
    assert not position.flanked_with(scene_of(bench), bench["Wren"], bench["Ogre"])


@pytest.mark.parametrize(
    ("rows", "ranged", "covered"),
    [
        (["W.P.O"], True, True),
        (["W...O", "..P.."], True, False),
        (["W", ".", "P", "O"], True, True),
        (["W..", ".P.", "..O"], True, True),
        (["..W", ".P.", "O.."], True, True),
        (["W.P", "...", "..O"], True, False),
        (["W....", "...#O"], True, True),
        (["W#...", "....O"], True, True),
        (["W...#", "....O"], True, False),
        (["W.h.O"], True, False),
        (["W#", ".O"], False, True),
        (["W.", "#O"], False, True),
        (["W#", ".O"], True, False),
        (["WP", ".O"], False, False),
    ],
)
def test_cover(rows, ranged, covered):
    bench = Bench("3.5").map(*("".join(mark if mark == "#" else "." for mark in row) for row in rows))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark.isalpha():
                bench.add(mark, at=f"{'ABCDE'[x]}{y + 1}", hidden=mark == "h")
    assert position.has_cover(scene_of(bench), bench["W"], bench["O"], ranged=ranged) == covered


@pytest.mark.parametrize(
    ("pal", "traits", "penalised"),
    [
        ({"at": "F2"}, (), True),
        ({"at": "F2", "attacks": ()}, (), True),
        ({"at": "F2"}, ("precise shot",), False),
        ({"at": "F3"}, (), False),
        ({"at": "F2", "side": "foes"}, (), False),
        ({"at": "F2", "hidden": True}, (), False),
    ],
)
def test_shooting_into_a_melee(pal, traits, penalised):
    bench = duel("3.5", at="A1 F1", wren={"attacks": (BOW,), "traits": traits}).add("Pal", **{"side": "party"} | pal)
    assert ("-4 into a melee" in bench.attack("Wren", "Ogre", "2")) == penalised


@pytest.mark.parametrize(
    ("predicate", "stats", "ogre", "facts", "holds"),
    [
        ("states:will", {"bonuses": {"will": 0}}, {}, {}, True),
        ("states:will", {}, {}, {}, False),
        ("base attack at least:3", {"bonuses": {"base attack": 3}}, {}, {}, True),
        ("base attack at least:4", {"bonuses": {"base attack": 3}}, {}, {}, False),
        ("mapped within:30", {}, {}, {"gap": 30}, True),
        ("mapped within:30", {}, {}, {"gap": 35}, False),
        ("mapped within:30", {}, {}, {}, False),
        ("target larger by at most:1", {}, {"size": "large"}, {}, True),
        ("target larger by at most:1", {}, {"size": "huge"}, {}, False),
        ("target lives", {}, {}, {}, True),
        ("target lives", {}, {"type": "undead"}, {}, False),
        ("target has fewer dice", {"level": 2}, {}, {}, True),
        ("target has fewer dice", {}, {}, {}, False),
        ("target dice at most:1", {}, {}, {}, True),
        ("target dice at most:1", {}, {"level": 2}, {}, False),
        ("target is kin", {}, {}, {}, False),
        ("last blow", {}, {}, {}, True),
        ("on guard", {}, {}, {}, True),
        ("target on guard", {}, {}, {}, True),
        ("blow is lethal", {}, {}, {"attack": CLUB}, True),
        ("blow is lethal", {}, {}, {"attack": Attack("sap", 0, CLUB.damage, ("nonlethal",))}, False),
        ("blow is lethal", {}, {}, {}, False),
    ],
)
def test_predicates(predicate, stats, ogre, facts, holds):
    assert is_true(duel("3.5", wren=stats, **ogre), predicate, **facts) == holds


@pytest.mark.parametrize(
    ("condition", "ogre", "facts", "holds"),
    [
        ("stunned", {}, {"attack": CLUB, "gap": 35}, True),
        ("flanked", {}, {"attack": CLUB}, True),
        ("flanked", {}, {"attack": BOW, "ranged": True}, False),
        ("stunned", {}, {"attack": BOW, "ranged": True, "gap": 30}, True),
        ("stunned", {}, {"attack": BOW, "ranged": True, "gap": 31}, False),
        ("stunned", {}, {"attack": Attack("net", 0, ())}, False),
        ("stunned", {"type": "undead"}, {"attack": CLUB}, False),
        ("invisible", {}, {"attack": CLUB}, False),
    ],
)
def test_who_is_open_to_a_sneak_attack(condition, ogre, facts, holds):
    bench = duel("3.5", **ogre)
    bench.give("Ogre", "flat-footed" if ogre else condition)
    assert is_true(bench, "catches off guard", **facts) == holds


@pytest.mark.parametrize(("level", "taken"), [(6, 10), (7, 9), (9, 9), (10, 8)])
def test_a_barbarians_damage_reduction(level, taken):
    assert f"takes {taken} slashing" in duel("3.5", wren=classed(f"barbarian {level}")).damage("Wren", 10, "slashing")


@pytest.mark.parametrize(
    ("classes", "feature", "level"),
    [("paladin", "Divine grace", 2), ("paladin", "Aura of courage and divine health", 3), ("rogue", "Evasion", 2)],
)
def test_the_level_at_which_a_feature_comes(classes, feature, level):
    found = []
    for reached in (level - 1, level):
        bench = duel("3.5", wren=classed(f"{classes} {reached}", scores={"cha": 12}))
        found.append(
            any(held.feature.name.lower() == feature.lower() for held in own_features(scene_of(bench), bench["Wren"]))
        )
    assert found == [False, True]


@pytest.mark.parametrize(("level", "dice"), [(1, "1"), (2, "1"), (3, "1 1")])
def test_a_rogues_sneak_attack(level, dice):
    bench = duel("3.5", wren=classed(f"rogue {level}"))
    bench.give("Ogre", "stunned")
    bench.attack("Wren", "Ogre", f"15 1 {dice}")
    assert bench.hp("Ogre") == [49 - len(dice.split())]
