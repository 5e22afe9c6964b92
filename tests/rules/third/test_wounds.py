import pytest


def test_nonlethal_damage_staggers_then_knocks_out_and_heals_with_hit_points(table):
    table.typed("Guard", hp=10).damage("Guard", 7, "nonlethal")
    table.damage("Guard", 3)
    assert table.conditions("Guard") == ["staggered"]
    table.damage("Guard", 1, "nonlethal")
    assert (table.hp("Guard"), table.conditions("Guard")) == ([7], ["unconscious"])
    table.typed("Priest", abilities="Cure light wounds").use("Priest", "cure", "1", targets="Guard")
    assert (table.hp("Guard"), table["Guard"].nonlethal, table.conditions("Guard")) == ([9], 6, [])


def test_a_troll_regenerates_steel_but_not_the_fire_on_it(table):
    table.monster("Troll", initiative=1).typed(
        "Brak", player=True, initiative=9, attacks="club +9 1d6+59 plus 1d6 fire"
    )
    table.begin()
    table.attack("Brak", "Troll", "15 1 4")
    assert (table.hp("Troll"), table["Troll"].nonlethal, table.conditions("Troll")) == ([59], 60, ["unconscious"])
    table.next()
    assert (table.hp("Troll"), table["Troll"].nonlethal, table.conditions("Troll")) == ([59], 55, [])


def test_a_coup_de_grace_with_steel_cannot_kill_a_troll(table):
    table.monster("Troll").typed("Brak", player=True, attacks="club +0 1d6").damage("Troll", 90, "slashing")
    table.use("Brak", "coup", "6 6", targets="Troll")
    assert table.conditions("Troll") == ["unconscious"]


def test_constitution_damage_takes_hit_points_that_healing_does_not_return(table):
    table.typed("Guard", level=5, con=14).damage("Guard", 3, "con")
    assert table.hp("Guard") == [40]
    assert "-2 lost Constitution" in table.do("save", "Guard", "10", ability="fort", dc=5)
    table.typed("Priest", abilities="Cure light wounds").use("Priest", "cure", "8", targets="Guard")
    assert table.hp("Guard") == [40]


@pytest.mark.parametrize(("kind", "state"), [("strength", "helpless"), ("con drain", "dead"), ("wis", "unconscious")])
def test_a_score_of_0(table, kind, state):
    table.typed("Guard").damage("Guard", 4, kind)
    assert not table["Guard"].has(state)
    table.damage("Guard", 6, kind)
    assert table["Guard"].has(state)


def test_removing_ability_damage_ends_what_it_caused(table):
    table.typed("Guard").damage("Guard", 10, "str")
    table.take("Guard", "strength damage")
    assert table.conditions("Guard") == []


@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_unliving_ignore_these_and_are_destroyed_at_0(table, kind):
    table.typed("Thing", traits=kind, hp=5)
    for harm in ("nonlethal", "str", "negative levels"):
        table.damage("Thing", 9, harm)
    assert table.conditions("Thing") == []
    table.damage("Thing", 5)
    assert table.conditions("Thing") == ["dead"]


def test_a_wight_drains_levels_until_none_are_left(table):
    table.monster("Wight").typed("Brak", player=True, level=2).attack("Wight", "Brak", "15 1")
    assert (table.hp("Brak"), table["Wight"].temporary_hp) == ([43], 5)
    assert "-1 negative levels" in table.do("check", "Brak", "10", skill="spot")
    table.attack("Wight", "Brak", "15 1")
    assert table["Brak"].has("dead")


@pytest.mark.parametrize(("is_cured", "lost"), [(False, 7), (True, 3)])
def test_poison_strikes_again_after_a_minute_unless_it_is_removed(table, is_cured, lost):
    table.typed("Brak", player=True, initiative=1).typed("Asp", monster="Snake, Medium Viper", initiative=9).begin()
    table.attack("Asp", "Brak", "15 1 2 3")
    if is_cured:
        table.take("Brak", "poisoned")
    for _ in range(19):
        table.next()
    table.next("" if is_cured else "2 4")
    assert table["Brak"].level_of("constitution damage") == lost


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"), [("club", "15 6", 0), ("+1 club", "15 6 50", 0), ("+1 club", "15 6 51", 6)]
)
def test_a_shadow_ignores_plain_weapons_and_half_of_the_rest(table, weapon, dice, damage):
    table.monster("Shadow").typed("Brak", player=True, attacks=f"{weapon} +0 1d6").attack("Brak", "Shadow", dice)
    assert table.hp("Shadow") == [19 - damage]


def test_a_boar_fights_on_below_0(table):
    table.monster("Boar").typed("Brak", player=True).damage("Boar", 30)
    table.attack("Boar", "Brak", "15 1")
    assert table.hp("Boar", "Brak") == [-5, 46]
