import pytest

from bot.errors import Refusal


def pair(table, brak=None, guard=None):
    return table.typed("Brak", player=True, **brak or {}).typed("Guard", **guard or {})


def test_improved_trip_provokes_nothing_and_earns_an_attack_on_the_fallen(table):
    pair(table, {"traits": "improved trip", "attacks": "club +0 1d6"}, {"attacks": "club +0 1d6"})
    table.do("trip", "Brak", "10 7 10 6 4", target="Guard")
    assert (table.conditions("Guard"), table.hp("Guard")) == (["prone"], [46])


def test_a_trip_goes_on_after_a_wound_but_not_after_a_fall(table):
    pair(table, {"hp": 7}, {"attacks": "club +0 1d6"})
    table.do("trip", "Brak", "15 4 15 15 1", target="Guard")
    table.answer("Attack")
    assert table.conditions("Guard") == ["prone"]
    table.take("Guard", "prone")
    table.do("trip", "Brak", "15 4", target="Guard")
    assert "is stopped" in table.answer("Attack")


def test_a_tripping_weapon_is_dropped_in_place_of_falling(table):
    pair(table, {"attacks": "flail +0 1d8"}, {"attacks": "club +0 1d6"})
    table.do("trip", "Brak", "15 1 15 15 1", target="Guard")
    table.answer("Counter")
    assert table.conditions("Brak") == ["disarmed"]


def test_a_tripped_rider_leaves_the_saddle(table):
    pair(table).typed("Horse", size="large")
    table.do("mount", "Guard", mount="Horse")
    table.do("trip", "Brak", "15 15 1", target="Guard")
    assert (table["Guard"].mount, table.conditions("Guard")) == (0, ["prone"])


@pytest.mark.parametrize(
    ("row", "dice", "options", "squares"),
    [
        ("........", "14 10", {}, ("C1", "D1")),
        ("........", "20 10", {}, ("E1", "F1")),
        ("........", "20 10", {"stay": True}, ("C1", "D1")),
        ("....#...", "20 10", {}, ("C1", "D1")),
        ("...#....", "20 10", {}, ("B1", "C1")),
        ("........", "9 10", {}, ("B1", "C1")),
    ],
)
def test_a_bull_rush_goes_five_feet_more_for_each_five_points(table, row, dice, options, squares):
    pair(table.map(row, row), {"at": "B1"}, {"at": "C1"}).do("bullrush", "Brak", dice, target="Guard", **options)
    assert (table["Brak"].at, table["Guard"].at) == squares


def test_a_bystanders_blow_can_stray_onto_the_defender(table):
    pair(table.map(), {"at": "B2"}, {"at": "C2"}).typed("Mate", at="B3", attacks="club +0 1d6")
    table.do("bullrush", "Brak", "25 15 4 1 10", target="Guard")
    table.answer("Attack")
    assert table.hp("Brak", "Guard") == [50, 46]


def test_a_disarm_fails_on_a_wound_and_a_lost_one_can_be_countered(table):
    pair(table, {"attacks": "longsword +0 1d8"}, {"attacks": "club +0 1d6"})
    table.do("disarm", "Brak", "15 1", target="Guard")
    assert "attempt fails" in table.answer("Attack")
    table.do("disarm", "Brak", "1 10 10 1", target="Guard")
    table.answer("Hold"), table.answer("Counter")
    assert (table.conditions("Brak"), table.conditions("Guard")) == (["disarmed"], [])


def test_a_sunder_counts_hardness_and_keeps_the_damage(table):
    pair(table, {"attacks": "greataxe +0 1d12+6", "traits": "improved sunder"}, {"attacks": "longsword +0 1d8"})
    assert "2 of 5 hit points left" in table.do("sunder", "Brak", "3 10 7", target="Guard")
    table.do("sunder", "Brak", "3 10 6", target="Guard")
    assert (table.conditions("Guard"), table["Guard"].weapon) == (["disarmed", "sundered"], None)


def test_a_spear_cannot_sunder(table):
    pair(table, {"attacks": "spear +0 1d8"}, {"attacks": "club +0 1d6"})
    with pytest.raises(Refusal, match="slashing or bludgeoning"):
        table.do("sunder", "Brak", target="Guard")


def test_a_feint_opens_one_sneak_attack(table):
    pair(table, {"class_": "rogue 3", "attacks": "dagger +0 1d4"}, {"ac": 14, "dex": 18, "bonuses": "base attack +2"})
    assert "not fooled" in table.do("feint", "Brak", "12 10", target="Guard")
    table.do("feint", "Brak", "13 10", target="Guard")
    table.attack("Brak", "Guard", "10 1 2 3")
    assert (table.hp("Guard"), table.conditions("Guard")) == ([44], [])


def test_the_mindless_cannot_be_feinted(table):
    table.typed("Brak", player=True).monster("Zombie")
    with pytest.raises(Refusal, match="mindless"):
        table.do("feint", "Brak", target="Zombie")


@pytest.mark.parametrize(("save", "is_dead"), [(17, True), (18, False)])
def test_a_coup_de_grace_is_a_critical_and_a_save_against_its_damage(table, save, is_dead):
    pair(table, {"attacks": "club +0 1d6"}).give("Guard", "paralyzed")
    table.use("Brak", "coup", f"4 4 {save}", targets="Guard")
    assert bool(table["Guard"].has("dead")) == is_dead
