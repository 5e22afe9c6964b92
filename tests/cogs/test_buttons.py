import pytest

from tests.wire.table import user

OVERRUN = """
    gm> /encounter start rules:3.5
    gm> /encounter add name:Brak player:ana hp:30 ac:5
    gm> /encounter add name:Sentry player:ben hp:12 attacks:spear +3 1d8 piercing
    gm> /overrun actor:Brak target:Sentry dice:15 4 20 1
"""


def test_a_button_counts_once(game):
    game.play(OVERRUN)
    attack = game.button("Attack")
    game.press("ben", attack)
    assert "already answered" in game.press("gm", attack).text
    assert game["Brak"].hp == 26


@pytest.mark.parametrize("between", ["gm> /undo", "gm> /encounter cancel", "gm> /encounter remove creature:Brak"])
def test_a_question_that_is_gone_takes_no_answer(game, between):
    game.play(OVERRUN)
    attack = game.button("Attack")
    game.play(f"{between}\n? no Attack")
    assert "already" in game.press("ben", attack).text


def test_a_button_of_an_earlier_fight(game):
    game.play(OVERRUN)
    attack = game.button("Attack")
    game.play(f"gm> /encounter end\n{OVERRUN}")
    assert "earlier fight" in game.press("ben", attack).text


def test_the_card_grows_in_place_for_the_same_chooser(game):
    first = game.play(OVERRUN).messages[0]
    assert game.play("ben> [Attack]").messages == [first]
    assert game.play("ben> [Block]\n? success").messages == [first]
    assert not first.buttons
    assert not first.body["content"]


def test_a_new_chooser_is_pinged_in_a_new_message(game):
    answer = game.play("""
        gm> /encounter add name:Brak player:ana hp:30 attacks:club +0 1d4
        gm> /encounter add name:Left player:ben hp:9 side:foes attacks:club +0 1d4
        gm> /encounter add name:Right player:cy hp:9 side:foes attacks:club +0 1d4
        gm> /encounter add name:Ogre
        ana> /charge target:Ogre passing:Right, Left
        ? asks ben: Attack, Hold
        ben> [Hold]
    """)
    old, new = answer.messages
    assert not old.buttons
    assert not old.body["embeds"]
    assert new.body["allowed_mentions"]["users"] == [int(user("cy")["id"])]


def test_show_posts_the_question_again_after_a_restart(game):
    game.play(f"""
        {OVERRUN}
        ! crash
        ana> /encounter show
        ? says Waiting for
        ? asks ben: Attack, Hold
        ben> [Attack]
        ? Brak hp=26
    """)


def test_undo_takes_only_the_answer_when_something_came_between(game):
    game.play(f"""
        {OVERRUN}
        gm> /damage target:Sentry amount:1
        ben> [Attack]
        gm> /undo
        ? asks ben: Attack, Hold
        ? Brak hp=30
        ? Sentry hp=11
    """)


def test_a_new_command_ends_what_can_be_redone(game):
    game.play(f"{OVERRUN}\ngm> /undo\ngm> /damage target:Brak amount:1\ngm> /redo\n? refused\n? says nothing to redo")


def test_a_stage_that_this_version_lacks_closes_with_a_notice(game, monkeypatch):
    game.play(OVERRUN)
    monkeypatch.setattr("bot.engine.questions.STAGES", {})
    game.play("ben> [Attack]\n? says does not know that question\n? no Attack")
    assert not game.fight.questions


def test_end_turn_is_for_whoever_is_up_and_counts_once(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 initiative:20
        gm> /encounter add name:Pip player:ben hp:30 initiative:10
        gm> /init roll
        ? asks ana: End turn
        ben> [End turn]
        ? refused
    """)
    end_turn = game.button("End turn")
    game.press("ana", end_turn)
    game.play("? asks ben: End turn")
    assert not end_turn[0].buttons
    assert "already over" in game.press("gm", end_turn).text
    game.play("? turn=Pip")


def test_details_are_the_gms(game):
    game.play("gm> /encounter add name:Ogre\ngm> /damage target:Ogre amount:7")
    details = next((m, b) for m in game.case.last.messages for b in m.buttons)
    assert "for the GM" in game.press("ana", details).text
    answer = game.press("gm", details)
    assert answer.private
    assert "52/59" in answer.text


def test_a_large_tracker_pages_privately(game):
    game.play("""
        gm> /encounter add name:Goblin count:45
        ana> /encounter show
        ? says Page 1 of 3
        ana> [Previous page]
        ? refused
        ? says Goblin 45
        ana> [Next page]
        ? says Page 1 of 3
    """)


def test_the_log_keeps_what_was_undone_and_pages_back(game):
    answer = game.play("""
        gm> /encounter add name:Brak player:ana hp:300
        gm> /check actor:Brak skill:athletics dice:17
        gm> /undo
        ana> /encounter log
        ? refused
        ? says d20 (17
        ? says Undone
    """)
    assert user("gm")["id"] in answer.text
    game.play("""
        gm*16> /damage target:Brak amount:1
        ana> /encounter log
        ? hides 17
        ana> [Earlier]
        ? says d20 (17
    """)
