import pytest

from tests.rules.common.cast import duel, edge_of, give, refused


@pytest.fixture
def dying(game):
    duel(game).play("gm> /damage target:Brak amount:30\n? Brak hp=0 +unconscious +prone -dead")
    return game


def roll(game, *faces):
    for face in faces:
        game.play(f"gm> /save actor:Brak ability:death dice:{face}")
    return game["Brak"].death_saves


def test_a_gms_creature_dies_at_0(game):
    duel(game).play("""
        gm> /damage target:Bruiser amount:99
        ? Bruiser hp=1 -dead
        gm> /damage target:Bruiser amount:5
        ? Bruiser hp=0 +dead -unconscious
    """)


@pytest.mark.parametrize(("amount", "state"), [(59, "+unconscious -dead"), (60, "+dead -unconscious")])
def test_massive_damage(game, amount, state):
    duel(game).play(f"gm> /damage target:Brak amount:{amount}\n? Brak hp=0 {state}")


@pytest.mark.parametrize(("face", "marks"), [(10, (1, 0)), (19, (1, 0)), (9, (0, 1)), (2, (0, 1)), (1, (0, 2))])
def test_ten_succeeds_and_a_1_fails_twice(dying, face, marks):
    assert roll(dying, face) == marks


def test_a_20_brings_it_round(dying):
    assert roll(dying, 9, 20) == (0, 0)
    dying.play("? Brak hp=1 -unconscious +prone")


def test_three_successes_are_stable(dying):
    assert roll(dying, 10, 9, 10, 9, 10) == (0, 0)
    dying.play("? Brak hp=0 +stable +unconscious")
    refused(dying, "ana> /save ability:death", "not dying")


def test_three_failures_are_death(dying):
    roll(dying, 10, 9, 10, 9, 9)
    dying.play("? Brak +dead -unconscious")
    refused(dying, "gm> /heal target:Brak amount:5", "dead")


def test_the_save_is_rolled_as_its_turn_starts(game):
    duel(game).play("""
        gm> /init roll
        gm> /damage target:Brak amount:30
        gm> /init next
        gm> /init next dice:1
        ? turn=Brak
        ? Brak -dead
        gm> /init next
        gm> /init next dice:9
        ? Brak +dead
        ? round=3 turn=Bruiser
    """)


def test_the_stable_and_the_sleeping_roll_nothing(dying):
    give(dying, "Brak", "stable")
    give(dying, "Bruiser", "unconscious")
    dying.play("gm> /init roll dice:1\n? says unused: 1\ngm> /init next dice:1\n? says unused: 1")


def test_damage_at_0_is_a_failure_and_ends_being_stable(dying):
    give(dying, "Brak", "stable")
    dying.play("gm> /damage target:Brak amount:29\n? Brak -stable -dead")
    assert dying["Brak"].death_saves == (0, 1)
    dying.play("gm> /damage target:Brak amount:30\n? Brak +dead")


def test_a_close_hit_at_0_is_two_failures(dying):
    dying.play("gm> /attack actor:Bruiser target:Brak dice:2 12 1 1")
    assert dying["Brak"].death_saves == (0, 2)


def test_healing_wakes_it_and_clears_the_marks(dying):
    roll(dying, 9, 10)
    dying.play("gm> /heal target:Brak amount:4 temporary:True\n? Brak hp=0 +unconscious")
    dying.play("gm> /heal target:Brak amount:4\n? Brak hp=4 -unconscious")
    assert dying["Brak"].death_saves == (0, 0)


def test_removing_death_leaves_one_hit_point(game):
    duel(game).play("""
        gm> /damage target:Bruiser amount:100
        gm> /condition remove target:Bruiser condition:dead
        ? Bruiser hp=1 -dead
    """)


def test_a_timed_sleep_does_not_wake_the_dying(dying):
    refused(dying, "gm> /condition add target:Brak condition:unconscious rounds:1", "already unconscious")


def test_a_death_save_is_a_save_for_exhaustion(dying):
    give(dying, "Brak", *["exhaustion"] * 3)
    assert edge_of(dying, "/save actor:Brak ability:death") == "disadvantage"
