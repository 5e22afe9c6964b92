"""An answer that would miss Discord's deadline is deferred, and is still seen by the right people."""

from datetime import UTC, datetime, timedelta

import pytest
from discord.utils import time_snowflake

from bot.ui import sending
from bot.ui.lag import Lag
from tests.process.helpers import BLOW, DUMMY, locked
from tests.wire.table import until


@pytest.fixture
def late(game, monkeypatch):
    """Sends commands or presses, and holds the database until each is deferred."""
    game.play(f"gm> {DUMMY}")
    table, channel = game.room.table, game.case.channel

    async def send(actions):
        with locked(table.database_path), monkeypatch.context() as patch:
            patch.setattr(sending, "LATE_SECONDS", 0.05)
            exchanges = [
                await table.type("gm", action, channel, waits=False)
                if action.startswith("/")
                else await table.press("gm", *game.button(action), waits=False)
                for action in actions
            ]
            await until(lambda: all(exchange.deferred for exchange in exchanges))
        await table.settle()
        return exchanges

    return lambda *actions: game.room.run(send(actions))


def test_a_prompt_answer_takes_one_request(game):
    answer = game.play(f"gm> {DUMMY}\ngm> {BLOW}")
    assert game.room.table.discord.called(answer.id) == [f"POST interactions/{answer.id}/{answer.id}/callback"]


def test_a_public_answer_stays_public(game, late):
    (blow,) = late(BLOW)
    assert [message.private for message in blow.messages] == [False]
    assert "Dummy" in blow.text
    game.play("? Dummy hp=8999")


def test_a_private_answer_stays_private(game, late):
    (added,) = late("/encounter add name:Lurker hp:777 hidden:True")
    assert added.private
    assert "Lurker" in added.text
    game.play("? never Lurker")


def test_answers_not_yet_known_are_deferred_in_private_and_then_reach_their_audience(game, late):
    _, blow, refusal = late(BLOW, BLOW, "/damage target:Nobody amount:1")
    assert blow.original.private
    assert [("Dummy" in message.text, message.private) for message in blow.messages] == [(False, True), (True, False)]
    assert refusal.private
    game.play("? Dummy hp=8998\n? never Nobody")


def test_a_late_press_still_finishes_its_card_in_place(game, late):
    game.play("gm> /encounter add name:Ogre\ngm> /shove actor:Ogre target:Dummy")
    card, _ = game.button("Athletics")
    (press,) = late("Athletics")
    assert card in press.messages
    assert not game.button("Athletics")
    assert not game.fight.questions


def test_a_late_answer_that_must_notify_is_a_new_message(game, late):
    game.play("gm> /encounter add name:Ogre")
    (shove,) = late("/shove actor:Ogre target:Dummy")
    (question,) = [message for message in shove.messages if "your choice" in message.text]
    assert question is not shove.original
    assert not question.private


def test_a_wrong_clock_is_not_taken_for_lag():
    for error in (0, 40, -40):
        lag, now = Lag(), datetime.now(UTC) - timedelta(seconds=error)
        assert lag.of(time_snowflake(now)) == pytest.approx(0, abs=0.5)
        assert lag.of(time_snowflake(now - timedelta(seconds=4))) == pytest.approx(4 if error >= 0 else 0, abs=0.5)
