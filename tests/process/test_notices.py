"""A message for one user alone, caused by anyone's command."""

import pytest

from bot.ui import notices, views
from bot.ui.message import Message
from bot.ui.respond import send
from tests.wire.loopback import Failure
from tests.wire.table import user

ROLL = "/roll expression:1"


@pytest.fixture
def whisper_to_gm(game, monkeypatch):
    """Has someone press a button that tells the table one thing and the GM another."""

    async def handler(interaction, secret):
        await send(interaction, Message(f"Secret {secret}", only_for=int(user("gm")["id"])), Message("Public"))

    monkeypatch.setitem(views.HANDLERS, "tell", handler)
    card = game.play(f"ben> {ROLL}").original
    yield lambda who, secret="": game.press(who, (card, {"custom_id": f"tell:{secret}"}))
    assert "Secret" not in game.public_text


def secrets(exchange):
    return [message.text for message in exchange.messages if "Secret" in message.text and message.private]


def test_the_caller_gets_their_own_at_once(whisper_to_gm):
    press = whisper_to_gm("gm", 1)
    assert [(message.text, message.private) for message in press.messages] == [("Public", False), ("Secret 1", True)]


def test_a_recent_command_carries_it(game, whisper_to_gm):
    earlier = game.play(f"gm> {ROLL}")
    assert not secrets(whisper_to_gm("ana", 1))
    assert secrets(earlier) == ["Secret 1"]
    assert not secrets(game.play(f"gm> {ROLL}"))


def test_the_latest_few_wait_for_that_users_next_answer_in_that_channel(game, room, whisper_to_gm):
    elsewhere = room.new_game().play(f"gm> {ROLL}")
    for number in range(8):
        whisper_to_gm("ana", number)
    assert not secrets(elsewhere)
    assert not secrets(game.play(f"ana> {ROLL}"))
    assert secrets(game.play(f"gm> {ROLL}")) == [f"Secret {number}" for number in range(3, 8)]


def test_an_old_token_is_not_tried(game, whisper_to_gm, monkeypatch):
    monkeypatch.setattr(notices, "TOKEN_SECONDS", 0)
    earlier = game.play(f"gm> {ROLL}")
    whisper_to_gm("ana", 1)
    assert not secrets(earlier)


def test_one_that_discord_refused_waits_too(game, whisper_to_gm):
    game.play(f"gm> {ROLL}")
    game.room.table.discord.failures.append(Failure("POST webhooks", 401, 50027))
    assert whisper_to_gm("ana", 1).text == "Public"
    assert secrets(game.play(f"gm> {ROLL}")) == ["Secret 1"]
