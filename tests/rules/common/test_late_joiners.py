import pytest

from tests.rules.common.cast import add, duel


@pytest.fixture
def under_way(game):
    duel(game).play("gm> /init roll")
    return game


@pytest.mark.parametrize(("score", "up"), [(15, "Dov"), (20, "Dov"), (10, "Bruiser"), (21, "Bruiser")])
def test_a_stated_score_slots_in_at_once(under_way, score, up):
    add(under_way, "Dov", hp=5, initiative=score)
    under_way.play(f"? turn=Brak\ngm> /init next\n? round=1 turn={up}")


def test_one_that_slots_in_above_waits_for_the_next_round(under_way):
    add(under_way, "Dov", hp=5, initiative=21)
    under_way.play("gm*2> /init next\n? round=2 turn=Dov")


def test_without_a_score_it_rolls_as_the_turn_passes(under_way):
    add(under_way, "Dov", hp=5)
    under_way.play("gm> /init next dice:15\n? round=1 turn=Dov")


def test_init_roll_rolls_only_for_newcomers_and_keeps_the_turn(under_way):
    under_way.play("gm> /init next")
    add(under_way, "Dov", hp=5)
    under_way.play("gm> /init roll dice:3\n? round=1 turn=Bruiser\ngm> /init next\n? round=1 turn=Dov")


def test_later_ones_number_on(game):
    add(game, "Goblin", count=2)
    add(game, "goblin")
    add(game, "Goblin", count=2)
    assert [creature.name for creature in game.fight] == [f"Goblin {number}" for number in range(1, 6)]
