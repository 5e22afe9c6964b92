"""Temporary damage, regeneration, drains and lost scores in 1e."""

import pytest

from bot.model.abilities import Call
from bot.model.terms import Defence
from bot.rules.common import hit_points
from bot.rules.first import tables
from tests.rules.first.brawls import SWORD, afflict, begun, brawl, next_round
from tests.rules.probes import act, amount, classed, edit, marked, on, zap

REGROWS = on("turn start", Call("regrow", {"points": 3}), name="Regeneration")


def heal(bench, name, points):
    return bench.run(lambda scene: hit_points.heal(scene, [bench[name]], str(points), temporary=False))


def zapping(*steps, **ogre):
    return brawl({"actions": (act(*steps),)}, **ogre)


def test_temporary_damage_fades_by_one_a_round_and_leaves_other_conditions():
    bench = afflict(begun(brawl()), "Ogre", "bruised", 2)
    bench.give("Ogre", "prone")
    next_round(bench)
    assert (bench["Ogre"].level_of("bruised"), bench.conditions("Ogre")) == (1, ["bruised", "prone"])
    next_round(bench)
    assert bench.conditions("Ogre") == ["prone"]


@pytest.mark.parametrize(("damage", "is_out"), [(44, False), (45, True), (49, True)])
def test_a_wound_down_to_its_temporary_damage_knocks_it_out(damage, is_out):
    bench = afflict(brawl(defences=(Defence("immune", "unconscious"),)), "Ogre", "bruised", 5)
    card = bench.damage("Ogre", damage)
    assert ("Ogre is knocked out." in card, bool(bench["Ogre"].has("unconscious"))) == (is_out, is_out)
    assert "comes round" not in card


def test_healing_past_its_temporary_damage_brings_it_round():
    bench = afflict(brawl(), "Ogre", "bruised", 5)
    bench.damage("Ogre", 46)
    assert "comes round" not in heal(bench, "Ogre", 1)
    assert "Ogre comes round." in heal(bench, "Ogre", 1)
    assert bench.conditions("Ogre") == ["bruised"]


def test_a_hold_that_takes_the_last_hit_point_fells_a_player_and_does_not_knock_it_out():
    bench = edit(brawl(), "Wren", hp=1)
    assert "knocked out" not in bench.do("grapple", "Ogre", "19 5", target="Wren")
    assert (bench.hp("Wren"), bench.conditions("Wren").count("unconscious")) == ([0], 1)


@pytest.mark.parametrize("ogre", [{"type": "undead"}, {"max_hp": 1}])
def test_the_undead_and_the_slain_take_no_temporary_damage(ogre):
    assert "1 real and 0 temporary" in brawl(**ogre).do("grapple", "Wren", "19 5", target="Ogre")


def test_a_weaklings_scuffle_leaves_no_bruise():
    bench = brawl({"scores": {"str": 3}})
    bench.do("grapple", "Wren", "19 1", target="Ogre")
    assert bench.conditions("Ogre") == []


@pytest.mark.parametrize(("damage", "left"), [(49, []), (50, ["dead"])])
def test_a_monster_dies_at_exactly_0(damage, left):
    bench = brawl()
    bench.damage("Ogre", damage)
    assert bench.conditions("Ogre") == left


def test_a_wound_at_1_hit_point_does_not_wake_one_who_is_out_for_another_reason():
    bench = brawl()
    bench.give("Wren", "unconscious")
    bench.damage("Wren", 49), heal(bench, "Wren", 1)
    assert bench.conditions("Wren") == ["unconscious"]


def test_only_the_fallen_bleed_and_even_those_that_nothing_can_knock_out_fall():
    bench = begun(brawl({"defences": (Defence("immune", "unconscious"),)}).add("Pal", player=True))
    bench.damage("Wren", 50), bench.damage("Pal", 49)
    next_round(bench)
    assert (bench.hp("Wren", "Pal"), bench.conditions("Wren")) == ([-1, 1], ["unconscious"])


def test_setting_the_same_hit_points_does_not_stop_the_bleeding():
    bench = brawl()
    bench.damage("Wren", 52)
    bench.run(lambda scene: scene.rules.set_hit_points(scene, bench["Wren"], -2))
    assert bench.conditions("Wren") == ["unconscious"]


@pytest.mark.parametrize("hp", [1, 50])
def test_a_troll_is_felled_by_its_last_hit_point_and_is_told_of_once(hp):
    bench = edit(brawl(features=(marked("rises again"),)), "Ogre", hp=hp)
    assert "its wounds may yet close" in bench.damage("Ogre", hp)
    assert "its wounds may yet close" not in bench.damage("Ogre", 5)
    assert bench.conditions("Ogre") == ["stable", "unconscious"]


@pytest.mark.parametrize(("damage", "said"), [(0, ""), (1, "1 hit point."), (9, "3 hit points.")])
def test_regeneration_mends_what_is_missing_from_the_first_round(damage, said):
    bench = begun(edit(brawl(features=(REGROWS,)), "Ogre", hp=50 - damage))
    card = bench.next()
    assert (f"Regeneration: Ogre regains {said}" in card, bench.hp("Ogre")) == (bool(said), [min(50, 53 - damage)])


def test_a_drain_worsens_stated_and_listed_numbers_alike():
    listed, stated = (
        afflict(brawl(level=6, bonuses=bonuses), "Ogre", "drained", 2)["Ogre"] for bonuses in ({}, {"thac0": 10})
    )
    assert (tables.thac0(listed), tables.thac0(stated), tables.save_number(listed, "spell save")) == (15, 12, 16)


@pytest.mark.parametrize(("hp", "left"), [(50, 40), (1, 1)])
def test_a_drain_takes_one_level_unless_told_and_never_the_last_hit_point(hp, left):
    bench = edit(zapping(Call("drain levels"), level=5), "Ogre", hp=hp)
    assert "loses 1 level" in zap(bench)
    assert bench.hp("Ogre") == [left]


def test_a_first_level_creature_loses_all_its_hit_points_with_its_level():
    bench = edit(afflict(brawl(level=1), "Ogre", "drained", 1), "Ogre", hp=1)
    heal(bench, "Ogre", 30)
    assert bench.hp("Ogre") == [1]


@pytest.mark.parametrize(("strength", "lost", "to_hit", "damage"), [(18, 2, -1, -1), (10, 3, -1, 0), (10, 5, -2, -1)])
def test_lost_strength_comes_off_the_blow(strength, lost, to_hit, damage):
    wren = {"attacks": (SWORD,), "scores": {"str": strength} if strength > 10 else {}}
    bench = afflict(brawl(wren), "Wren", "weakened", lost)
    assert f"{to_hit} weakened" in bench.attack("Wren", "Ogre", "19 5")
    assert bench.hp("Ogre") == [45 - damage]


def test_a_loss_of_nothing_is_not_told():
    bench = zapping(Call("lose score", {"ability": "wis", "points": "half"}), scores={"wis": 1})
    assert ("loses" in zap(bench), bench.conditions("Ogre")) == (False, [])


def test_each_timed_loss_ends_by_itself_and_a_lasting_one_stays():
    timed = Call("lose score", {"ability": "str", "points": 2, "rounds": 2})
    bench = begun(zapping(timed, Call("lose score", {"ability": "str"})))
    scores = []
    for zaps in (True, True, False, False):
        if zaps:
            zap(bench)
        scores.append(tables.score_of(bench["Ogre"], "str"))
        next_round(bench)
    assert scores == [7, 4, 6, 8]


@pytest.mark.parametrize("given", [{}, {"rounds": "1d4-3"}])
def test_a_doom_takes_at_least_a_round_and_ends_with_the_death(given):
    bench = begun(afflict(zapping(Call("die in", given)).add("Imp"), "Ogre", "weakened", 3))
    assert "will die in 1 round." in zap(bench, "1" if given else "")
    next_round(bench)
    assert (bench["Ogre"].has("doomed"), bench["Ogre"].has("dead")) == ("", "dead")


def test_a_doom_counts_down_nothing_else():
    bench = begun(afflict(zapping(Call("die in", {"rounds": 3})), "Ogre", "weakened", 3))
    zap(bench), next_round(bench)
    assert (bench["Ogre"].level_of("doomed"), bench["Ogre"].level_of("weakened")) == (2, 3)


def test_a_mortal_wound_is_fought_through_for_a_round_unless_told():
    bench = brawl(features=(on("drops", Call("fight on", {"limit": 5})),))
    assert "will die in 1 round." in bench.damage("Ogre", 52)
    assert amount(bench, "hit points left", "Ogre") == 3


def test_a_slain_player_is_dead_at_minus_ten():
    bench = brawl(classed("fighter 1"))
    bench.run(lambda scene: scene.rules.slay(scene, bench["Wren"]))
    assert (bench.hp("Wren"), bench.conditions("Wren")) == ([-10], ["dead"])
