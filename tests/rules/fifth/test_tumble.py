import pytest

from tests.rules.common.cast import duel, edge_of, give, refused

TUMBLE = "/tumble actor:Brak target:Bruiser"


def test_acrobatics_against_acrobatics_and_a_tie_fails(game):
    duel(game, {"bonuses": "acrobatics +5, athletics +20"}, {"dex": 14, "str": 30}).play(f"""
        gm> {TUMBLE} dice:7 10
        ? failure
        gm> {TUMBLE} dice:8 10
        ? success
        ? no Prone
    """)


@pytest.mark.parametrize(("size", "edge"), [("small", "disadvantage"), ("medium", "plain"), ("large", "advantage")])
def test_the_smaller_tumbler_is_favoured(game, size, edge):
    assert edge_of(duel(game, thug={"size": size}), TUMBLE) == edge
    game.play("? hides freely")


@pytest.mark.parametrize("size", ["tiny", "huge"])
def test_two_sizes_apart_is_still_rolled_with_a_note(game, size):
    duel(game, thug={"size": size}).play(f"gm> {TUMBLE} dice:3 4 19\n? failure\n? says pass freely")


def test_size_and_fear_cancel_and_both_are_listed(game):
    give(duel(game, thug={"size": "large"}), "Brak", "frightened")
    assert edge_of(game, TUMBLE) == "plain"
    game.play("? says smaller\n? says frightened")


def test_a_restrained_foe_resists_plainly(game):
    give(duel(game), "Bruiser", "restrained")
    game.play(f"gm> {TUMBLE} dice:5 6 1\n? failure")


def test_a_bonus_die_is_rolled_before_the_opponent(game):
    duel(game).play(f"gm> {TUMBLE} bonus:+1d4 dice:8 3 10\n? success\ngm> {TUMBLE} bonus:+1d4 dice:8 2 10\n? failure")


def test_options_of_other_rulesets_are_refused(game):
    refused(duel(game), f"gm> {TUMBLE} full_speed:True", "no part")
