"""Conditions from several sources, sight, shared routines and changes of order."""

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Apply
from bot.model.creature import MAX_CONDITIONS
from bot.model.stats import RoutineEntry
from tests.rules.bench import CLUB, Bench


def trio(rules="5e", **ann):
    bench = Bench(rules).add("Ann", player=True, initiative=20, **ann)
    return bench.add("Hag", initiative=15).add("Imp", initiative=10)


def pass_round(bench):
    for _ in bench.fight.order:
        bench.next()


def test_each_source_has_its_own_end():
    bench = trio()
    bench.begin()
    bench.give("Ann", "charmed", source="Hag"), bench.give("Ann", "charmed", source="Imp", rounds=1)
    pass_round(bench)
    bench.attack("Ann", "Imp", "2")
    with pytest.raises(Refusal, match="charmed by"):
        bench.attack("Ann", "Hag", "")
    bench.give("Ann", "charmed", source="Imp")
    assert "still charmed" in bench.take("Ann", "charmed", source="Hag")
    bench.attack("Ann", "Hag", "2")


def test_a_timed_level_of_exhaustion_goes_alone():
    bench = trio()
    bench.begin()
    for rounds in (None, 1, None, 2):
        bench.give("Ann", "exhaustion", rounds=rounds)
    for level in (4, 3, 2, 2):
        assert bench["Ann"].level_of("exhaustion") == level
        pass_round(bench)


def test_dropped_weapons_are_picked_up_one_at_a_time():
    bench = trio(attacks=(CLUB, replace(CLUB, name="mace"), replace(CLUB, name="maul")))
    for _ in range(3):
        bench.give("Ann", "disarmed")
    bench.take("Ann", "disarmed (mace)"), bench.take("Ann", "disarmed")
    assert [condition.item for condition in bench["Ann"].conditions] == ["maul"]


@pytest.mark.parametrize(
    ("senses", "is_blind", "edge"),
    [
        ({}, False, "disadvantage"),
        ({"blindsight": 10}, False, ""),
        ({"blindsight": 10}, True, ""),
        ({"blindsight": 5}, False, "disadvantage"),
        ({"truesight": 10}, False, ""),
        ({"truesight": 10}, True, "disadvantage"),
    ],
)
def test_senses_show_the_invisible_within_their_range(senses, is_blind, edge):
    bench = Bench().map().add("Ann", senses=senses, attacks=(replace(CLUB, reach=10),), at="A1").add("Imp", at="C1")
    bench.give("Imp", "invisible")
    if is_blind:
        bench.give("Ann", "blinded")
    assert ("with disadvantage" in bench.attack("Ann", "Imp", "2 2" if edge else "2")) == bool(edge)


def test_a_blind_foe_does_not_spoil_a_shot():
    bow = replace(CLUB, properties=("ranged",), range=80)
    bench = Bench().map().add("Ann", player=True, attacks=(bow,), at="A1").add("Hag", at="B1").add("Imp", at="H1")
    assert "a foe within 5 ft" in bench.attack("Ann", "Imp", "2 2")
    bench.give("Hag", "blinded")
    assert "disadvantage" not in bench.attack("Ann", "Imp", "2")


def test_a_stated_threat_range_is_a_critical_hit_whatever_the_ac():
    bench = trio(attacks=(replace(CLUB, threat=19),)).add("Wall", ac=30)
    bench.attack("Ann", "Wall", "18"), bench.attack("Ann", "Wall", "19 2 3")
    assert bench.hp("Wall") == [45]


def test_blows_go_on_to_the_next_name_or_are_kept():
    bench = (
        trio(routine=(RoutineEntry("club"),) * 3).add("Rat", max_hp=1, initiative=2).add("Bat", max_hp=1, initiative=1)
    )
    bench.begin()
    assert "club and club left" in bench.attack("Ann", "Rat", "10 1", attack="multiattack")
    assert "already used" not in bench.attack("Ann", "Hag", "2") + bench.attack("Ann", "Hag", "2")
    assert "already used" in bench.attack("Ann", "Hag, Bat", "10 1 10 1 10 2", attack="multiattack")
    assert bench.hp("Hag", "Bat") == [47, 0]


@pytest.mark.parametrize(
    ("name", "value", "turns"),
    [
        ("Hag", 1, "Imp Ann Imp Hag"),  # the one acting moves down
        ("Hag", 30, "Imp Hag Ann Imp"),  # or up
        ("Ann", 12, "Imp Hag Ann Imp"),  # one who has acted moves down
        ("Imp", 30, "Imp Imp Ann Hag"),  # one who has not moves up
        ("Imp", 15, "Imp Ann Imp Hag"),  # and ahead of one that it ties with
    ],
)
def test_a_change_of_order_costs_nobody_a_turn_and_gives_nobody_two(name, value, turns):
    bench = trio()
    bench.begin(), bench.next()
    bench.run(lambda scene: scene.rules.initiative.set(scene, bench[name], value))
    rounds = []
    for expected in turns.split():
        bench.next()
        assert bench.up == expected
        rounds.append(bench.fight.clock.round)
    assert rounds == [1, 2, 2, 2]


@pytest.mark.parametrize("rules", ["5e", "3.5"])
def test_a_hidden_creatures_turn_runs_unseen(rules):
    bench = trio(rules).add("Spy", hidden=True, initiative=17)
    bench.begin(), bench.give("Spy", "deafened", rounds=1)
    assert "the turn of Spy has come" in bench.next()
    assert bench.up == "Hag"
    assert "Spy" not in bench.public
    assert "out of turn" not in bench.attack("Spy", "Ann", "2")


def test_a_rule_is_never_refused_for_the_number_of_conditions():
    curse = replace(CLUB, on_hit=(Apply("cursed"), Apply("poisoned")))
    bench = trio(max_hp=900)
    for number in range(MAX_CONDITIONS):
        bench.give("Ann", f"mark {number}")
    with pytest.raises(Refusal, match="25 conditions"):
        bench.give("Ann", "one more")
    bench.add("Orc", attacks=(curse,)).attack("Orc", "Ann", "15 1")
    assert {"cursed", "poisoned"} <= {*bench.conditions("Ann")}
