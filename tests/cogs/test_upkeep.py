"""Cards stay true after they are sent."""

import pytest

from tests.wire.table import user

TURNS = """
    gm> /encounter add name:Brak player:ana hp:30 initiative:20 attacks:club +0 1d4
    gm> /encounter add name:Ogre initiative:10
    gm> /init roll
"""


def with_button(game, label):
    shown = (m for m in game.room.table.discord.messages.values() if m.channel_id == game.case.channel)
    return [m for m in shown if any(button["label"] == label for button in m.buttons)]


def test_an_undone_card_is_marked_until_it_is_redone(game):
    card = game.play(f"{TURNS}\ngm> /damage target:Brak amount:5").messages[0]
    undo = game.play("gm> /undo").messages[0]
    assert "Undone" in card.body["content"]
    game.play("gm> /redo")
    assert not card.body["content"]
    game.play("gm> /undo")
    assert "Undone" in card.body["content"]
    assert not undo.body["content"]


@pytest.mark.parametrize(
    "lines",
    [
        "gm*3> /init next",
        "ana> [End turn]\ngm> /undo",
        "ana> [Act]\nana> [Dodge]",
        "ana> [Act]\nana> [Dodge]\nana> /undo",
        "ana> /encounter show",
        "ana> /shove target:Ogre\ngm> /encounter cancel",
        "ana> /shove target:Ogre\ngm> [Athletics]",
        "gm> /encounter remove creature:Brak",
        "gm> /encounter end\ngm> /undo",
    ],
)
def test_the_turns_buttons_are_on_the_newest_answer_and_nowhere_else(game, lines):
    answer = game.play(f"{TURNS}\n{lines}")
    (holder,) = with_button(game, "End turn")
    assert holder in answer.messages
    tick = game.fight.clock.tick
    game.play("gm> [End turn]\n? accepted")
    assert game.fight.clock.tick > tick


def test_a_button_from_before_a_restart_goes_once_it_is_pressed(game):
    old = game.play(TURNS).messages[0]
    stale = game.button("End turn")
    game.play("! crash\ngm> /init next")
    assert "already over" in game.press("ana", stale).text
    assert "End turn" not in [button["label"] for button in old.buttons]


def test_a_question_posted_twice_is_closed_in_both_places(game):
    first = game.play(f"{TURNS}\nana> /shove target:Ogre").messages[0]
    game.play("gm> /encounter show\ngm> [Athletics]\n? no Athletics")
    assert "closed" in first.body["content"]


def test_an_offered_morale_check_goes_with_its_creature(game):
    game.play(f"{TURNS}\ngm> /damage target:Ogre amount:40")
    assert game.button("Morale check")
    game.play("gm> /damage target:Ogre amount:40\n? no Morale check")


def test_a_players_death_has_its_own_notice(game):
    assert len(game.play(f"{TURNS}\ngm> /damage target:Ogre amount:99").messages) == 1
    assert len(game.play("gm> /damage target:Brak amount:30").messages) == 1
    notice = game.play("gm> /damage target:Brak amount:30").messages[-1]
    assert "**Brak** has died" in notice.text
    assert notice.body["allowed_mentions"]["users"] == [int(user("ana")["id"])]
    game.play("gm> /undo")
    assert "Undone" in notice.text


@pytest.mark.parametrize(
    ("face", "outcome", "heading"), [(1, "success", "Ogre breaks"), (20, "failure", "Nobody breaks")]
)
def test_a_morale_card_says_who_broke(game, face, outcome, heading):
    embed = game.play(f"{TURNS}\ngm> /morale dice:{face}\n? {outcome}").messages[0].body["embeds"][0]
    assert heading in embed["fields"][-1]["name"]
    assert "✅" not in embed["fields"][-1]["name"]
