"""The order of the sides in 1e, their surprise and their morale."""

import pytest

from bot.errors import Refusal
from bot.rules.first.surprise import roll_surprise
from tests.rules.first.brawls import SPEAR, SWORD, afflict, begun, brawl, next_round
from tests.rules.probes import edit, refusal


def surprise(bench, dice, *names):
    return bench.run(lambda scene: roll_surprise(scene, [bench[name] for name in names]), dice)


def set_initiative(bench, name, value):
    bench.run(lambda scene: scene.rules.initiative.set(scene, bench[name], value))


def test_initiative_and_surprise_are_rolled_on_a_d6():
    with pytest.raises(Refusal):
        brawl().begin("7 1")
    with pytest.raises(Refusal):
        surprise(brawl(), "7", "Ogre")
    assert "Initiative\nparty: d6" in brawl().begin("6 1")


def test_the_gm_can_change_the_roll_only_of_a_side_that_is_yet_to_act():
    bench = brawl().add("Wolf", side="beasts")
    bench.begin("6 3 2")
    with refusal("a side yet to act"):
        set_initiative(bench, "Wren", 1)
    set_initiative(bench, "Wolf", 5)
    bench.next()
    assert bench.fight.clock.sides == ("beasts",)


def test_what_is_tied_to_the_turn_of_a_side_runs_out_though_it_dies_before_acting():
    bench = brawl().add("Wolf", side="beasts")
    bench.begin("1 6 3")
    bench.give("Wren", "slowed", rounds=1)
    bench.next(), bench.next(), bench.next("6 1 3")
    bench.damage("Ogre", 50), bench.next()
    assert bench.conditions("Wren") == []


def test_the_party_rolls_for_surprise_first_and_each_side_for_itself():
    bench = brawl()
    assert "Surprise\nparty: d6" in surprise(bench, "1 2", "Ogre", "Wren")
    assert [bench[name].level_of("surprised") for name in ("Wren", "Ogre")] == [1, 2]


@pytest.mark.parametrize(
    ("imp", "pal", "ogre", "most"),
    [
        ({}, {}, {"surprise": 2}, 2),
        ({"surprise": 1}, {}, {"surprise": 2}, 3),
        ({}, {"alertness": 1}, {}, 1),
    ],
)
def test_a_side_is_as_alert_as_its_best_and_as_quiet_as_its_worst(imp, pal, ogre, most):
    for face in (most, most + 1):
        bench = brawl(bonuses=ogre).add("Imp", bonuses=imp).add("Pal", player=True, bonuses=pal)
        surprise(bench, str(face), "Wren")
        assert bench["Wren"].level_of("surprised") == (face if face == most else 0)


def test_a_side_with_no_foes_left_is_surprised_on_the_usual_roll():
    bench = brawl()
    bench.damage("Ogre", 50)
    assert "not surprised" in surprise(bench, "3", "Wren")


def test_a_side_rolls_in_the_open_if_any_of_it_is_seen():
    bench = brawl().add("Imp", hidden=True)
    surprise(bench, "1", "Ogre", "Imp")
    assert "foes: d6" in bench.public


def test_segments_in_which_nobody_can_act_are_skipped():
    bench = brawl()
    surprise(bench, "1 2", "Wren", "Ogre")
    assert "A segment of surprise" in bench.begin()
    assert (bench.fight.clock.sides, bench.conditions("Wren")) == (("party",), [])
    assert "Initiative" in bench.next("6 1")


def test_the_surprise_of_the_hidden_alone_holds_nothing_up():
    bench = afflict(brawl().add("Imp", hidden=True), "Imp", "surprised", 2)
    bench.give("Imp", "prone")
    assert "Initiative" in bench.begin("6 1")
    assert bench.conditions("Imp") == ["prone"]


def test_surprise_given_by_hand_wears_off_by_a_segment_a_round():
    bench = afflict(begun(brawl()), "Ogre", "surprised", 2)
    next_round(bench)
    assert bench["Ogre"].level_of("surprised") == 1


def test_a_charge_in_a_segment_of_surprise_leaves_the_rounds_attack():
    bench = brawl({"attacks": (SWORD,)}, attacks=(SPEAR,))
    surprise(bench, "1", "Ogre")
    bench.begin()
    bench.do("charge", "Wren", "1", target="Ogre")
    bench.next("6 1")
    assert "Miss" in bench.attack("Wren", "Ogre", "1")


def morale(bench, die="1"):
    return bench.do("morale", None, die, targets="Ogre")


def test_morale_is_rolled_on_a_d100():
    with pytest.raises(Refusal):
        morale(brawl(), "101")


def test_a_fallen_leader_counts_twenty_five():
    bench = brawl().add("Chief", traits=("leader",))
    bench.damage("Chief", 50)
    assert "+25 leader down" in morale(bench)


@pytest.mark.parametrize(
    ("party", "quarter", "half"),
    [(1, True, True), (2, True, True), (3, True, False), (4, True, False), (5, False, False)],
)
def test_one_fallen_enemy_as_a_share_of_them_all(party, quarter, half):
    bench = brawl()
    for number in range(party - 1):
        bench.add(f"Pal {number}", player=True)
    bench.damage("Wren", 50)
    card = morale(bench)
    assert ("-5 a quarter of the enemy" in card, "-15 half of the enemy" in card) == (quarter, half)


def test_with_no_enemy_there_are_no_modifiers():
    assert "no modifiers" in morale(edit(brawl(), "Wren", hidden=True))


@pytest.mark.parametrize(
    ("state", "why"), [("fleeing", "is already fleeing"), ("surrendered", "has already surrendered")]
)
def test_the_broken_do_not_check_again(state, why):
    bench = brawl()
    bench.give("Ogre", state)
    assert f"Ogre {why}" in morale(bench, "")
