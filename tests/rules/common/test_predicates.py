"""Each predicate and quantity, on both sides of its boundary."""

import pytest

from bot.engine.situation import read_predicate, read_quantity
from bot.model.abilities import Apply, Attack, Feature
from bot.model.casting import ClassLevel
from bot.model.terms import Damage, Lasting, Power, RunUp
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import amount, duel, edit, is_true, marked, on, refusal, situation, zap, zapper

BOW = Attack("bow", 0, (Damage("1", "piercing"),), ("ranged",))
RAY = Attack("ray", 0, (), ("ranged", "spell"))
RAPIER = Attack("rapier", 0, (), ("finesse", "magical"))
DART = Attack("dart", 0, (), ("ranged", "thrown"))


def true_among(bench, *predicates, **facts):
    return [predicate for predicate in predicates if is_true(bench, predicate, **facts)]


@pytest.mark.parametrize(
    ("predicate", "yes", "no"),
    [
        ("melee", [{"attack": CLUB}], [{}, {"attack": BOW, "ranged": True}]),
        ("ranged", [{"ranged": True}], [{"attack": CLUB}]),
        ("weapon", [{"attack": BOW}], [{}, {"attack": RAY}]),
        ("spell", [{"attack": RAY}, {"tags": ("spell",)}], [{}, {"attack": BOW}]),
        ("magical", [{"attack": RAPIER}, {"tags": ("magical",)}], [{}, {"attack": BOW}]),
        ("attack is:Bow", [{"attack": BOW}, {"name": "bow"}], [{}, {"attack": CLUB}]),
        ("attack is:finesse", [{"attack": RAPIER}], [{"attack": CLUB}]),
        ("uses:str", [{"attack": CLUB}, {"attack": DART}, {"attack": RAPIER}], [{}, {"attack": BOW}]),
        ("uses:dex", [{"attack": BOW}], [{"attack": RAY}, {"attack": RAPIER}, {"attack": DART}]),
        ("advantage", [{"edge": 1}], [{}, {"edge": -1}]),
        ("disadvantage", [{"edge": -1}], [{}, {"edge": 1}]),
        ("critical", [{"critical": True}], [{}]),
        ("opportunity", [{"tags": ("opportunity",)}], [{}]),
        ("charging", [{"tags": ("charging",)}], [{}]),
        ("margin under:5", [{"margin": 4}, {"margin": -5}], [{}, {"margin": 5}, {"margin": -6}]),
        ("failed by:5", [{}, {"margin": -5}], [{"margin": -4}]),
        ("against:fire|cold", [{"tags": ("cold",)}], [{"tags": ("acid",)}]),
        ("damage is:piercing", [{"attack": BOW}, {"tags": ("piercing",), "damage": 1}], [{"attack": CLUB}, {}]),
        ("damage is:piercing", [], [{"attack": BOW, "damage": 1, "tags": ("fire",)}]),
        ("damage at least:5", [{"damage": 5}], [{"damage": 4}]),
        ("damage at most:5", [{"damage": 5}], [{"damage": 6}]),
        ("slot at least:3", [{"power": Power(slot=3)}], [{"power": Power(slot=2)}]),
        ("within:10", [{"gap": 10}, {}], [{"gap": 15}, {"ranged": True}]),
        ("within:11", [{"ranged": True}], []),
        ("target is source", [{"source": "Ogre"}], [{"source": "Wren"}]),
        ("target is self", [{"target": "Wren"}], [{}]),
        ("target is foe", [{}], [{"target": "Wren"}]),
        ("is creature:1", [{}], [{"user": "Ogre"}]),
        ("not critical", [{}], [{"critical": True}]),
        ("critical or ranged", [{"ranged": True}, {"critical": True}], [{}]),
    ],
)
def test_the_facts_of_a_roll(predicate, yes, no):
    bench = duel()
    assert [is_true(bench, predicate, **facts) for facts in (*yes, *no)] == [True] * len(yes) + [False] * len(no)


def test_a_finesse_weapon_uses_the_better_ability():
    assert true_among(duel(wren={"scores": {"dex": 12}}), "uses:str", "uses:dex", attack=RAPIER) == ["uses:dex"]


@pytest.mark.parametrize(
    ("predicate", "who", "yes", "no"),
    [
        ("target hp at most:20", "Ogre", {"hp": 20}, {"hp": 21}),
        ("hp at most:20", "Wren", {"hp": 20}, {"hp": 21}),
        ("bloodied", "Wren", {"hp": 25}, {"hp": 26}),
        ("target bloodied", "Ogre", {"hp": 25}, {"hp": 26}),
        ("target hurt", "Ogre", {"hp": 49}, {"hp": 50}),
        ("target size at most:large", "Ogre", {"size": "large"}, {"size": "huge"}),
        ("target score at most:int 4", "Ogre", {"scores": {"int": 4}}, {"scores": {"int": 5}}),
        ("target score at least:int 11", "Ogre", {"scores": {"int": 11}}, {"scores": {}}),
        ("target is:undead", "Ogre", {"type": "undead"}, {"type": "fey"}),
        ("target is:elf", "Ogre", {"tags": ("elf",)}, {"tags": ()}),
        ("target is:leader", "Ogre", {"traits": ("leader",)}, {"traits": ()}),
        ("is:odd", "Wren", {"features": (marked("odd"), marked("even"))}, {"features": (marked("even"),)}),
        ("level at least:5", "Wren", {"level": 5}, {"level": 4}),
        ("armed", "Wren", {"attacks": (BOW, CLUB)}, {"attacks": (BOW, Attack("bite", 0, (), ("natural",)))}),
        ("can split", "Wren", {"hp": 10}, {"hp": 9}),
        ("can split", "Wren", {"size": "medium"}, {"size": "small"}),
    ],
)
def test_a_figure_on_the_sheet(predicate, who, yes, no):
    bench = duel()
    assert [is_true(edit(bench, who, **changes), predicate) for changes in (yes, no)] == [True, False]


def test_what_is_no_size_or_no_number_is_false():
    assert true_among(duel(), "target size at most:vast", "target score at most:int x", "holds fewer:x grappled") == []


def test_a_numbered_creature_is_of_its_name():
    assert is_true(duel().add("Wolf 2"), "target is:wolf", "Wren", "Wolf 2")


@pytest.mark.parametrize(
    ("condition", "now_true", "now_false"),
    [
        ("stunned", ["has:stunned", "has:incapacitated"], ["can act"]),
        ("blinded", ["has:blinded"], ["can see", "sees source"]),
        ("invisible", ["has:invisible"], ["target can see"]),
        ("disarmed", ["has:disarmed"], ["armed"]),
        ("exhaustion", ["exhaustion at least:1"], []),
        ("grappled", ["held by target", "is held"], []),
    ],
)
def test_a_condition_turns_these(condition, now_true, now_false):
    bench, asked = duel(), [*now_true, *now_false, "exhaustion at least:2", f"target has:{condition}"]
    assert true_among(bench, *asked) == now_false
    bench.give("Wren", condition, source="Ogre")
    assert true_among(bench, *asked) == now_true


def test_an_effect_counts_as_what_it_implies():
    bench = zapper(Apply("held", Feature("held", implies=("paralyzed",))))
    zap(bench)
    asked = ("target has:paralyzed", "target has from user:held")
    assert true_among(bench, *asked, "target has:prone") == [*asked]


def test_a_wall_stops_sight():
    bench = Bench().map(".#.").add("Wren", at="A1").add("Ogre", at="C1")
    assert true_among(bench, "can see", "target can see", "within reach") == []


def test_distances_on_a_map():
    assert true_among(duel(at="A1 C1"), "within:5", "within:10", "within reach") == ["within:10"]
    assert is_true(duel(at="A1 B1"), "within reach")
    assert is_true(edit(duel(at="A1 L1"), "Ogre", at=None), "within:5")


def test_turns_and_rounds():
    bench, asked = duel(), ("own turn", "in turns", "first round", "target has not acted")
    assert true_among(bench, *asked) == ["own turn"]
    bench.begin()
    assert true_among(bench, *asked) == [*asked]
    bench.next()
    assert true_among(bench, *asked) == ["in turns", "first round"]
    bench.next()
    assert true_among(bench, *asked) == ["own turn", "in turns"]
    assert [is_true(edit(bench, "Ogre", hidden=hidden), "own turn", "Ogre") for hidden in (False, True)] == [
        False,
        True,
    ]


def test_what_it_did_and_took_is_forgotten_in_time():
    bench, asked = duel(wren={"features": (on("turn end"),)}), ("did:attack", "took:fire", "unused this round:attack")
    bench.begin()
    assert true_among(bench, *asked) == ["unused this round:attack"]
    bench.attack("Wren", "Ogre", "2")
    bench.damage("Wren", 1, "fire")
    found = []
    for _ in range(3):
        found.append(true_among(bench, *asked, "took:cold"))
        bench.next()
        bench.next()
    assert found == [["did:attack", "took:fire"], [*asked[1:]], ["unused this round:attack"]]


@pytest.mark.parametrize(
    ("ally", "condition", "counts"),
    [({}, "", True), ({}, "stunned", False), ({"side": "foes"}, "", False), ({"hidden": True}, "", False)],
)
def test_an_ally_must_be_able_seen_and_a_friend(ally, condition, counts):
    bench = duel(at="A1 B1").add("Pal", **{"at": "B2", "side": "party"} | ally)
    if condition:
        bench.give("Pal", condition)
    assert [is_true(bench, f"ally beside {whom}") for whom in ("target", "user")] == [counts, counts]


def test_the_ally_is_named_unless_it_is_hidden():
    details = []
    for hidden in (False, True):
        bench = duel(at="A1 B1", hidden=hidden).add("Pal", at="A2", hidden=hidden)
        now = situation(bench, "Ogre", "Wren")
        assert read_predicate("ally beside target")(now)
        details.append(now.detail)
    assert details == ["Pal is beside Wren", ""]


@pytest.mark.parametrize(
    ("at", "condition", "seen"),
    [("C1", "", True), ("D1", "", False), ("C1", "dead", False), ("C1", "invisible", False)],
)
def test_an_ally_within_sight(at, condition, seen):
    bench = duel(at="A1 A2").add("Pal", player=True, at=at)
    if condition:
        bench.give("Pal", condition)
    assert is_true(bench, "ally within:10") == seen


def test_off_a_map_any_seen_ally_is_within_range():
    bench = duel().add("Lurker", hidden=True).add("Pal", player=True)
    assert [is_true(bench, "ally within:10", name) for name in ("Wren", "Ogre")] == [True, False]


@pytest.mark.parametrize(("hp", "damage", "just"), [(25, 1, True), (24, 1, False), (26, 5, False), (20, 6, True)])
def test_just_bloodied(hp, damage, just):
    assert is_true(edit(duel(), "Wren", hp=hp), "just bloodied", damage=damage) == just


@pytest.mark.parametrize(
    ("facts", "earned"),
    [
        ({}, True),
        ({"ran": 15}, False),
        ({"ranged": True}, False),
        ({"attack": RAPIER}, False),
        ({"attack": None}, False),
    ],
)
def test_after_a_run_up(facts, earned):
    bench = duel(wren={"features": (marked("odd"), Feature("Charge", run_up=RunUp(20, ("club",))))})
    assert is_true(bench, "after run-up", **{"attack": CLUB, "ran": 20} | facts) == earned


def test_whom_it_holds():
    bench = duel().add("Imp")
    asked = ("holding", "holds:grappled", "holds:swallowed", "holds fewer:1 grappled", "holds fewer:2 grappled")
    assert true_among(bench, *asked) == [*asked[3:]]
    bench.give("Ogre", "grappled", source="Wren")
    assert true_among(bench, *asked) == [*asked[:2], *asked[3:]]
    bench.give("Imp", "grappled", source="Wren")
    assert true_among(bench, *asked) == [*asked[:2], asked[4]]


def test_the_last_turn_of_a_condition():
    bench = zapper(Apply("poisoned", lasts=Lasting(until="end")))
    bench.begin()
    zap(bench)
    assert not is_true(bench, "running out:poisoned", "Ogre", source="Wren")
    bench.next()
    assert is_true(bench, "running out:poisoned", "Ogre", source="Wren")
    assert not is_true(bench, "running out:poisoned", "Ogre", source="Ogre")
    assert not is_true(bench, "running out:blinded", "Ogre", source="Wren")


@pytest.mark.parametrize(
    ("target", "user", "slot", "raised", "reaches"),
    [
        ("globe", "", 5, 0, False),
        ("globe", "", 9, 4, False),
        ("globe", "", 6, 0, True),
        ("globe", "globe", 1, 0, True),
        ("spellproof", "", 9, 0, False),
    ],
)
def test_what_stops_a_spell(target, user, slot, raised, reaches):
    bench = duel(wren={"features": (marked(user),)}, features=(marked(target),))
    assert is_true(bench, "spell reaches", power=Power(slot=slot, raised=raised)) == reaches


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("wis", 3),
        ("proficiency", 3),
        ("level", 7),
        ("level:rogue", 2),
        ("half level", 3),
        ("minus wis", -3),
        ("3 times slot", 12),
        ("spellcasting", 5),
        ("damage", 23),
        ("concentration dc", 11),
        ("dealt:fire", 9),
        ("dealt:cold", 0),
    ],
)
def test_quantities(quantity, value):
    classes = (ClassLevel("fighter", 5), ClassLevel("rogue", 2))
    bench = duel(wren={"level": 7, "scores": {"wis": 16}, "classes": classes})
    assert amount(bench, quantity, power=Power(slot=4, modifier=5), damage=23, by_type=(("fire", 9),)) == value


def test_a_concentration_dc_is_at_least_10():
    assert amount(duel(), "concentration dc", damage=3) == 10


@pytest.mark.parametrize(
    ("read", "text", "saying"),
    [
        (read_predicate, "is lucky", "not a condition for a rule"),
        (read_predicate, "within", "not a condition for a rule"),
        (read_predicate, "melee:5", "not a condition for a rule"),
        (read_predicate, "within:far", "needs a number"),
        (read_quantity, "3 wis", "not a quantity"),
        (read_quantity, "many times wis", "not a quantity"),
    ],
)
def test_an_unknown_name_is_refused(read, text, saying):
    with refusal(saying):
        read(text)
