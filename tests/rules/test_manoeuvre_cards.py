"""What each manoeuvre's card says, what it takes, and who cannot try it."""

import pytest

from bot.engine.conditions import inflict
from bot.model.abilities import Alter, Attack
from bot.model.creature import Condition
from bot.model.stats import RoutineEntry
from bot.model.terms import Amount, Cost, Damage, Pool
from tests.rules.bench import CLUB
from tests.rules.probes import duel, edit, is_true, notes, on, refusal, settle

SPEAR = Attack("spear", 0, (Damage("1"),), ("set", "spear", "thrown"), length=6, range=20, long_range=60)
BOW = Attack("bow", 0, (Damage("1"),), ("ranged",), range=60)
SMALL, HUGE = {"size": "small"}, {"size": "huge"}


def unasked(rules="5e", at=None, wren=None, **ogre):
    bench = settle(duel(rules, at=at, wren=wren, **ogre), prompts="none")
    bench.begin("6 1" if rules == "1e" else "")
    return bench


def play(bench, order, dice="", **options):
    return bench.do(order, "Wren", dice, **{"target": "Ogre"} | options)


def lacking(card, lines):
    return [line for line in lines if line not in card]


@pytest.mark.parametrize(
    ("order", "ogre", "options", "dice", "lines"),
    [
        ("shove", {}, {}, "9 9 1", ["5 ft aside, which is rolled at", "Athletics against Athletics\nThe higher total"]),
        ("shove", {}, {}, "9 9 1", ["Success\nOgre is shoved 5 ft aside, still within reach of Wren."]),
        ("shove", {}, {"how": "away"}, "9 1", ["push Ogre 5 ft away.", "Ogre is shoved 5 ft away."]),
        ("shove", {}, {"how": "prone"}, "1 1", ["In place of one attack: knock Ogre prone.", "Ogre does not budge."]),
        ("disarm", {}, {}, "9 1", ["strike the club loose.", "Attack roll against Athletics", "Once the item is"]),
        (
            "disarm",
            {},
            {"two_hands": True},
            "1 1 1",
            ["loose from both hands.", "Failure\nOgre keeps hold of its club."],
        ),
        ("climb", HUGE, {}, "9 1", ["Athletics against Acrobatics", "Success\nWren is clinging to Ogre"]),
        ("climb", HUGE, {}, "1 1", ["Failure\nOgre twists away"]),
        (
            "overrun",
            {},
            {},
            "9 1",
            ["Wren wins.\nOgre keeps its place.", "Wren forces its way through, once this turn."],
        ),
        ("overrun", {"size": "tiny"}, {}, "1 1 9", ["two or more sizes apart", "Failure\nOgre stands firm"]),
        ("tumble", {}, {}, "9 1", ["Acrobatics against Acrobatics", "Success\nWren slips through, once this turn."]),
        ("tumble", {"size": "large"}, {}, "1 1 9", ["Failure\nOgre bars the way, and Wren stops short."]),
        ("charge", {}, {"distance": 20}, "1 1", ["The run\nWren rushes 20 ft.", "The attack\n", "neither move nor"]),
    ],
)
def test_5e_cards_and_the_action_that_they_take(order, ogre, options, dice, lines):
    bench = unasked(**ogre)
    card = play(bench, order, dice, **options)
    assert lacking(card, lines) == []
    assert ("sizes apart" in card) == (ogre == {"size": "tiny"})
    assert is_true(bench, "did:attack") == (order in ("shove", "disarm", "charge"))
    assert "already used its action" in bench.use("Wren", "dodge")


@pytest.mark.parametrize(
    ("ogre", "dice", "lines"),
    [
        ({"scores": {"wis": 14}}, "11", ["save bonus of Ogre: DC 12.", "Failure\nOgre is unimpressed."]),
        ({"traits": ("fearless",)}, "10", ["Failure\nThe threat is well made, but Ogre is immune to fear."]),
        ({}, "10 12", ["Morale\nThe threat lands", "Failure\nOgre is rattled, but holds."]),
        ({}, "10 11", ["Success\nOgre spends its reaction to flee or cower"]),
    ],
)
def test_the_card_for_a_threat(ogre, dice, lines):
    bench = unasked(**ogre)
    assert lacking(play(bench, "threaten", dice), lines) == []
    assert is_true(bench, "did:reaction", "Ogre") == (dice == "10 11")
    assert "already used its bonus action" in play(bench, "threaten", "1")


@pytest.mark.parametrize(
    ("rules", "orders", "condition", "saying"),
    [
        ("5e", "shove disarm grapple charge threaten", "charmed", "is charmed by"),
        ("5e", "shove disarm grapple charge climb overrun tumble", "turned", "can only try to get away"),
        ("5e", "charge climb overrun tumble", "frightened", "is frightened of"),
        ("5e", "charge climb overrun tumble", "grappled", "cannot move"),
        ("3.5", "trip disarm sunder feint grapple bullrush charge overrun", "nauseated", "can only try to get away"),
        ("1e", "grapple overbear charge", "turned", "can only try to get away"),
    ],
)
def test_a_condition_forbids_them(rules, orders, condition, saying):
    bench = duel(rules, size="large", wren=SMALL if rules == "5e" and "climb" in orders else {})
    bench.give("Wren", condition, source="Ogre")
    for order in orders.split():
        with refusal(saying):
            play(bench, order)


def test_a_climber_is_thrown_off_or_climbs_down():
    bench = unasked(at="A1 B1", **HUGE)
    play(bench, "climb", "9 1")
    for actor, target, saying in (("Wren", "Ogre", "is already on"), ("Ogre", "Wren", "is carrying")):
        with refusal(saying):
            bench.do("climb", actor, target=target)
    card = bench.do("dislodge", "Ogre", "1 1", target="Wren", skill="acrobatics")
    assert (
        lacking(card, ["throw Wren off by strength", "Athletics against Acrobatics", "Failure\nWren hangs on."]) == []
    )
    card = bench.do("dislodge", "Ogre", "9 1", target="Wren")
    assert lacking(card, ["already used its action", "Success\nWren is thrown off at A1"]) == []
    play(bench, "climb", "9 1")
    assert bench.do("climb off", "Wren") == "Wren climbs down\n\nSuccess\nWren is back on the ground at A1."


@pytest.mark.parametrize(
    ("wren", "ogre", "dice", "wins"),
    [
        (Alter("roll", Amount("3")), None, "8 10", True),
        (Alter("roll", Amount("2")), None, "8 10", False),
        (None, Alter("roll", Amount("2")), "12 10", False),
        (None, Alter("roll", Amount("1")), "12 10", True),
        (Alter("reroll"), None, "8 10 11", True),
        (Alter("reroll"), None, "8 10 10", False),
        (Alter("succeed"), None, "1 20", True),
        (Alter("roll", Amount("4")), Alter("roll", Amount("2")), "8 10", False),
        (Alter("roll", Amount("4")), Alter("roll", Amount("1")), "8 10", True),
        (Alter("roll", Amount("4")), Alter("reroll"), "8 10 12", False),
        (Alter("roll", Amount("4")), Alter("reroll"), "8 10 11", True),
    ],
)
def test_the_loser_of_a_contest_can_turn_it(wren, ogre, dice, wins):
    mine, theirs = (
        (on("fails check", each, cost=Cost("nothing", Pool("luck"))),) if each else () for each in (wren, ogre)
    )
    bench = unasked(wren={"features": mine}, features=theirs)
    card = play(bench, "shove", dice, how="prone")
    assert (bool(bench["Ogre"].has("prone")), "rolls again" in card) == (wins, len(dice.split()) == 3)
    assert ("turns the contest" in card) == (bool(wren and ogre) or wins == bool(wren))


@pytest.mark.parametrize(("die", "left"), [("14", []), ("15", ["hiding", "invisible"])])
def test_hiding_in_2024(die, left):
    bench = duel("5e-2024")
    card = bench.use("Wren", "hide", die)
    assert (bench.conditions("Wren"), "Stealth, DC 15" in card, "Success" in card, "Failure" in card) == (
        *(left, True, bool(left), not left),
    )


def test_a_typed_2024_grapple_is_escaped_against_the_holders_dc():
    bench = duel("5e-2024", scores={"str": 16})
    bench.give("Wren", "grappled", source="Ogre")
    assert "Breaking free, DC 13" in bench.use("Wren", "escape", "13")
    assert bench.conditions("Wren") == []


@pytest.mark.parametrize(
    ("order", "wren", "options", "dice", "lines"),
    [
        (
            "overrun",
            {},
            {},
            "11 10",
            ["Ogre is not able to make one.", "Ogre blocks.", "Wren knocks Ogre prone and moves on."],
        ),
        (
            "overrun",
            {"traits": ("improved overrun",)},
            {},
            "6 10",
            ["leaves Ogre no room to avoid", "Step 3: the block"],
        ),
        ("overrun", {}, {}, "9 10 9 10", ["Ogre holds its ground.", "Ogre pushes back", "Wren keeps its feet."]),
        (
            "overrun",
            {},
            {},
            "9 10 11 10",
            ["Ogre wins.", "Failure\nWren is driven back 5 ft", "The counter throws it down."],
        ),
        (
            "tumble",
            {"bonuses": {"tumble": 9}},
            {},
            "16",
            ["It moves at half speed.", "Through Ogre, DC 25", "→ gets by"],
        ),
        (
            "tumble",
            {"bonuses": {"tumble": 9}},
            {"how": "past", "full_speed": True},
            "15",
            ["for -10", "stumbles, but keeps"],
        ),
        ("charge", {}, {}, "2", ["10 to 60 ft", "The AC of Wren is 2 worse until its next turn.", "The attack\n"]),
    ],
)
def test_35_cards(order, wren, options, dice, lines):
    bench = unasked("3.5", wren=wren)
    assert lacking(play(bench, order, dice, **options), lines) == []
    assert ("already used" in bench.use("Wren", "total defense")) == (order != "tumble")
    if order != "charge":
        assert "Ogre is acting out of turn." in bench.do(order, "Ogre", target="Wren", force=True)


@pytest.mark.parametrize(("traits", "may_ride_on"), [((), False), (("ride-by attack",), True)])
def test_only_ride_by_attack_moves_on_after_a_35_charge(traits, may_ride_on):
    bench = unasked("3.5", at="A1 G1", wren={"traits": traits}).add("Steed", player=True, at="B1", size="large")
    bench.do("mount", "Wren", mount="Steed")
    assert "Higher ground is the GM's call" in play(bench, "charge", "2")
    assert ("Forced" not in bench.do("move", "Wren", to="E3", force=True)) == may_ride_on


def test_a_35_full_attack_allows_only_a_step():
    bench = unasked("3.5", at="A1 C1", wren={"routine": (RoutineEntry("club"),) * 2})
    bench.do("move", "Wren", to="B1")
    assert "Full attack" in bench.attack("Wren", "Ogre", "2 2", attack="full attack")
    with refusal("only a five-foot step"):
        bench.do("move", "Wren", to="B2")
    bench.do("move", "Wren", to="B2", force=True)
    with refusal("has used its move"):
        bench.attack("Wren", "Ogre", "", attack="full attack")
    bench.give("Wren", "staggered")
    with refusal("one action a turn (staggered)"):
        bench.attack("Wren", "Ogre", "", attack="full attack")


@pytest.mark.parametrize(
    ("wren", "options", "dice", "lines"),
    [
        (
            {},
            {"distance": 25},
            "2",
            ["That takes 5 segments of the round's 10.", "Until the round ends Wren has an AC 1 worse."],
        ),
        ({"scores": {"dex": 15}}, {}, "2", ["loses its Dexterity bonus", "Minor actions must wait", "11 to 60 ft"]),
        ({}, {}, "2", ["Ogre strikes on its own initiative", "The attack\n", "The next charge can be in round 11."]),
        ({}, {"attack": "none"}, "", ["Success\nWren closes in without attacking."]),
        (
            {"attacks": (SPEAR,)},
            {"thrown": True},
            "2",
            ["ending 20 ft from Ogre", "No foe can engage it", "The throw\n"],
        ),
    ],
)
def test_the_card_for_a_1e_charge(wren, options, dice, lines):
    bench = unasked("1e", wren=wren, attacks=())
    assert lacking(play(bench, "charge", dice, **options), lines) == []
    assert (bench.conditions("Wren"), "already used" in bench.use("Wren", "dash")) == (["charging"], True)


@pytest.mark.parametrize("rules", ["3.5", "1e"])
def test_readying_picks_a_weapon_that_suits(rules):
    bench = unasked(rules, wren={"attacks": (CLUB, SPEAR, BOW)})
    assert bench.do("ready", "Wren").startswith("Wren readies its spear\n\nIt ")
    with refusal("club cannot be set against a charge"):
        bench.do("ready", "Wren", attack="club")
    with refusal("has no weapon that can"):
        bench.do("ready", "Ogre")
    if rules == "1e":
        assert bench.do("ready", "Wren", kind="missile").startswith("Wren readies its bow")
        assert bench.conditions("Wren") == ["missile ready"]
    for condition, saying in (("turned", "get away"), ("stunned", "cannot act")):
        bench.give("Wren", condition)
        with refusal(saying):
            bench.do("ready", "Wren")


@pytest.mark.parametrize(
    ("face", "fate", "later"),
    [
        ("55", "holds", ""),
        ("80", "withdrawing", ""),
        ("81", "fleeing", "is already fleeing"),
        ("100", "fleeing", "fleeing"),
    ],
)
def test_the_card_for_1e_morale(face, fate, later):
    bench = duel("1e")
    card = bench.do("morale", "", face)
    assert lacking(card, ["Morale checks\nTo hold", "For foes: no modifiers.", f"→ {fate} (morale 55)"]) == []
    assert (f"One that is {fate}" in card) == (fate != "holds")
    assert ("makes no check" in bench.do("morale", "", "" if later else "1")) == bool(later)


def test_a_weakened_1e_fighter_hits_less_often_and_less_hard():
    bench = duel("1e", wren={"scores": {"str": 18}, "attacks": (CLUB, BOW)})
    for _ in range(2):
        bench.run(lambda scene: inflict(scene, bench["Wren"], Condition("weakened", level=1)))
    card = bench.attack("Wren", "Ogre", "15 5")
    assert ("-1 weakened = 14" in card, bench.hp("Ogre"), notes(bench)) == (True, [46], [])
    assert "weakened" not in edit(bench, "Ogre", ac=0).attack("Wren", "Ogre", "2", attack="bow")
