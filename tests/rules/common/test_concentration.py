import pytest

from tests.rules.common.cast import duel, give


@pytest.fixture
def casting(game):
    give(duel(game, {"hp": 60, "traits": "immune cold, resist fire"}), "Brak", "concentrating")
    return game


@pytest.mark.parametrize(("amount", "dc"), [("1", 10), ("21", 10), ("22", 11), ("45", 22), ("48 type:fire", 12)])
def test_the_save_is_dc_10_or_half_the_damage_taken(casting, amount, dc):
    casting.play(f"gm> /damage target:Brak amount:{amount} dice:{min(dc, 20)}\n? says DC {dc}")
    assert bool(casting["Brak"].has("concentrating")) == (dc <= 20)


def test_a_failed_save_ends_it(casting):
    casting.play("gm> /damage target:Brak amount:5 dice:9\n? Brak -concentrating")


def test_no_damage_no_save(casting):
    casting.play("gm> /damage target:Brak amount:9 type:cold\n? hides DC")


def test_temporary_hit_points_do_not_spare_it(casting):
    casting.play("gm> /heal target:Brak amount:30 temporary:True\ngm> /damage target:Brak amount:24\n? says DC 12")


def test_attacks_and_areas_call_for_it_too(casting):
    casting.play("gm> /attack actor:Bruiser target:Brak dice:12 1 20\n? says DC 10")
    casting.play("gm> /area targets:Brak damage:26\n? says DC 13")


@pytest.mark.parametrize("command", ["/damage target:Brak amount:60", "/condition add target:Brak condition:stunned"])
def test_being_incapacitated_ends_it(casting, command):
    casting.play(f"gm> {command}\n? says no longer concentrating\n? hides DC\n? Brak -concentrating")
