"""Whatever Discord does with an answer, a change is shown once or does not stand."""

import asyncio
import signal

import aiohttp
import discord
import pytest

from bot.ui.funnel import NOT_DONE, NOT_DONE_EARLIER, SAVED_EARLIER
from tests.process.helpers import BLOW, DUMMY, wounds
from tests.wire.loopback import Failure
from tests.wire.table import until


def type_into(game, line, failure):
    """Waits for no answer, since there may be none."""
    table = game.room.table

    async def send():
        table.discord.failures.append(failure)
        times = failure.times
        exchange = await table.type("gm", line, game.case.channel, waits=False)
        await until(lambda: failure.times < times)
        await table.settle()
        table.discord.failures.clear()
        return exchange

    return game.room.run(send())


@pytest.fixture
def game(game):
    game.play(f"gm> {DUMMY}")
    return game


def assert_one_blow(game):
    game.play("? Dummy hp=8999\nana> /encounter show\n? says 8999")


@pytest.mark.parametrize("status", [429, 502])
def test_a_passing_failure_is_retried(game, status):
    blow = type_into(game, BLOW, Failure("callback", status))
    assert not blow.private
    assert_one_blow(game)


def test_a_refused_card_is_taken_back_and_owned_up_to(game):
    blow = type_into(game, BLOW, Failure("callback", 400, 200000))
    assert blow.private
    assert blow.text == NOT_DONE
    game.play(f"? Dummy hp=9000\ngm> {BLOW}")
    assert_one_blow(game)


def test_an_answer_that_arrived_though_discord_denied_it(game):
    blow = type_into(game, BLOW, Failure("callback", 429, takes_effect=True))
    faults = game.room.table.discord.faults
    assert set(faults) == {"an interaction was acknowledged twice"}  # the retry, which cannot know
    faults.clear()
    assert [message.private for message in blow.messages] == [False]
    assert_one_blow(game)


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10062), (429, 0), (400, 50083), (403, 50013)],
    ids=["expired", "rate limited", "archived", "forbidden"],
)
def test_no_answer_gets_through(game, status, code):
    blow = type_into(game, BLOW, Failure("callback", status, code, times=100))
    assert not blow.messages
    assert NOT_DONE_EARLIER in game.play(f"gm> {BLOW}").text
    assert_one_blow(game)


def test_a_question_that_was_never_shown_is_not_asked(game):
    game.play("gm> /encounter add name:Ogre")
    type_into(game, "/shove actor:Ogre target:Dummy how:prone dice:20 1", Failure("callback", 404, 10062, times=100))
    assert not game.fight.questions


@pytest.fixture
def overtaken(game, monkeypatch):
    """As when another change has followed, and been shown."""

    async def too_late(*_):
        return False

    monkeypatch.setattr(game.room.table.bot.service, "take_back", too_late)


@pytest.mark.usefixtures("overtaken")
def test_a_change_that_cannot_be_taken_back_is_posted_to_the_channel(game):
    type_into(game, "/damage target:Dummy amount:37", Failure("callback", 404, 10062, times=100))
    assert "37" in game.public_text


@pytest.mark.usefixtures("overtaken")
def test_a_private_card_waits_for_its_reader_instead(game):
    type_into(game, "/encounter add name:Lurker hp:7 hidden:True", Failure("callback", 404, 10062, times=100))
    assert "Lurker" in game.play("gm> /roll expression:1").text
    game.play("? never Lurker")


@pytest.mark.usefixtures("overtaken")
def test_when_even_the_channel_refuses_the_user_is_told_next_time(game):
    type_into(game, BLOW, Failure("POST", 403, 50013, times=100))
    assert SAVED_EARLIER in game.play("gm> /roll expression:1").text


async def test_commands_that_expired_on_their_way_are_not_run(table):
    await table.type("gm", DUMMY)
    table.process.send_signal(signal.SIGSTOP)
    for _ in range(3):
        await table.type("gm", BLOW, waits=False)
    await asyncio.sleep(3.2)
    table.process.send_signal(signal.SIGCONT)
    await until(lambda: len(table.discord.faults) == 3)
    await table.settle()
    table.discord.faults.clear()
    assert await wounds(table) == 0


def test_a_dropped_connection_while_a_spent_button_is_removed_is_no_failure(game, monkeypatch):
    async def dropped(*_, **__):
        raise aiohttp.ServerDisconnectedError

    game.play("gm> /encounter add name:Ogre\ngm> /init roll")
    monkeypatch.setattr(discord.Message, "edit", dropped)
    press = game.press("gm", game.button("End turn"))
    assert [message.private for message in press.messages] == [False]
