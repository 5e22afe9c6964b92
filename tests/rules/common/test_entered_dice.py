import pytest

from tests.rules.common.cast import THUG, add, duel, refused

ATTACK = "/attack actor:Brak target:Bruiser"


@pytest.mark.parametrize("faces", ["9 4", "9, 4", "9,4"])
def test_faces_are_used_in_order_and_marked(game, faces):
    duel(game).play(f"gm> {ATTACK} dice:{faces}\n? says 9✎\n? hides unused\n? Bruiser hp=93")


def test_the_bot_rolls_when_they_run_out(game):
    duel(game).play(f"gm> {ATTACK} dice:9\n? success")
    assert 89 <= game["Bruiser"].hp <= 96


def test_spare_faces_are_noted(game):
    duel(game).play(f"gm> {ATTACK} dice:2 4 5\n? failure\n? says unused: 4 5")


@pytest.mark.parametrize(("faces", "reason"), [("21", "d20"), ("0", "d20"), ("9 9", "d8"), ("nine", "not a face")])
def test_a_face_the_die_lacks_is_refused(game, faces, reason):
    refused(duel(game), f"gm> {ATTACK} dice:{faces}", reason)


def test_faces_carry_across_questions_and_a_restart(game):
    add(duel(game), "Picket", **THUG, count=2)
    game.play("""
        gm> /charge actor:Brak target:Bruiser passing:Picket dice:12 1 12 2 9 2 4 7
        ? hides unused
        gm> [Attack]
        ? hides unused
        ! crash
        gm> [Attack]
        ? says unused: 7
        ? Brak hp=23
        ? Bruiser hp=93
    """)


def test_a_wrong_face_after_a_question_drops_the_rest(game):
    duel(game, {"bonuses": "athletics +30"}).play("""
        gm> /shove actor:Brak target:Bruiser how:prone dice:25 7
        gm> [Athletics]
        ? says no face 25
        ? success
    """)
    assert "7✎" not in game.case.last.text


def test_players_enter_dice_only_when_allowed(game):
    refused(duel(game), "ana> /attack target:Bruiser dice:9 4", "Only a GM")
    game.play("gm> /encounter settings player_dice:True\nana> /attack target:Bruiser dice:9 4\n? Bruiser hp=93")
