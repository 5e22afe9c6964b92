import pytest

from bot.errors import Refusal
from bot.rules.third.figures import base_attack

CLUB = "club +0 1d6"
BOW = "longbow +0 1d8"


@pytest.mark.parametrize(("at", "flanks"), [("D3", True), ("D2", False), ("C2", False), ("E3", False)])
def test_flanking_needs_a_threatening_ally_opposite(table, at, flanks):
    table.map().typed("Brak", player=True, at="B3", attacks=CLUB).typed("Guard", at="C3")
    table.typed("Pip", player=True, at=at, attacks=CLUB)
    assert ("flanking with Pip" in table.attack("Brak", "Guard", "2")) == flanks


@pytest.mark.parametrize(("foe", "dice", "damage"), [("Orc", "15 1 1", 2), ("Zombie", "15 6", 1)])
def test_flanking_gives_a_sneak_attack_on_those_with_vitals(table, foe, dice, damage):
    table.map().typed("Brak", player=True, at="B3", attacks=CLUB, class_="rogue 1").monster(foe, at="C3", hp=50)
    table.typed("Pip", player=True, at="D3", attacks=CLUB).attack("Brak", foe, dice)
    assert table.hp(foe) == [50 - damage]


def test_a_large_foe_is_flanked_across_any_two_opposite_borders(table):
    table.map().typed("Brak", player=True, at="B3", attacks=CLUB).typed("Ogre", size="large", at="C3")
    table.typed("Pip", player=True, at="E4", attacks=CLUB)
    assert "flanking" in table.attack("Brak", "Ogre", "2")


@pytest.mark.parametrize(("at", "covers"), [("D3", True), ("D4", False)])
def test_a_creature_in_the_line_gives_cover(table, at, covers):
    table.map().typed("Brak", player=True, at="A3", attacks=BOW).typed("Guard", at="H3").typed("Post", at=at)
    assert ("+4 cover" in table.attack("Brak", "Guard", "2")) == covers


def test_a_corner_gives_cover_in_melee_and_a_corridor_gives_none(table):
    table.map(".#...", "#....", "#####").typed("Brak", player=True, at="B2", attacks=f"{CLUB}; {BOW}")
    table.typed("Guard", at="C1").typed("Far", at="E2")
    assert "+4 cover" in table.attack("Brak", "Guard", "2")
    assert "cover" not in table.attack("Brak", "Far", "2", attack="longbow")


@pytest.mark.parametrize(("at", "penalty"), [("E1", ""), ("F1", "-2 range"), ("I1", "-2 range"), ("J1", "-4 range")])
def test_a_range_increment_holds_to_its_last_foot(table, at, penalty):
    table.map().typed("Brak", player=True, at="A1", attacks="dart +0 1d4").typed("Guard", at=at)
    card = table.attack("Brak", "Guard", "2")
    assert penalty in card if penalty else "range" not in card


@pytest.mark.parametrize(
    ("sheet", "ac"), [({"dex": 16}, 13), ({"dex": 16, "size": "large"}, 12), ({"bonuses": "touch ac 15"}, 15)]
)
def test_touch_ac_counts_dexterity_and_size(table, sheet, ac):
    table.typed("Brak", player=True, attacks="shock +0 1d6 touch").typed("Guard", ac=20, **sheet)
    assert f"against AC {ac} " in table.attack("Brak", "Guard", "2")


@pytest.mark.parametrize(("words", "damage"), [("cold iron", 1), ("good", 1), ("cold iron good", 6)])
def test_cold_iron_and_good_needs_both(table, words, damage):
    table.typed("Brak", player=True, attacks=f"{CLUB} {words}").typed("Fiend", traits="dr 5/cold iron and good")
    table.attack("Brak", "Fiend", "15 6")
    assert table.hp("Fiend") == [50 - damage]


@pytest.mark.parametrize("lost", [0, 4])
def test_the_paralyzed_save_with_dexterity_0_whatever_they_had_lost(table, lost):
    table.typed("Guard", dex=16, bonuses="reflex +5").give("Guard", "paralyzed")
    if lost:
        table.damage("Guard", lost, "dex")
    assert "= 7" in table.do("save", "Guard", "10", ability="reflex", dc=5).replace("*", "")


@pytest.mark.parametrize(("weapon", "damage"), [(CLUB, 4), ("greatclub +0 1d10", 7), ("dagger +0 1d4", 1)])
def test_power_attack_goes_by_the_weapon(table, weapon, damage):
    table.typed("Brak", player=True, attacks=weapon, class_="fighter 4", traits="power attack").typed("Guard")
    table.use("Brak", "power attack", choice="3")
    assert "Miss" in table.attack("Brak", "Guard", "12")
    table.attack("Brak", "Guard", "13 1")
    assert table.hp("Guard") == [50 - damage]


def test_a_stance_asks_up_to_the_base_attack_and_ends_with_the_next_turn(table):
    table.typed("Brak", player=True, initiative=9, class_="fighter 2", traits="combat expertise")
    table.typed("Guard", initiative=1, attacks=CLUB).begin()
    table.use("Brak", "combat expertise", choice="5")
    assert table.asked == ["By 1", "By 2"]
    table.answer("By 2"), table.use("Brak", "fight defensively"), table.next()
    assert "against AC 14" in table.attack("Guard", "Brak", "2")
    table.next()
    assert table.conditions("Brak") == []


@pytest.mark.parametrize(("feat", "dice", "left"), [("cleave", "15 6 15 6", 2), ("great cleave", "15 6 15 6 15 6", -4)])
def test_cleave_goes_on_once_and_great_cleave_again(table, feat, dice, left):
    table.map().typed("Brak", player=True, at="B2", attacks=CLUB, traits=feat)
    table.typed("Ann", hp=2, at="A1").typed("Bob", hp=2, at="B1").typed("Cy", hp=2, at="C1")
    table.attack("Brak", "Ann", dice)
    table.answer("Bob")
    assert table.hp("Bob", "Cy") == [-4, left]


def test_classes_give_attacks_saves_and_weapon_numbers(table):
    table.typed("Brak", class_="fighter 4, rogue 3", str=16, con=14, attacks="+1 greatsword; longbow")
    brak = table["Brak"]
    assert (base_attack(brak), [blow.bonus for blow in brak.routine]) == (6, [None, 5])
    assert [(a.bonus, a.damage[0].dice) for a in brak.attacks] == [(10, "2d6+5"), (6, "1d8")]
    assert "+7 Fortitude" in table.do("save", "Brak", "1", ability="fort", dc=5)


def test_an_unknown_class_needs_a_stated_base_attack(table):
    with pytest.raises(Refusal, match="Did you mean"):
        table.typed("Brak", class_="figther 4")
    assert base_attack(table.typed("Brak", class_="assassin 4", bonuses="bab +3")["Brak"]) == 3


def test_a_shot_is_lost_if_its_attack_of_opportunity_drops_the_archer(table):
    table.map().typed("Brak", player=True, hp=3, at="B2", attacks=BOW).typed("Guard", at="C2", attacks=CLUB)
    table.attack("Brak", "Guard", "15 6")
    assert "is lost" in table.answer("Attack")


def test_standing_up_provokes_off_a_map_from_one_in_melee(table):
    table.typed("Brak", player=True).typed("Guard", attacks=CLUB).give("Brak", "prone")
    table.attack("Guard", "Brak", "2")
    table.use("Brak", "stand up", "6 1")
    table.answer("Attack")
    assert (table.hp("Brak"), table.conditions("Brak")) == ([49], [])


@pytest.mark.parametrize(
    "spell",
    [
        "Fireball (1/Day). Each creature in a 20-foot-radius sphere must make a DC 14 Reflex saving throw, taking 2d6"
        " fire damage on a failed save, or half as much damage on a successful one.",
        "Fireball (Sp): 20-ft. radius, 2d6 fire, Reflex DC 14 half.",
        "Fireball. 2d6 fire damage in a 20 ft radius, DC 14 Reflex save for half.",
        "Fireball (3/day, DC 14)",
    ],
)
def test_a_typed_spell_runs_and_meets_spell_resistance(table, spell):
    table.typed("Mage", player=True, class_="wizard 2", abilities=spell).typed("Guard").typed("Drow", bonuses="sr 13")
    table.use("Mage", "fireball", "10 4 4 14", targets="Guard, Drow")
    assert table.hp("Guard", "Drow") == [46, 50]


def test_a_wound_while_casting_can_spoil_the_spell_and_casting_defensively_provokes_nothing(table):
    table.map().typed("Mage", player=True, at="B2", abilities="Magic missile").typed("Guard", at="C2", attacks=CLUB)
    table.use("Mage", "magic missile", "15 4 13", targets="Guard")
    assert "loses the spell" in table.answer("Attack")
    table.use("Mage", "magic missile", "16 2", targets="Guard", choice="defensively")
    assert table.hp("Guard") == [47]


@pytest.mark.parametrize(
    ("traits", "dice", "hp"), [("none", "15 20", 50), ("none", "15 21 1", 49), ("blind-fight", "15 20 21 1", 49)]
)
def test_concealment_misses_one_time_in_five(table, traits, dice, hp):
    table.typed("Brak", player=True, attacks=CLUB, traits=traits).typed("Guard").give("Guard", "concealed")
    table.attack("Brak", "Guard", dice)
    assert table.hp("Guard") == [hp]


def test_a_move_leaves_no_full_attack(table):
    table.map().typed("Brak", player=True, at="A1", initiative=9, class_="fighter 6", attacks="longsword")
    table.typed("Guard", at="E1", initiative=1).begin()
    table.do("move", "Brak", to="D1")
    with pytest.raises(Refusal, match="only one attack"):
        table.attack("Brak", "Guard", "", attack="full attack")
