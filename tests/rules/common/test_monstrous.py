"""The procedures behind monsters' odd abilities."""

import pytest

from bot.engine.modifiers import speed_of
from bot.engine.pools import has_reaction
from bot.model.abilities import Apply, Attack, Call, End, Heal, If
from bot.model.stats import RoutineEntry
from bot.model.terms import SELF, Amount, Damage
from bot.rules.common.moving import budget
from tests.rules.bench import CLUB
from tests.rules.probes import act, duel, edit, harm, is_true, on, scene_of, zap, zapper


@pytest.mark.parametrize(
    ("distance", "own_turn", "left"),
    [("its speed", True, 60), ("half its speed", True, 45), ("10 ft", True, 40), ("10 ft", False, 10)],
)
def test_an_extra_move(distance, own_turn, left):
    bench = zapper(Call("extra move", {"distance": distance}), aim=SELF, at="A1 B1")
    bench.begin()
    if not own_turn:
        bench.next()
    assert f"Wren can move {left - 30 if own_turn else left} ft." in zap(bench, targets="")
    assert budget.feet_left(scene_of(bench), bench["Wren"]) == left


def test_an_extra_move_can_be_safe_but_the_held_get_none():
    bench = zapper(Call("extra move", {"distance": "10 ft without provoking"}), aim=SELF, at="A1 B1")
    bench.begin()
    assert "10 ft, without provoking" in zap(bench, targets="")
    bench.do("move", "Wren", to="A5")
    assert bench["Wren"].at == "A5"
    bench.give("Wren", "grappled")
    assert "can move 0 ft" in zap(bench, targets="")


@pytest.mark.parametrize(
    ("call", "dice", "hp", "said"),
    [
        (Call("try", {"skill": "stealth", "dc": 12}, (harm(1),)), "12", [49, 50], "succeeds"),
        (Call("try", {"skill": "stealth", "dc": 12}, (harm(1),)), "11", [50, 50], "fails"),
        (Call("try", {"skill": "stealth"}), "11", [50, 50], "Stealth = 11"),
        (Call("contest of strength", do=(harm(1),)), "11 10", [50, 49], "Strength"),
        (Call("contest of strength", do=(harm(1),)), "10 10", [50, 50], "Strength"),
        (Call("repeat", {"dice": "1d4"}, (harm(1),)), "3", [50, 47], "Zap: 3 times."),
        (Call("repeat", {"dice": 99}, (harm(1),)), "", [50, 25], "25 times"),
        (Call("repeat", {"dice": "1-5"}, (harm(1),)), "", [50, 50], "0 times"),
        (Call("repeat", do=(harm(1),)), "", [50, 49], "1 time."),
        (Call("strike then", {"attack": "club"}, (harm(10),)), "15 2", [50, 38], "from club"),
        (Call("die"), "", [50, 0], "Zap: Ogre dies.\nOgre: "),
        (If(("chance:2 of 6",), (harm(1),)), "5", [50, 49], "where 5 or more counts"),
        (If(("chance:2 of 6",), (harm(1),)), "4", [50, 50], "where 5 or more counts"),
        (If(("chance:1 of 100",), (harm(1),)), "100", [50, 49], "d100"),
        (If(("chance:1 of 2",), (harm(1),)), "2", [50, 49], "d2"),
        (If(("chance:1 of 1 or chance:some of 6",), (harm(1),)), "", [50, 50], "Zap"),
    ],
)
def test_small_procedures(call, dice, hp, said):
    bench = zapper(call)
    assert said in zap(bench, dice)
    assert bench.hp("Wren", "Ogre") == hp


@pytest.mark.parametrize("in_turns", [True, False])
def test_the_second_hit_on_one_target_does_more(in_turns):
    claw = Attack("claw", 0, (Damage("1"),), on_hit=(Call("second hit", {"name": "claw"}, (harm(10),)),))
    bench = duel(attacks=(claw,), routine=(RoutineEntry("claw"),) * 3).add("Pal", player=True, initiative=1)
    if in_turns:
        bench.begin()
    bench.attack("Ogre", "Wren, Pal", "15 15 2", attack="multiattack")
    assert bench.hp("Wren", "Pal") == [49, 49]
    if in_turns:
        bench.next()
    bench.attack("Ogre", "Wren", "15 15 15", attack="multiattack")
    assert bench.hp("Wren") == [36]


def test_a_use_is_noted_for_the_round():
    bench = zapper(Call("note use", {"name": "zap"}))
    bench.begin()
    zap(bench)
    assert not is_true(bench, "unused this round:zap")


def hydra():
    features = (on("damaged", Call("lose a head", {"damage": 10})), on("turn end", Call("regrow heads", {"each": 2})))
    bench = duel(max_hp=200, routine=(RoutineEntry("club"),) * 3, features=features)
    bench.begin()
    return bench


def test_a_hydra_loses_one_head_in_a_turn_of_enough_damage():
    bench, heads = hydra(), []
    for points in (9, 1, 10):
        card = bench.damage("Ogre", points)
        heads.append((len(bench["Ogre"].routine), "dies, leaving 2" in card))
    assert heads == [(3, False), (2, True), (2, False)]
    bench.next()
    bench.damage("Ogre", 10)
    assert "grows 4 heads, and now has 5" in bench.next()
    assert bench.hp("Ogre") == [178]
    bench.next()
    assert "grows" not in bench.next()


def test_fire_stops_the_heads_and_the_last_is_its_death():
    bench = hydra()
    for _ in range(3):
        bench.damage("Ogre", 10, "fire")
        bench.next()
    assert bench.conditions("Ogre") == ["dead"]


def test_enough_damage_from_inside_makes_it_retch():
    retch = (Call("tally", who="user"), If(("hurt its source:5",), (Call("disgorge"),)))
    bench = duel(wren={"features": (on("has hit", *retch),)}, actions=(act(Apply("swallowed")),))
    bench.begin()
    bench.use("Ogre", "Zap", targets="Wren")
    bench.attack("Wren", "Ogre", "15 4")
    assert is_true(bench, "holds:swallowed", "Ogre")
    assert "Ogre spits Wren out. Wren is prone." in bench.attack("Wren", "Ogre", "15 1")
    assert bench.conditions("Wren") == ["prone"]


@pytest.mark.parametrize(
    ("given", "speed", "speeds", "flies"),
    [
        ({"walk": 10, "fly": 40}, 40, {"walk": 10, "fly": 40}, True),
        ({"walk": 20, "swim": 40}, 20, {"swim": 40}, False),
        ({"swim": 40, "climb": 5}, 40, {"climb": 5, "swim": 40}, False),
    ],
)
def test_a_new_shape_moves_in_its_own_way(given, speed, speeds, flies):
    bench = zapper(Call("change shape", {"form": "beast"} | given), aim=SELF, wren={"traits": ("flying",)})
    assert "Wren changes shape: beast." in zap(bench, targets="")
    wren = bench["Wren"]
    assert (speed_of(scene_of(bench), wren), wren.speeds, wren.flies, wren.size) == (speed, speeds, flies, "medium")


def test_a_larger_shape_finds_room():
    bench = zapper(Call("change shape", {"size": "large"}), aim=SELF, at="B2 C2")
    assert "changes shape" not in zap(bench, targets="")
    assert (bench["Wren"].at, bench.cards[0].shows_map) == ("A2", True)


def test_another_body_keeps_the_hit_points():
    bench = zapper(Call("become", {"name": "wolf"}), aim=SELF)
    zap(bench, targets="")
    assert (bench["Wren"].speed, bench.hp("Wren")) == (40, [50])


def test_an_ooze_splits_in_two():
    bench = duel(at="A1 F6", size="large", features=(on("damaged", Call("split")),))
    card = bench.attack("Wren", "Ogre", "15 5", force=True)
    halves = [(c.hp, c.max_hp, c.size, c.side, c.initiative) for c in bench.fight if c.name != "Wren"]
    assert halves == [(22, 22, "medium", "foes", 10)] * 2
    assert len({creature.at for creature in bench.fight}) == 3
    assert card.startswith("Wren attacks Ogre")
    assert "Ogre splits in two, and Ogre 2 is the other half." in card


def test_it_stays_up_at_1():
    bench = duel(features=(on("drops", Call("stay up")),))
    bench.damage("Ogre", 49)
    assert "Knack: Ogre stays on its feet." in bench.damage("Ogre", 1)
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([1], [])


def test_only_the_dying_are_made_stable():
    bench = duel(actions=(act(Call("stabilize")),))
    assert "stable" not in edit(bench, "Wren", hp=1).use("Ogre", "Zap", targets="Wren")
    bench.damage("Wren", 1)
    bench.damage("Wren", 1)
    assert "Wren is stable." in bench.use("Ogre", "Zap", targets="Wren")
    assert bench["Wren"].death_saves == (0, 0)
    assert "Wren is stable." not in bench.use("Ogre", "Zap", targets="Wren")


@pytest.mark.parametrize(("given", "lost"), [({}, 15), ({"type": "necrotic"}, 10)])
def test_drained_hit_points_cannot_be_healed(given, lost):
    bite = Attack("bite", 0, (Damage("5"), Damage("10", "necrotic")), on_hit=(Call("drain", given),))
    bench = zapper(Heal(Amount("50")), wren={"attacks": (bite,)})
    assert f"maximum hit points of Ogre by {lost}, to {50 - lost}." in bench.attack("Wren", "Ogre", "15")
    zap(bench)
    assert bench.hp("Ogre") == [50 - lost]


def test_one_drained_to_nothing_dies():
    bench = duel(attacks=(Attack("bite", 0, (Damage("25"),), on_hit=(Call("drain"),)),))
    edit(bench, "Wren", temporary_hp=99).attack("Ogre", "Wren", "15")
    assert (bench.hp("Wren"), bench["Wren"].down) == ([25], False)
    bench.attack("Ogre", "Wren", "15")
    assert bench["Wren"].has("dead")


def test_sapped_strength_adds_up_and_kills_at_0():
    bench = zapper(Call("sap", {"ability": "str", "dice": "1d6"}), attacks=(CLUB,))
    assert "Ogre loses 3 Strength" in zap(bench, "3")
    zap(bench, "3")
    assert "-3 lost strength" in bench.attack("Ogre", "Wren", "13 5")
    assert bench.hp("Wren") == [48]
    zap(bench, "3")
    assert not bench["Ogre"].down
    zap(bench, "1")
    assert bench["Ogre"].has("dead")


@pytest.mark.parametrize(("kind", "lost"), [("humanoid", 2), ("beast", 0)])
def test_armour_corrodes_down_to_dexterity(kind, lost):
    bench = zapper(Call("corrode armour"), ac=13, scores={"dex": 12}, type=kind)
    told = [zap(bench) for _ in range(3)]
    assert ("corrodes, to -2 AC" in told[1], bench["Ogre"].level_of("corroded armour")) == (bool(lost), lost)
    assert f"against AC {13 - lost}" in bench.attack("Wren", "Ogre", "2")


def test_a_weapon_corrodes_until_it_is_ruined():
    bench = duel(features=(on("was hit", Call("corrode weapon")),))
    told = [bench.attack("Wren", "Ogre", "15 6") for _ in range(5)]
    assert (bench.hp("Ogre"), bench["Wren"].dropped(CLUB)) == ([30], True)
    assert ("to -4 on damage rolls" in told[3], "It falls to pieces." in told[4]) == (True, True)


@pytest.mark.parametrize(
    ("predicate", "who", "yes", "no"),
    [
        ("below half", "Wren", {"hp": 24}, {"hp": 25}),
        ("target has hp", "Ogre", {"hp": 1}, {"hp": 0}),
        ("target rides it", "Ogre", {"mount": 1}, {"mount": 0}),
    ],
)
def test_what_a_trait_can_ask(predicate, who, yes, no):
    bench = duel()
    assert [is_true(edit(bench, who, **changes), predicate) for changes in (yes, no)] == [True, False]


@pytest.mark.parametrize(
    ("imp", "swaps"), [({}, True), ({"size": "large"}, False), ({"hidden": True}, False), ({"side": "party"}, False)]
)
def test_a_boss_swaps_places_with_an_ally(imp, swaps):
    bench = duel(at="A1 B1", features=(on("attacked", Call("redirect"), when=("has a stand-in",)),))
    card = bench.add("Imp", at="C1", **imp).attack("Wren", "Ogre", "15 1")
    assert ("swaps places with Imp" in card, "Imp takes" in card, bench.cards[0].shows_map) == (swaps,) * 3
    assert (bench["Ogre"].at, bench.hp("Ogre", "Imp")) == (("C1", [50, 49]) if swaps else ("B1", [49, 50]))


def test_a_wound_deepens():
    wound = Apply("wounded", on("turn start", harm(1, who="user"), name="wounded"))
    bench = zapper(wound, *[Call("deepen", {"wound": "wounded", "dice": 2})] * 2, Call("deepen", {"wound": "other"}))
    bench.begin()
    assert zap(bench).count("The wound of Ogre deepens.") == 2
    bench.next()
    assert bench.hp("Ogre") == [45]


def test_a_feeder_stops_when_it_is_full():
    bench = zapper(Apply("bitten", on("turn start", harm(4, who="user"), Call("feed", {"hp": 8}, (End(),)))))
    bench.begin()
    zap(bench)
    for _ in range(5):
        bench.next()
    assert (bench.hp("Ogre"), bench.conditions("Ogre"), bench["Wren"].spent) == ([42], [], {})


@pytest.mark.parametrize(("score", "change"), [(4, "-1"), (3, ""), (10, "-4")])
def test_strength_falls_for_days(score, change):
    bench = zapper(Call("enfeeble", {"score": 3, "days": 2}), scores={"str": score})
    zap(bench)
    assert [c.ends.starts for c in bench["Ogre"].conditions] == ([28_800] if change else [])
    assert (f"{change} enfeebled" in bench.attack("Ogre", "Wren", "2")) == bool(change)


def test_a_drain_by_dice():
    bench = zapper(Call("drain", {"dice": "1d8"}))
    assert "by 1, to 49" in zap(bench, "1")


@pytest.mark.parametrize(("hp", "half"), [(1, 1), (3, 1)])
def test_the_smallest_split(hp, half):
    bench = edit(zapper(Call("split"), aim=SELF), "Wren", hp=hp)
    zap(bench, targets="")
    assert (bench.hp("Wren", "Wren 2"), bench["Wren"].size) == ([half, half], "small")


def test_a_hydra_has_a_reaction_for_each_head():
    bench = duel(routine=(RoutineEntry("club"),) * 2, traits=("a reaction a head",))
    bench.begin()
    left = []
    for _ in range(2):
        bench.run(lambda scene: scene.record(bench["Ogre"], "reaction"))
        left.append(has_reaction(scene_of(bench), bench["Ogre"]))
    assert left == [True, False]
