import pytest

from tests.rules.common.cast import THUG, add, duel, refused

MANOEUVRES = ["attack", "charge", "overrun", "tumble", "shove", "disarm", "threaten", "climb on"]


@pytest.fixture
def turns(game):
    duel(game).play("gm> /encounter settings prompts:none\ngm> /init roll")
    return game


def test_a_second_action_goes_ahead_with_a_note(turns):
    turns.play("""
        gm> /attack target:Bruiser dice:2
        ? hides already
        gm> /attack target:Bruiser dice:9 1
        ? says already used its action
        ? Bruiser hp=96
        gm*2> /init next
        gm> /tumble target:Bruiser
        ? hides already
    """)


def test_the_bonus_action_is_counted_apart(turns):
    turns.play("""
        gm> /overrun target:Bruiser using:bonus dice:1 2
        gm> /attack target:Bruiser dice:2
        ? hides already
        gm> /threaten target:Bruiser dice:2
        ? says already used its bonus action
        ? failure
    """)


def test_a_routines_attacks_share_one_action(turns):
    add(turns, "Knight", initiative=15)
    turns.play("""
        gm> /init next
        gm> /shove target:Brak dice:1 1 20
        gm> /attack target:Brak dice:2
        ? hides already
        gm> /attack target:Brak dice:2
        ? says already used its action
    """)


def test_acting_out_of_turn_goes_ahead_with_a_note(turns):
    turns.play("gm> /attack actor:Bruiser target:Brak dice:12 1\n? says out of turn\n? Brak hp=27")


def test_free_play_has_no_notes(game):
    duel(game).play("gm*2> /attack actor:Bruiser target:Brak dice:2\n? hides already\n? hides turn")


def test_one_reaction_which_returns_as_the_turn_starts(game):
    add(duel(game), "Picket", **THUG, initiative=5)
    charge = "gm> /charge actor:Brak target:Bruiser passing:Picket force:True dice:2 2 2"
    game.play(f"""
        gm> /init roll
        {charge}
        gm> [Hold]
        {charge}
        gm> [Attack]
        gm> /init next
        {charge}
        ? no Attack
        gm> /init next
        {charge}
        ? asks gm: Attack, Hold
    """)


def test_free_play_has_no_limit_on_reactions(game):
    charge = "gm> /charge actor:Brak target:Bruiser passing:Picket dice:12 1 2 2\ngm> [Attack]"
    add(duel(game), "Picket", **THUG)
    game.play(f"{charge}\n{charge}\n? Brak hp=24")


@pytest.mark.parametrize("command", MANOEUVRES)
def test_nobody_is_their_own_target_even_by_force(game, command):
    refused(duel(game), f"gm> /{command} actor:Brak target:Brak force:True", "its own target")


@pytest.mark.parametrize("rules", ["3.5", "1e"])
@pytest.mark.parametrize("command", ["shove", "threaten", "climb on"])
def test_a_manoeuvre_that_a_ruleset_lacks_names_those_that_have_it(game, rules, command):
    game.play(f"gm> /encounter start rules:{rules}")
    refused(duel(game), f"ana> /{command} target:Bruiser", "played in 5e")
