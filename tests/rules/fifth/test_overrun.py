import pytest

from tests.rules.common.cast import duel, edge_of, give, refused

OVERRUN = "/overrun actor:Brak target:Bruiser"


def test_athletics_against_athletics_and_a_tie_fails(game):
    duel(game, {"bonuses": "athletics +5, acrobatics +20"}, {"str": 14, "dex": 30}).play(f"""
        gm> {OVERRUN} dice:7 10
        ? failure
        ? no Prone
        gm> {OVERRUN} dice:8 10
        ? asks gm: Prone, Aside, Neither
    """)


def test_naturals_are_only_numbers(game):
    duel(game, thug={"bonuses": "athletics +19"}).play(f"gm> {OVERRUN} dice:20 1\n? failure")


@pytest.mark.parametrize(("size", "edge"), [("small", "advantage"), ("medium", "plain"), ("large", "disadvantage")])
def test_the_larger_mover_is_favoured(game, size, edge):
    assert edge_of(duel(game, thug={"size": size}), OVERRUN) == edge
    game.play("? hides freely")


@pytest.mark.parametrize("size", ["tiny", "huge"])
def test_two_sizes_apart_is_still_rolled_with_a_note(game, size):
    duel(game, thug={"size": size}).play(f"gm> {OVERRUN} dice:3 4 19\n? failure\n? says pass freely")


@pytest.mark.parametrize(("condition", "edge"), [("poisoned", "disadvantage"), ("prone", "plain")])
def test_conditions_on_the_mover(game, condition, edge):
    give(duel(game), "Brak", condition)
    assert edge_of(game, OVERRUN) == edge


def test_a_poisoned_foe_resists_at_disadvantage(game):
    give(duel(game), "Bruiser", "poisoned")
    game.play(f"gm> {OVERRUN} dice:5 20 4\ngm> [Neither]\n? success")


@pytest.mark.parametrize(("fate", "prone"), [("Prone", "+"), ("Aside", "-"), ("Neither", "-")])
def test_the_gm_picks_the_fate(game, fate, prone):
    duel(game).play(f"gm> {OVERRUN} dice:11 10\ngm> [{fate}]\n? success\n? says once this turn\n? Bruiser {prone}prone")


def test_the_gm_picks_even_for_a_players_creature(game):
    duel(game).play("gm> /overrun actor:Bruiser target:Brak dice:11 10\n? asks gm: Prone")
    refused(game, "ana> [Aside]", "for the GM")


def test_the_default_is_neither(game):
    duel(game).play(f"gm> /encounter settings prompts:none\ngm> {OVERRUN} dice:11 10\n? success\n? Bruiser -prone")


def test_prone_is_not_offered_for_the_prone(game):
    give(duel(game), "Bruiser", "prone")
    game.play(f"gm> {OVERRUN} dice:11 10\n? no Prone\n? asks gm: Aside, Neither")


def test_prone_is_not_offered_for_the_immune(game):
    duel(game, thug={"traits": "immune prone"})
    game.play(f"gm> {OVERRUN} dice:11 10\n? no Prone\ngm> [Neither]\n? says immune")


@pytest.mark.parametrize("condition", ["grappled", "restrained", "stunned"])
def test_a_mover_that_cannot_move_is_refused(game, condition):
    give(duel(game), "Brak", condition)
    refused(game, f"gm> {OVERRUN}", condition)


def test_the_turned_can_use_only_a_bonus_action(game):
    give(duel(game), "Brak", "turned")
    refused(game, f"gm> {OVERRUN}", "turned")
    game.play(f"gm> {OVERRUN} using:bonus dice:1 2\n? failure")


def test_options_of_other_rulesets_are_refused(game):
    refused(duel(game), f"gm> {OVERRUN} crowded:True", "crowded")
