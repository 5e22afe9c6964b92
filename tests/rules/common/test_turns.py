import pytest

from tests.rules.common.cast import add, duel, give, refused, stale


def order(game):
    return [creature["name"] for creature in game.export()["creatures"]]


@pytest.mark.parametrize("rules", ["5e", "3.5"])
def test_ties_go_to_the_higher_bonus_and_then_the_first_added(game, rules):
    game.play(f"gm> /encounter start rules:{rules}")
    add(game, "Abel", hp=5)
    add(game, "Bea", hp=5, dex=14)
    add(game, "Cato", hp=5, initiative=12)
    add(game, "Dov", hp=5, dex=20, bonuses="initiative +1")
    add(game, "Eve", hp=5)
    game.play("gm> /init roll dice:12 10 11 13\n? round=1 turn=Eve")
    assert order(game) == ["Eve", "Bea", "Dov", "Abel", "Cato"]


def test_with_every_score_stated_nothing_is_rolled(game):
    duel(game).play("gm> /init roll\n? hides Initiative\n? round=1 turn=Brak")


def test_conditions_leave_initiative_a_single_die(game):
    give(duel(game, {"initiative": None}), "Brak", "poisoned")
    game.play("gm> /init roll dice:11 1\n? turn=Brak")


def test_before_initiative_creatures_stand_as_added(game):
    duel(game).play("gm> /init set creature:Bruiser value:30\n? round=0 turn=None")
    assert order(game) == ["Brak", "Bruiser"]
    refused(game, "gm> /init next", "/init roll")


def test_a_player_ends_only_their_own_turn_and_is_pinged(game):
    duel(game).play("gm> /init roll\n? asks ana: End turn\nana> /init next\n? turn=Bruiser")
    refused(game, "ana> /init next", "not your turn")
    game.play("gm> [End turn]\n? round=2 turn=Brak")


def test_an_old_end_turn_button_does_nothing(game):
    duel(game).play("gm> /init roll")
    button = stale(game, "End turn")
    game.press("ana", button)
    assert "already over" in game.press("gm", button).text
    game.play("? round=1 turn=Bruiser")


def test_killing_the_acting_creature_keeps_the_turn_and_it_is_then_skipped(game):
    duel(game, {"initiative": 1}).play("""
        gm> /init roll
        gm> /damage target:Bruiser amount:100
        ? turn=Bruiser
        gm*2> /init next
        ? round=2 turn=Brak
    """)


@pytest.mark.parametrize(("leaver", "state"), [("Brak", "round=1 turn=Bruiser"), ("Bruiser", "round=1 turn=Brak")])
def test_only_removing_the_acting_creature_passes_the_turn(game, leaver, state):
    duel(game).play(f"gm> /init roll\ngm> /encounter remove creature:{leaver}\n? {state}")


def test_removing_everyone_returns_to_free_play(game):
    duel(game).play("""
        gm> /init roll
        gm> /encounter remove creature:Brak
        gm> /encounter remove creature:Bruiser
        ? round=0 turn=None
    """)


def test_the_turn_still_passes_when_all_are_dead(game):
    duel(game).play("gm> /init roll\ngm> /area targets:party, foes damage:200\ngm> /init next\n? round=2")


def test_a_new_score_reorders_without_passing_the_turn(game):
    duel(game).play("gm> /init roll\ngm> /init set creature:Bruiser value:25\n? turn=Brak")
    assert order(game) == ["Bruiser", "Brak"]
    refused(game, "gm> /init roll", "already")


def test_a_turn_says_when_no_foe_in_sight_is_left_standing(game):
    duel(game).play("""
        gm> /encounter add name:Goblin initiative:5
        gm> /encounter add name:Lurker hp:5 hidden:True initiative:1
        gm> /init roll
        gm> /damage target:Bruiser amount:100
        gm> /init next
        ? hides left standing
        gm> /damage target:Goblin amount:100
        gm> /init next
        ? says No foe is left standing
    """)
