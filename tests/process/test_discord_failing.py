"""Whatever Discord does with an answer, the change is made once, and /encounter show has it."""

import pytest

from bot.ui.funnel import SAVED
from tests.process.helpers import BLOW, DUMMY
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


@pytest.fixture(autouse=True)
def dummy(game):
    game.play(f"gm> {DUMMY}")


def assert_one_blow(game):
    game.play("? Dummy hp=8999\nana> /encounter show\n? says 8999")


@pytest.mark.parametrize("status", [429, 502])
def test_a_passing_failure_is_retried(game, status):
    blow = type_into(game, BLOW, Failure("callback", status))
    assert not blow.private
    assert_one_blow(game)


def test_a_refused_card_is_owned_up_to(game):
    blow = type_into(game, BLOW, Failure("callback", 400, 200000))
    assert blow.private
    assert blow.text == SAVED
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
    assert_one_blow(game)


def test_a_question_that_was_never_shown_is_posted_again(game):
    game.play("gm> /encounter add name:Ogre")
    type_into(game, "/shove actor:Ogre target:Dummy how:prone dice:20 1", Failure("callback", 404, 10062, times=100))
    game.play("? no Athletics\nana> /encounter show\n? asks ana: Athletics\nana> [Athletics]\n? Dummy +prone")
