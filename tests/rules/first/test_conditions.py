"""OSRIC's conditions, and what ends or repeats a turning."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.terms import Damage
from bot.rules import autoplay
from tests.rules.bench import Bench
from tests.rules.first.brawls import SWORD, begun, brawl
from tests.rules.probes import classed

ARMED = {"attacks": (Attack("axe", 0, (Damage("2d4+1"),), length=4),)}


@pytest.mark.parametrize(("state", "source"), [("paralyzed", None), ("unconscious", None), ("asleep", "Wren")])
def test_the_helpless_are_hit_with_no_roll_for_full_damage(state, source):
    bench = brawl(ARMED, ac=-10)
    bench.give("Ogre", state, source=source)
    bench.attack("Wren", "Ogre", "")
    assert bench.hp("Ogre") == [41]


def test_one_in_a_natural_sleep_is_only_easier_to_hit():
    bench = brawl(ARMED)
    bench.give("Ogre", "asleep")
    assert "Miss" in bench.attack("Wren", "Ogre", "5")
    assert "Hit" in bench.attack("Wren", "Ogre", "6 1 1")


@pytest.mark.parametrize(("state", "ac"), [("blinded", 7), ("casting", 6)])
def test_armour_class(state, ac):
    bench = brawl(ARMED, ac=3, scores={"dex": 17})
    bench.give("Ogre", state)
    assert f"against AC {ac}" in bench.attack("Wren", "Ogre", "1")


@pytest.mark.parametrize(("state", "change"), [("blinded", "-4"), ("invisible", "+4")])
def test_saves(game, state, change):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:20
        gm> /condition add target:Brak condition:{state}
        gm> /save actor:Brak ability:poison dice:10
        ? says {change} {state}
    """)


def test_the_prone_neither_attack_nor_strike_at_one_who_flees():
    bench = begun(brawl(at="A1 B1", attacks=(SWORD,)))
    bench.give("Ogre", "prone")
    with pytest.raises(Refusal, match="prone"):
        bench.attack("Ogre", "Wren", "")
    assert "Free attack" not in bench.do("move", "Wren", to="A6")


def test_a_played_creature_that_is_prone_gets_up():
    bench = brawl(at="A1 B1", attacks=(SWORD,))
    bench.give("Ogre", "prone")
    bench.begin("1 6")
    bench.run(lambda scene: autoplay.play(scene, everyone=False))
    assert not bench["Ogre"].has("prone")


def test_a_tie_says_that_the_felled_still_strike():
    assert "still strikes" in brawl().begin("3 3")
    assert "still strikes" not in brawl().begin("4 3")


def test_a_turning_reaches_100_ft_is_tried_once_and_ends_with_an_attack():
    bench = brawl(ARMED | classed("cleric 1"), at="A1 L1", type="undead")
    bench.use("Wren", "turn undead", "10 1 1 1 1 1")
    assert bench["Ogre"].has("turned")
    bench.attack("Wren", "Ogre", "1", force=True)
    assert not bench["Ogre"].has("turned")
    assert "already tried" in bench.use("Wren", "turn undead")


def test_a_fleeing_enemy_and_a_surrendered_leader_count_for_morale():
    bench = brawl().add("Chief", traits=("leader",))
    bench.give("Wren", "fleeing")
    bench.give("Chief", "surrendered")
    card = bench.do("morale", "Ogre", "1", targets="Ogre")
    assert "-5 enemies down or fled" in card
    assert "+25 leader down" in card


@pytest.mark.parametrize("is_there", [True, False])
def test_a_turning_rolls_whether_or_not_the_hidden_are_there(is_there):
    bench = Bench("1e").map().add("Wren", player=True, at="A1", **classed("cleric 1"))
    if is_there:
        bench.add("Ghost", at="C1", hidden=True, type="undead")
    bench.use("Wren", "turn undead", "1")
    assert "+0 turning" in bench.public
    assert "Ghost" not in bench.public


def test_the_odds_against_the_paralysed_are_certain(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:20 attacks:long sword
        gm> /encounter add name:Ogre
        gm> /condition add target:Ogre condition:paralyzed
        gm> /odds manoeuvre:attack actor:Brak target:Ogre
        ? says 100.0%
    """)
