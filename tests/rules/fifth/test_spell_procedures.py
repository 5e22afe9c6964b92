"""The limits of the procedures behind spells that cure, summon, move or rule their targets."""

import pytest

from bot.model.abilities import Apply, Attack, Aura, Call, Choose, Feature, Strike
from bot.model.casting import Casting, ClassLevel
from bot.model.creature import OBEYS
from bot.model.stats import MAX_CREATURES
from bot.model.terms import Aim, Damage, Lasting, Power
from tests.rules.fifth.duels import bout
from tests.rules.probes import act, edit, harm, is_true, on, summoned, zap

MANY = Aim(range=120, count=9)


def gift(*actions, slot=3, modifier=4, raised=0):
    return Feature(
        "Gift",
        actions=actions,
        power=Power(dc=15, attack=7, modifier=modifier, slot=slot, raised=raised, spell=True, magical=True),
    )


def casting(*steps, aim=MANY, power=None, concentration=None, **ogre):
    return bout({"features": (gift(act(*steps, aim=aim, concentration=concentration), **power or {}),)}, **ogre)


def zoned(*steps, at, name="zap", slot=3):
    """Wren has a zone where the ogre stands, and Steer acts on it."""
    zone = Feature(
        name, aura=Aura(Aim("sphere", size=5), Feature("gas")), actions=(act(*steps, name="Steer", aim=MANY),)
    )
    bench = casting(Apply(name, zone, who="user"), aim=Aim("sphere", 120, 5), at=at, power={"slot": slot})
    zap(bench, targets="", at=bench["Ogre"].at)
    return bench


def zone_at(bench):
    return bench["Wren"].condition("zap").at


def test_a_cure_finds_an_effect_by_its_trait():
    bench = casting(
        Apply("hex", Feature("hex", traits=("curse",))), Apply("glad", Feature("glad")), Call("cure", {"kind": "curse"})
    )
    zap(bench)
    assert bench.conditions("Ogre") == ["glad"]


def test_one_cure_ends_a_condition_from_every_source():
    bench = casting(Call("cure one", {"of": "poison"})).add("Imp")
    bench.give("Ogre", "poisoned", source="Wren"), bench.give("Ogre", "poisoned", source="Imp")
    zap(bench)
    assert bench.conditions("Ogre") == []


def test_a_maximum_that_falls_back_stops_at_one():
    bench = casting(Call("lower maximum", {"by": 99}, who="user"))
    zap(bench)
    assert (bench["Wren"].max_hp, bench.hp("Wren")) == (1, [1])


def test_a_spell_can_give_a_short_rest():
    bench = edit(casting(Call("short rest"), classes=(ClassLevel("fighter", 1),)), "Ogre", spent={"Second Wind": 1})
    zap(bench)
    assert bench["Ogre"].spent == {}


def test_a_dispel_is_checked_with_the_ability_that_cast_it():
    bench = casting(Call("dispel"), features=(gift(act(Apply("glad", Feature("glad"))), slot=5),))
    edit(bench, "Wren", scores={"wis": 18}, casting=(Casting("int", 10, 0), Casting("wis", 10, 0)))
    bench.use("Ogre", "Zap", targets="Ogre")
    assert ("+4 Wisdom" in zap(bench, "11"), bench.conditions("Ogre")) == (True, [])


@pytest.mark.parametrize(
    ("dexterity", "die", "is_lost"), [(1, "1", False), (1, "2", True), (30, "19", False), (30, "20", True)]
)
def test_a_natural_1_misses_an_image_and_a_20_hits_it(dexterity, die, is_lost):
    bench = casting(Apply("images", on("attacked", Call("mirror image"), name="Images"), who="user"))
    zap(edit(bench, "Wren", scores={"dex": dexterity}))
    assert ("destroyed" in bench.attack("Ogre", "Wren", f"20 {die}", bonus="+9" if dexterity == 1 else "-9")) == is_lost


@pytest.mark.parametrize(("modifier", "ends"), [(-1, "D1"), (2, "F1")])
def test_a_shove_is_five_feet_and_five_for_each_point_of_the_modifier(modifier, ends):
    bench = casting(Call("shove"), at="A1 C1", power={"modifier": modifier})
    zap(bench)
    assert bench["Ogre"].at == ends


@pytest.mark.parametrize("options", [{}, {"at": "C1"}])
def test_nobody_is_carried_without_another_square_to_go_to(options):
    assert "carried" not in zap(casting(Call("carry", {"feet": 30}), at="A1 C1"), **options)


def test_an_orb_does_not_leap_at_the_fallen_or_the_hidden():
    orb = Strike(own=Attack("orb", 0, (Damage("2d8"),), on_hit=(Call("leap", {"feet": 30}),)))
    bench = casting(orb).add("Imp", hidden=True).add("Rat")
    bench.damage("Rat", 50)
    assert "nobody to leap to" in zap(bench, "15 3 3")


@pytest.mark.parametrize(("traits", "side"), [((OBEYS,), "party"), ((), "foes")])
def test_only_an_effect_that_it_obeys_changes_a_creatures_side(traits, side):
    bench = casting(Apply("swayed", Feature("swayed", traits=traits)), Call("take over"))
    assert ("Ogre now fights for Wren." in zap(bench), bench["Ogre"].side) == (bool(traits), side)


def test_the_prone_flee_at_a_crawl():
    bench = casting(Call("flee"), at="A1 C1")
    bench.give("Ogre", "prone")
    assert "Ogre stops at F" in zap(bench)


def test_fleeing_from_a_caster_off_the_map_is_left_to_the_table():
    assert "That provokes any foe beside it." in zap(edit(casting(Call("flee"), at="A1 C1"), "Wren", at=None))


def test_a_second_roll_on_a_table_cannot_be_the_one_that_rolls_twice():
    bench = casting(Call("roll for", {"die": 8, "bands": "2|4|7", "twice": 8}, (harm(1), harm(2), harm(10))))
    zap(bench, "8 7 7")
    assert bench.hp("Ogre") == [30]


@pytest.mark.parametrize(("to", "ends"), [("H3", "H3"), ("I3", "D3"), ("D7", "D7"), ("D8", "D3")])
def test_a_zone_moves_its_distance_and_no_more(to, ends):
    bench = zoned(Call("move zone", {"feet": 20}, who="user"), at="A1 D3")
    bench.use("Wren", "Steer", at=to, targets="Wren")
    assert zone_at(bench) == ends


@pytest.mark.parametrize(("start", "ends"), [("D1", "F1"), ("A4", "A6"), ("A1", "A1")])
def test_a_zone_drifts_straight_away_unless_it_is_on_its_caster(start, ends):
    bench = zoned(Call("drift", {"feet": 10}, who="user"), at=f"L9 {start}")
    edit(edit(bench, "Ogre", at="L1"), "Wren", at="A1").use("Wren", "Steer", targets="Wren")
    assert zone_at(bench) == ends


@pytest.mark.parametrize(
    ("start", "ends", "hp"),
    [
        ("K5", "G5", 49),
        ("A5", "E5", 49),
        ("F10", "F6", 49),
        ("F11", "F7", 50),
        ("J9", "G6", 49),
        ("H6", "G6", 49),
        ("D4", "E4", 49),
    ],
)
def test_a_hovering_weapon_goes_to_the_nearest_square_beside_its_target(start, ends, hp):
    bench = edit(zoned(Call("hover", {"feet": 20}, (harm(1),)), at=f"A1 {start}"), "Ogre", at="F5")
    bench.use("Wren", "Steer", targets="Ogre")
    assert (zone_at(bench), bench.hp("Ogre")) == (ends, [hp])


def test_a_storm_repeats_its_last_step_of_three():
    bench = zoned(Call("count turn", do=(harm(1), harm(2), harm(10))), at="A1 D1")
    for _ in range(4):
        bench.use("Wren", "Steer", targets="Ogre")
    assert bench.hp("Ogre") == [27]


@pytest.mark.parametrize(("level", "at", "ends"), [(3, "H8", True), (2, "H8", False), (3, "B1", False)])
def test_light_disperses_a_zone_up_to_its_level_that_it_touches(level, at, ends):
    bench = zoned(at="A1 H8")
    light = act(Call("disperse", {"name": "zap", "level": level, "feet": 10}, who="user"), aim=Aim("sphere", 120, 10))
    edit(bench, "Ogre", actions=(light,)).use("Ogre", "Zap", at=at)
    assert (bench.conditions("Wren") == []) == ends


@pytest.mark.parametrize(
    ("at", "is_beside"), [("C4", True), ("B4", False), ("F4", True), ("G4", False), ("D6", True), ("D7", False)]
)
def test_who_is_beside_a_large_spirit(at, is_beside):
    assert is_true(edit(zoned(at="A1 D4"), "Wren", at=at), "beside its:zap") == is_beside
    assert not is_true(bout(at="A1 B1"), "beside its:zap")


def test_a_wall_that_the_gm_has_painted_over_stays_as_painted():
    bench = casting(
        Call("raise wall", {"length": 15}, who="user"), aim=Aim("sphere", 120), at="A3 L9", concentration=Lasting(9)
    )
    zap(bench, targets="", at="E3")
    bench.map(*["~" * 12] * 12).take("Wren", "concentrating")
    assert bench.fight.map.rows == ("~" * 12,) * 12


def test_a_summoning_stops_when_the_fight_is_full():
    bench = casting(Call("summon", {"name": "Rat", "count": MAX_CREATURES}))
    zap(bench)
    assert len(bench.fight.order) == MAX_CREATURES


def test_a_summoned_creature_has_no_end_unless_the_spell_gives_one():
    bench = casting(Call("summon", {"name": "Rat"}))
    zap(bench)
    assert summoned(bench)[0].condition("summoned").ends is None


def test_an_animated_object_has_no_mind_to_speak_of_and_senses_thirty_feet():
    bench = casting(Call("animate objects", {"points": 10, "more": 2}))
    zap(bench, choice="huge")
    (thing,) = summoned(bench)
    assert ([thing.scores[key] for key in ("int", "wis", "cha")], thing.senses) == ([3, 3, 1], {"blindsight": 30})


def test_a_spirit_with_no_growth_stated_keeps_its_figures_and_comes_at_least_once():
    given = {
        "name": "Wisp",
        "ac": 12,
        "hp": 9,
        "dice": "1d6",
        "more": "",
        "harm": "fire",
        "attack": "touch",
        "speed": 30,
    }
    given |= {"type": "fey", "scores": "10 10 10 10 10 10", "size": "tiny", "counts as": 1}
    bench = casting(Call("summon spirit", given, (Apply("plain"),)), power={"raised": 2, "modifier": 0})
    zap(bench)
    assert [(c.ac, c.hp, c.flies) for c in summoned(bench)] == [(12, 9, False)]


def test_a_zone_that_is_steered_at_a_creature_off_the_map_goes_onto_it():
    bench = edit(zoned(Call("move zone", {"feet": 20}, who="user"), at="A1 D3"), "Ogre", at=None)
    bench.use("Wren", "Steer", targets="Ogre")
    assert bench["Wren"].condition("zap").within == (bench["Ogre"].id,)


@pytest.mark.parametrize(("to", "ends"), [("B3", "B3"), ("A3", "F3")])
def test_a_zone_moves_back_by_the_same_measure(to, ends):
    bench = zoned(Call("move zone", {"feet": 20}, who="user"), at="A1 F3")
    bench.use("Wren", "Steer", at=to, targets="Wren")
    assert zone_at(bench) == ends


def test_a_zone_drifts_the_same_distance_up_the_map():
    bench = zoned(Call("drift", {"feet": 10}, who="user"), at="H8 H5")
    bench.use("Wren", "Steer", targets="Wren")
    assert zone_at(bench) == "H3"


def test_a_choice_that_proves_wrong_after_a_question_falls_back_to_the_usual_creature():
    summons = Call("summon", {"name": "Wolf|Rat"})
    bench = casting(Choose({"now": (summons,), "later": ()}), prompts="all")
    zap(bench, choice="dragon")
    bench.answer("Now")
    assert [creature.name for creature in summoned(bench)] == ["Wolf"]
