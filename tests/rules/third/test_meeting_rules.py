"""Where two 3.5 rules meet."""

import pytest

from bot.errors import Refusal
from bot.model.battlemap import DIFFICULT

CLUB = "club +0 1d6"


def held(table, brak=None, guard=None):
    """Brak holds the Guard, who has 1 point of nonlethal damage."""
    table.typed("Brak", player=True, **{"traits": "improved grapple"} | (brak or {})).typed("Guard", **guard or {})
    table.grapple("Brak", "Guard", "15 19 1 1")
    return table


def test_a_trample_runs_over_smaller_foes_in_its_way_and_provokes_bystanders(table):
    table.map().monster("Gorgon", at="A1").typed("Pip", player=True, at="D1").typed("Brak", player=True, at="G1")
    table.typed("Watch", player=True, at="E3", attacks=CLUB)
    table.use("Gorgon", "trample", "1 1 1", targets="Brak")
    assert table.asked == ["Attack", "Hold"]
    table.answer("Hold")
    assert (table["Gorgon"].at, table.hp("Pip", "Brak", "Watch")) == ("H1", [42, 42, 50])


def test_a_trample_with_no_room_beyond_ends_on_the_last_free_square(table):
    table.map(".....#..", ".....#..").monster("Gorgon", at="A1").typed("Brak", player=True, at="E1")
    table.use("Gorgon", "trample", "1 1", targets="Brak")
    assert (table["Gorgon"].at, table.hp("Brak")) == ("C1", [42])


def test_a_trample_turns_back_for_a_second_victim(table):
    table.map().monster("Gorgon", at="D1").typed("Brak", player=True, at="F1").typed("Pip", player=True, at="C1")
    table.use("Gorgon", "trample", "1 1 1", targets="Brak, Pip")
    assert (table["Gorgon"].at, table.hp("Brak", "Pip")) == ("A1", [42, 42])


def test_nothing_moves_and_then_tramples(table):
    table.map().monster("Gorgon", at="A1", initiative=9).typed("Brak", player=True, at="H1", initiative=1).begin()
    table.do("move", "Gorgon", to="C1")
    with pytest.raises(Refusal, match="not moved"):
        table.use("Gorgon", "trample", targets="Brak")


def test_moving_a_grapple_provokes_a_bystander_who_can_stop_it(table):
    held(table.map(), {"at": "C3", "hp": 3}, {"at": "D3"}).typed("Mate", at="B5", attacks=CLUB)
    table.grapple("Brak", "Guard", "19 1 15 6", to="C9")
    table.answer("Attack")
    assert (table["Brak"].at, table["Guard"].at, table.conditions("Guard")) == ("C4", "D4", [])


def test_a_grapple_can_be_driven_forward_and_stops_when_anyone_meets_a_wall(table):
    held(table.map("....#..."), {"at": "B1"}, {"at": "C1"}).grapple("Brak", "Guard", "19 1", to="H1")
    assert (table["Brak"].at, table["Guard"].at) == ("C1", "D1")


@pytest.mark.parametrize(("pips_roll", "squares"), [(20, ["C3", "D3", "E3"]), (1, ["C6", "D6", "E6"])])
def test_moving_a_grapple_takes_a_win_against_everyone_in_it(table, pips_roll, squares):
    held(table.map(), {"at": "C3"}, {"at": "D3"}).typed("Pip", player=True, at="E3")
    table.grapple("Pip", "Guard", "15 1 1")
    table.grapple("Brak", "Guard", f"10 1 {pips_roll}", to="C9")
    assert [table[name].at for name in ("Brak", "Guard", "Pip")] == squares


def test_a_charging_bull_rush_runs_up_and_gains_two(table):
    table.map().typed("Brak", player=True, at="A1", initiative=9).typed("Guard", at="E1", initiative=1).begin()
    table.do("bullrush", "Brak", "9 10", target="Guard", charging=True)
    assert (table["Brak"].at, table["Guard"].at) == ("E1", "F1")
    assert table.conditions("Brak") == ["charging"]
    table.next(), table.next()
    with pytest.raises(Refusal, match="at least 10 ft"):
        table.do("bullrush", "Brak", target="Guard", charging=True)


def test_a_charging_bull_rush_goes_no_farther_than_twice_its_speed(table):
    table.typed("Brak", player=True).typed("Guard")
    assert "up to 10 ft" in table.do("bullrush", "Brak", "20 1", target="Guard", charging=True, distance=50)


@pytest.mark.parametrize(("row", "ally", "is_asked"), [("........", "E2", True), ("...#....", "C2", False)])
def test_the_pushed_provoke_only_where_they_move(table, row, ally, is_asked):
    table.map(row, "........").typed("Brak", player=True, at="B1").typed("Guard", at="C1")
    table.typed("Pip", player=True, at=ally, attacks=CLUB).do("bullrush", "Brak", "20 10", target="Guard")
    assert bool(table.fight.questions) == is_asked


@pytest.mark.parametrize(
    ("row", "shape", "hp"), [("...#....", "radius", 48), ("........", "radius", 46), ("...#....", "spread", 46)]
)
def test_a_wall_gives_two_on_reflex_against_a_burst(table, row, shape, hp):
    blast = f"Blast (Su): range 60 feet, 20-foot {shape}, 1d6 fire, Reflex DC 12 half."
    table.map("........", row, "........").typed("Mage", at="A1", abilities=blast).typed("Brak", player=True, at="E2")
    table.use("Mage", "blast", "4 10", at="B3", targets="Brak")
    assert table.hp("Brak") == [hp]


@pytest.mark.parametrize(
    ("feats", "bonuses"),
    [
        ("cleave", ["+6 longsword", "+1 longsword", "+2 dagger"]),
        ("improved two-weapon fighting", ["+8 longsword", "+3 longsword", "+8 dagger", "+3 dagger"]),
    ],
)
def test_two_weapons_have_their_penalties_and_half_strength(table, feats, bonuses):
    table.typed("Brak", player=True, class_="fighter 6", str_=18, attacks="longsword; dagger", traits=feats)
    card = table.typed("Guard").use("Brak", "two-weapon", "15 1 " * len(bonuses), targets="Guard")
    assert all(bonus in card for bonus in bonuses)
    assert table.hp("Guard") == [50 - 2 * 5 - 3 * (len(bonuses) - 2)]


def test_turning_takes_the_nearest_destroys_the_weak_and_outlasts_damage(table):
    table.map().typed("Cleric", player=True, at="A1", class_="cleric 4")
    table.monster("Wight", at="A8").monster("Ghoul", at="A5").typed("Bones", monster="Skeleton", at="A3")
    table.use("Cleric", "turn undead", "10 1 1")  # 6 Hit Dice: 1, then the ghoul's 2 and 2 of resistance
    assert [table.conditions(name) for name in ("Bones", "Ghoul", "Wight")] == [["dead"], ["turned"], []]
    table.damage("Ghoul", 1)
    assert table.conditions("Ghoul") == ["turned"]


@pytest.mark.parametrize(("check", "conditions"), [(12, []), (13, ["turned"])])
def test_the_turning_check_limits_hit_dice(table, check, conditions):
    table.typed("Knight", player=True, class_="paladin 6").monster("Wight")
    table.use("Knight", "turn undead", f"{check} 6 6", targets="Wight")
    assert table.conditions("Wight") == conditions


@pytest.mark.parametrize("deed", ["trip", "disarm", "sunder", "feint", "grapple"])
def test_a_grappler_cannot_reach_outside_the_grapple(table, deed):
    held(table, {"attacks": "handaxe +0 1d6"}).typed("Mate", attacks=CLUB)
    with pytest.raises(Refusal, match="nobody else"):
        table.do(deed, "Brak", target="Mate")


@pytest.mark.parametrize("deed", ["trip", "disarm", "bullrush", "grapple"])
def test_the_incorporeal_get_no_grip(table, deed):
    table.monster("Shadow").typed("Brak", player=True, attacks=CLUB)
    with pytest.raises(Refusal, match="no solid body"):
        table.do(deed, "Shadow", target="Brak")


def test_in_a_grapple_the_light_weapon_is_the_default_but_not_while_pinning(table):
    held(table, {"attacks": "longsword +0 1d8; dagger +0 1d4"})
    assert "dagger" in table.attack("Brak", "Guard", "1")
    table.use("Brak", "pin", "19 1")
    with pytest.raises(Refusal, match="busy pinning"):
        table.attack("Brak", "Guard", "", attack="dagger")


def test_a_grappling_monster_has_one_natural_attack_and_its_rakes(table):
    table.monster("Lion", initiative=9).typed("Brak", player=True, initiative=1).begin()
    table.attack("Lion", "Brak", "15 1 15 1", attack="bite")
    table.next(), table.next()
    with pytest.raises(Refusal, match="only one"):
        table.attack("Lion", "Brak", "", attack="full attack")
    table.attack("Lion", "Brak", "1", attack="claw")
    with pytest.raises(Refusal, match="only one"):
        table.attack("Lion", "Brak", "", attack="bite")
    table.use("Lion", "rakes", "3 1 3 1", targets="Brak")
    assert table.hp("Brak") == [41]


def test_power_attack_adds_nothing_to_a_grapple_check(table):
    held(table, {"class_": "fighter 4", "traits": "improved grapple, power attack"})
    table.use("Brak", "power attack", choice="4")
    table.use("Brak", "damage", "19 1 1")
    assert table["Guard"].nonlethal == 2


def test_a_grappled_rider_cannot_ride_on_and_an_improved_grab_unhorses(table):
    table.typed("Brak", player=True, attacks=CLUB).typed("Horse", size="large").typed(
        "Guard", traits="improved grapple"
    )
    table.monster("Tyrannosaurus").do("mount", "Brak", mount="Horse")
    table.grapple("Guard", "Brak", "15 19 1 1")
    with pytest.raises(Refusal, match="cannot ride on"):
        table.do("charge", "Brak", target="Guard")
    table.attack("Tyrannosaurus", "Brak", "10 1 1 1 10 1")
    assert not table["Brak"].mount


def test_the_helpless_resist_a_trip_with_no_strength(table):
    table.typed("Brak", player=True).typed("Guard", str_=30).give("Guard", "paralyzed")
    table.do("trip", "Brak", "10 6 10", target="Guard")
    assert table["Guard"].has("prone")


def test_improved_trip_earns_its_attack_with_no_weapon_listed(table):
    table.typed("Monk", player=True, class_="monk 1", traits="improved trip").typed("Guard")
    table.do("trip", "Monk", "15 15 1 15 4", target="Guard")
    assert table.hp("Guard") == [46]


@pytest.mark.parametrize(("first", "wound"), [("Troll", 63), ("Orc", 5)])
def test_cleave_follows_a_knockout_and_the_fall_of_the_disabled(table, first, wound):
    table.map().typed("Brak", player=True, at="C3", attacks=CLUB, traits="cleave")
    table.monster(first, at="D3").typed("Guard", at="B3").damage(first, wound)
    table.attack("Brak", first, "19 2 15 3")
    assert table.hp("Guard") == [47]


def test_cleave_keeps_the_bonus_of_a_charge(table):
    table.map().typed("Brak", player=True, at="A1", attacks=CLUB, traits="cleave")
    table.typed("Weak", at="E1", hp=1).typed("Guard", at="E2")
    table.do("charge", "Brak", "15 6 8 3", target="Weak")
    assert table.hp("Guard") == [47]


def test_the_undead_are_told_to_take_no_nonlethal_damage(table):
    table.typed("Brak", player=True, traits="improved grapple").monster("Wight")
    assert "no damage (immune" in table.grapple("Brak", "Wight", "15 19 1 1")


@pytest.mark.parametrize(("monster", "told"), [("Tyrannosaurus", "uses Swallow whole"), ("Brown Bear", "uses Damage")])
def test_a_played_monster_keeps_its_prey(game, monster, told):
    game.play(f"""
        gm> /encounter add name:{monster} label:Beast initiative:20
        gm> /encounter add name:Brak player:ana hp:200 str:1 initiative:1
        gm> /attack actor:Beast target:Brak dice:15 1 {"1 1" if monster == "Tyrannosaurus" else ""} 19 1
        gm> /init roll
        gm> [Play turn]
        ? shown {told}
        ? never Escape Artist
    """)


def test_a_trample_rolls_its_damage_once_and_then_each_save_in_tracker_order(table):
    table.monster("Elephant").typed("Brak", player=True, bonuses="reflex +5").typed("Pip", player=True)
    table.use("Elephant", "trample", "1 1 20 2", targets="Pip, Brak")
    assert table.hp("Brak", "Pip") == [42, 33]


def test_a_trampler_that_its_victim_fells_deals_no_damage(table):
    table.monster("Elephant", hp=1).typed("Brak", player=True, attacks="club +9 1d6")
    table.use("Elephant", "trample", "19 6", targets="Brak")
    table.answer("Attack")
    assert table.hp("Elephant", "Brak") == [-5, 50]


@pytest.mark.parametrize("manoeuvre", ["grapple", "trip"])
def test_an_ogre_has_its_reach_bare_handed_and_a_spearman_has_not(table, manoeuvre):
    table.map().monster("Ogre", at="A1").typed("Brak", player=True, at="D1", attacks="longspear")
    with pytest.raises(Refusal, match="out of reach"):
        table.do(manoeuvre, "Brak", target="Ogre")
    table.do(manoeuvre, "Ogre", "1", target="Brak")
    assert "gets no grip" in table.answer("Hold")


@pytest.mark.parametrize(("attack", "hp"), [("greataxe", 42), ("longsword", 44)])
def test_rage_adds_half_as_much_again_with_two_hands(table, attack, hp):
    table.typed("Brak", player=True, class_="barbarian 1", str=16, attacks=attack).typed("Post")
    table.use("Brak", "rage")
    table.do("attack", "Brak", "10 1", target="Post")
    assert table.hp("Post") == [hp]


def test_lost_strength_costs_half_as_much_again_with_two_hands(table):
    table.typed("Brak", player=True, str=18, attacks="greataxe").typed("Post")
    table.damage("Brak", 4, "strength")
    table.do("attack", "Brak", "10 1", target="Post")
    assert table.hp("Post") == [46]


def test_lost_charisma_lessens_the_turning_damage(table):
    table.typed("Cleric", player=True, class_="cleric 4", cha=14).monster("Skeleton")
    table.damage("Cleric", 4, "charisma")
    assert "6 Hit Dice" in table.use("Cleric", "turn undead", "10 1 1", targets="Skeleton")


def test_anyone_can_punch_and_a_monk_lists_its_fists(table):
    table.typed("Brak", player=True, attacks="longsword").typed("Mo", player=True, class_="monk 4").typed("Post")
    table.do("attack", "Brak", "10 3", target="Post", attack="unarmed")
    table.do("attack", "Mo", "10 8", target="Post")
    assert (table["Post"].hp, table["Post"].nonlethal) == (42, 3)


@pytest.mark.parametrize(("top", "is_asked"), [("..#...", False), ("......", True)])
def test_a_wall_s_cover_bars_an_attack_of_opportunity(table, top, is_asked):
    table.map(top, "......").typed("Brak", player=True, at="B1", attacks="shortbow").typed(
        "Watch", at="C2", attacks=CLUB
    )
    table.do("attack", "Brak", "1", target="Watch")
    assert bool(table.asked) == is_asked


def test_a_sundered_weapon_is_not_said_to_be_dropped(table):
    table.typed("Brak", player=True, attacks="axe +9 30 slashing", traits="improved sunder").typed(
        "Guard", attacks=CLUB
    )
    table.do("sunder", "Brak", "10 1", target="Guard")
    with pytest.raises(Refusal, match="destroyed"):
        table.do("attack", "Guard", target="Brak", attack="club")


def test_a_weapon_or_an_ability_is_found_by_its_later_words(table):
    breath = "Fire Breath (Su): 15-foot cone, 2d6 fire, Reflex DC 13 half."
    table.typed("Brak", player=True, attacks="dagger; +1 longsword", abilities=breath).typed("Post")
    table.do("attack", "Brak", "10 1", target="Post", attack="longsword")
    table.use("Brak", "breath", "1 1 1", targets="Post")
    assert table.hp("Post") == [46]


def test_the_odds_of_escaping_four_grapplers(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:50
        gm> /encounter add name:Guard count:4 hp:9 traits:improved grapple bonuses:grapple -1
        gm> /grapple actor:Guard 1 target:Brak dice:19 20 1 1
        gm> /grapple actor:Guard 2 target:Brak dice:20 1 1
        gm> /grapple actor:Guard 3 target:Brak dice:20 1 1
        gm> /grapple actor:Guard 4 target:Brak dice:20 1 1
        gm> /odds manoeuvre:grapple actor:Brak target:Guard 1 how:escape
    """)
    chance = sum(min(20, face + 1) ** 4 for face in range(1, 21)) / 20**5
    game.play(f"? says {chance:.1%}")


def test_the_swallowed_are_told_how_to_get_out(table):
    table.monster("Purple Worm").typed("Brak", player=True, hp=200, attacks="dagger")
    table.do("attack", "Purple Worm", "10 1 1 10 1", target="Brak")
    table.use("Purple Worm", "swallow", "10 1 1 1", targets="Brak")
    with pytest.raises(Refusal, match="cut free"):
        table.do("attack", "Brak", target="Purple Worm")


def test_a_pole_weapon_cannot_strike_an_adjacent_foe(table):
    table.map().typed("Brak", player=True, at="A1", attacks="glaive; dagger").typed("Post", at="B1")
    with pytest.raises(Refusal, match="too close"):
        table.do("attack", "Brak", target="Post", attack="glaive")
    assert "dagger" in table.do("attack", "Brak", "1", target="Post")


@pytest.mark.parametrize(("goal", "waits_at"), [("B2", None), ("F1", "C1")])
def test_a_pole_weapon_threatens_only_the_outer_ring(table, goal, waits_at):
    table.map().typed("Watch", at="A1", attacks="longspear").typed("Brak", player=True, at="B1")
    table.do("move", "Brak", to=goal, dash=True)
    assert (table["Brak"].at if table.asked else None) == waits_at


def test_a_foe_in_an_alcove_strikes_when_the_mover_leaves_its_cover(table):
    table.map("......", "##.###").typed("Watch", at="C2", attacks=CLUB).typed("Brak", player=True, at="A1")
    table.do("move", "Brak", to="F1")
    assert (table["Brak"].at, table.asked) == ("C1", ["Attack", "Hold"])


@pytest.mark.parametrize(("row", "squares"), [("." * 12, ["G1", "H1"]), ("..~~~~~~~~~~", ["E1", "F1"])])
def test_a_bull_rush_pays_for_each_square_that_it_follows(table, row, squares):
    table.map(row.replace("~", DIFFICULT)).typed("Brak", player=True, at="B1", initiative=9, str=14)
    table.typed("Post", at="C1", initiative=1).begin()
    table.do("bullrush", "Brak", "20 1", target="Post")
    assert [table["Brak"].at, table["Post"].at] == squares
    with pytest.raises(Refusal, match="can go only"):
        table.do("move", "Brak", to="E1" if squares[0] == "G1" else "D1")


@pytest.mark.parametrize(
    ("manoeuvre", "monster"), [("bullrush", "Wolf"), ("bullrush", "Brown Bear"), ("trip", "Brown Bear")]
)
def test_an_attack_of_opportunity_that_trips_or_grabs_stops_the_manoeuvre(table, manoeuvre, monster):
    table.typed("Brak", player=True).monster(monster)
    table.do(manoeuvre, "Brak", "15 1 20 1", target=monster)
    card = table.answer("Attack")
    assert "Failure" in card
    assert "Step 2" not in card


def test_the_prone_cannot_bull_rush(table):
    table.typed("Brak", player=True).typed("Post").give("Brak", "prone")
    with pytest.raises(Refusal, match="stand up"):
        table.do("bullrush", "Brak", target="Post")


@pytest.mark.parametrize(("ability", "total"), [("dexterity", 3), ("strength", 5)])
def test_weapon_finesse_goes_by_the_dexterity_that_is_left(table, ability, total):
    table.typed("Pip", player=True, dex=16, traits="weapon finesse", attacks="rapier").typed("Post")
    table.damage("Pip", 4, ability)
    assert f"= {total} " in table.do("attack", "Pip", "2", target="Post")
