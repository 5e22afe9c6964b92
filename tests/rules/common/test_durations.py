import pytest

from tests.rules.common.cast import add, give, refused


@pytest.fixture
def trio(game):
    """Abel, Bea and Cato on one score, in that order, with Bea to act."""
    for name in ("Abel", "Bea", "Cato"):
        add(game, name, hp=10, initiative=10, player="ana")
    game.play("gm> /init roll\ngm> /init next\n? turn=Bea")
    return game


def lasts(game, passes):
    """Abel is poisoned until the turn has passed that many times."""
    game.play(f"gm*{passes - 1}> /init next\n? Abel +poisoned")
    game.play("gm> /init next\n? says no longer poisoned\n? Abel -poisoned")


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ("rounds:1", 3),
        ("rounds:2", 6),
        ("until:start-of-turn", 2),
        ("until:end-of-turn", 3),
        ("until:start-of-turn whose:Bea", 3),
        ("until:end-of-turn whose:Bea", 1),
        ("until:end-of-turn whose:Bea rounds:1", 4),
        ("until:start-of-turn whose:Cato", 1),
        ("until:end-of-turn whose:Cato", 2),
        ("until:start-of-turn whose:Cato rounds:2", 4),
    ],
)
def test_ends_at_its_moment(trio, options, passes):
    give(trio, "Abel", f"poisoned {options}")
    lasts(trio, passes)


@pytest.mark.parametrize(
    ("options", "leaver", "passes"),
    [
        ("until:start-of-turn whose:Cato", "Cato", 1),
        ("until:end-of-turn whose:Cato", "Cato", 1),
        ("until:start-of-turn whose:Cato rounds:2", "Cato", 3),
        ("until:start-of-turn whose:Bea", "Bea", 2),
        ("until:end-of-turn whose:Bea rounds:1", "Bea", 2),
        ("rounds:2", "Bea", 4),
    ],
)
def test_outlives_the_creature_it_is_tied_to(trio, options, leaver, passes):
    give(trio, "Abel", f"poisoned {options}")
    trio.play(f"gm> /encounter remove creature:{leaver}")
    lasts(trio, passes)


def test_removing_the_acting_creature_ends_what_its_turn_would(trio):
    give(trio, "Abel", "poisoned until:end-of-turn whose:Bea")
    trio.play("gm> /encounter remove creature:Bea\n? says no longer poisoned\n? Abel -poisoned")


def test_the_turns_of_the_dead_still_count(trio):
    give(trio, "Abel", "poisoned until:end-of-turn whose:Cato")
    give(trio, "Cato", "dead")
    lasts(trio, 1)


def test_undo_restores_the_time_left(trio):
    give(trio, "Abel", "poisoned rounds:1")
    lasts(trio, 3)
    trio.play("gm*2> /undo\n? turn=Cato")
    lasts(trio, 2)


def test_adding_it_again_sets_a_new_time(trio):
    give(trio, "Abel", "poisoned rounds:5", "poisoned until:start-of-turn")
    lasts(trio, 2)


def test_without_a_time_it_stays_until_removed(trio):
    give(trio, "Abel", "poisoned")
    trio.play("gm*7> /init next\n? Abel +poisoned\nana> /condition remove target:Abel condition:pois\n? Abel -poisoned")
    refused(trio, "ana> /condition remove target:Abel condition:poisoned", "not on")


def test_in_free_play_rounds_are_the_creatures_own_turns(game):
    add(game, "Abel", hp=10)
    give(game, "Abel", "poisoned rounds:2")
    game.play("? says /init roll\ngm> /init roll")
    lasts(game, 2)


def test_only_a_gm_makes_conditions_up(trio):
    refused(trio, "ana> /condition add target:Abel condition:hexed", "only a GM")
    give(trio, "Abel", "Hexed until:end-of-turn whose:Bea")
    trio.play("? Abel +hexed\ngm> /init next\n? Abel -hexed")
