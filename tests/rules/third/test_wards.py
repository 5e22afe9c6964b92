"""What gets past damage reduction, a swarm's numbers and averted eyes; and conditions that meet."""

import pytest

from bot.rules.common import hit_points
from tests.rules.third.bouts import in_turns


@pytest.mark.parametrize(
    ("monster", "dice", "left"),
    [("Dire Rat", "15 1", []), ("Ghoul", "15 1", []), ("Mummy", "15 1 1", ["diseased"])],
)
def test_a_blow_that_damage_reduction_stops_carries_only_a_contact_disease(table, monster, dice, left):
    table.typed("Brak", player=True, traits="dr 20/-").monster(monster).attack(monster, "Brak", dice)
    assert table.conditions("Brak") == left


def test_a_touch_ignores_damage_reduction_and_harms_the_incorporeal(table):
    table.typed("Brak", player=True, traits="dr 20/-").monster("Wraith").monster("Shadow")
    table.attack("Wraith", "Brak", "15 3 20")
    table.attack("Wraith", "Shadow", "15 3")
    assert table.hp("Brak", "Shadow") == [47, 16]


def test_a_swarm_of_spiders_is_immune_to_weapons(table):
    table.typed("Brak", player=True, attacks="club").monster("Spider Swarm").attack("Brak", "Spider Swarm", "19 4")
    assert table.hp("Spider Swarm") == [9]


def test_a_swarm_ignores_an_aimed_spell_and_takes_half_as_much_again_from_an_area(table):
    table.typed("Wiz", player=True, class_="wizard 2", abilities="magic missile, burning hands").monster("Rat Swarm")
    assert "is a swarm" in table.use("Wiz", "magic missile", targets="Rat Swarm")
    table.use("Wiz", "burning hands", "2 3 1", targets="Rat Swarm")
    assert table.hp("Rat Swarm") == [13 - 7]


def test_a_hive_mind_can_be_held(table):
    table.typed("Wiz", player=True, class_="wizard 9", abilities="hold monster").monster("Hellwasp Swarm")
    table.use("Wiz", "hold monster", "1", targets="Hellwasp Swarm")
    assert table["Hellwasp Swarm"].has("paralyzed")


def test_typed_damage_to_a_swarm_reminds_of_areas(table):
    swarm = table.monster("Rat Swarm")["Rat Swarm"]
    card = table.run(lambda scene: hit_points.area(scene, [swarm], "4", "fire", "", None, half=False, magical=False))
    assert "half as much again" in card
    assert table.hp("Rat Swarm") == [9]


def test_an_attached_stirge_grapples_at_plus_one(table):
    assert table.monster("Stirge")["Stirge"].bonuses["grapple"] == 1


@pytest.mark.parametrize(("dice", "is_stone"), [("51", False), ("50 1", True)])
def test_averted_eyes_meet_a_gaze_half_the_time(table, dice, is_stone):
    table.typed("Brak", player=True, initiative=1).monster("Medusa", initiative=20).give("Brak", "averting")
    table.begin()
    table.next(dice)
    assert bool(table["Brak"].has("petrified")) == is_stone


def test_averted_eyes_miss_only_the_gazer(table):
    table.typed("Brak", player=True, attacks="club").monster("Medusa").typed("Post").give("Brak", "averting")
    assert "finds nothing" in table.attack("Brak", "Medusa", "19 20")
    table.attack("Brak", "Post", "19 3")


def test_a_wound_ends_fascination_but_not_a_harpy_s_song(table):
    table.typed("Brak", player=True).typed("Wren", player=True).monster("Harpy").give("Wren", "fascinated")
    table.use("Harpy", "captivating song", "1", targets="Brak")
    table.damage("Brak", 1)
    table.damage("Wren", 1)
    assert (table.conditions("Brak"), table.conditions("Wren")) == (["fascinated"], [])


@pytest.mark.parametrize(("second", "worse"), [("shaken", "as frightened"), ("frightened", "as panicked")])
def test_fears_add_up(table, second, worse):
    table.typed("Brak", player=True).typed("Post")
    assert "adds up" not in table.give("Brak", "shaken")
    assert worse in table.give("Brak", second, source="Post")


def test_haste_adds_a_blow_at_the_full_bonus(table):
    table.typed("Brak", player=True, class_="fighter 6", attacks="club", initiative=20).typed("Post", initiative=1)
    in_turns(table).give("Brak", "hasted")
    table.attack("Brak", "Post", "1 1", attack="multiattack")
    card = table.attack("Brak", "Post", "1")
    assert "+6 club" in card
    assert "already" not in card
