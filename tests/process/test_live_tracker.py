"""The tracker message that follows a fight."""

import asyncio

import pytest

from bot.client import Fracas
from bot.ui.live import MOST_AT_ONCE
from tests.process.helpers import BLOW, DUMMY, query
from tests.wire.loopback import Failure
from tests.wire.messages import APP_ID, TIMESTAMP
from tests.wire.table import until, user

STOPPED = "the live tracker has stopped"


@pytest.fixture
def discord(room):
    return room.table.discord


def trackers(discord):
    return [message for message in discord.messages.values() if "free play" in message.text and not message.private]


def notices(discord):
    return [message for message in discord.history if STOPPED in message.text]


def test_it_is_edited_after_the_answer_and_only_when_it_would_differ(game, discord):
    game.play(f"gm> {DUMMY}")
    discord.calls.clear()
    game.play(f"gm> {BLOW}\ngm> /encounter settings prompts:none")
    assert [call.split("/")[0] for call in discord.calls] == [
        "POST interactions",
        "PATCH channels",
        "POST interactions",
    ]
    (tracker,) = trackers(discord)
    assert "8999" in tracker.text


async def test_many_changes_share_an_edit_and_it_outlives_a_crash(table):
    discord = table.discord
    await table.type("gm", DUMMY)
    await until(lambda: query(table.database_path, "SELECT 1 FROM trackers"))
    await table.kill()
    await table.launch()
    discord.calls.clear()
    await asyncio.gather(*(table.type("gm", BLOW) for _ in range(40)))
    await until(lambda: any("8960" in tracker.text for tracker in trackers(discord)))
    assert 1 <= len(discord.called("channels")) == len(discord.called("PATCH channels")) < 10


def test_many_channels_take_turns_within_discords_rate_limit(room, discord, monkeypatch):
    monkeypatch.setattr(room.table.bot.trackers, "most_at_once", 2)
    monkeypatch.setattr(room.table.bot.trackers, "_delay", 0.05)
    posted = {}

    async def play():
        await asyncio.gather(*(room.table.type("gm", DUMMY, room.new_game().case.channel) for _ in range(7)))
        await room.table.settle()

    async def note_the_time(channel, _cue):
        posted[channel] = asyncio.get_running_loop().time()

    monkeypatch.setattr(room.table.bot.trackers, "_refresh", note_the_time)
    room.run(play())
    times = sorted(posted.values())
    assert len(times) == 7
    assert all(third - first >= 0.045 for first, third in zip(times, times[2:], strict=False))


def test_processes_divide_that_limit_by_their_shards(room):
    bots = [Fracas(room.table.bot.service, shard_count=3, shard_ids=ids) for ids in ([0], [1, 2])]
    assert [bot.trackers.most_at_once for bot in bots] == [MOST_AT_ONCE // 3, MOST_AT_ONCE * 2 // 3]


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (404, 10008, "it was deleted"),
        (403, 50013, "lacks View Channel"),
        (400, 200000, "error 200000"),
    ],
)
def test_when_it_cannot_be_edited_play_goes_on_and_the_gm_is_told_once(game, discord, status, code, cause):
    game.play(f"gm> {DUMMY}")
    discord.failures.append(Failure("PATCH channels", status, code, times=100))
    game.play(f"gm*3> {BLOW}\n? accepted\n! crash\ngm> {BLOW}\n? Dummy hp=8996")
    (notice,) = notices(discord)
    assert notice.private
    assert cause in notice.text
    discord.failures.clear()
    game.play(f"gm> /encounter show\ngm> {BLOW}")
    assert "8995" in trackers(discord)[-1].text


def test_when_it_cannot_be_posted_at_all(game, discord):
    discord.failures.append(Failure("channels", 403, 50001, times=100))
    game.play(f"gm> {DUMMY}\ngm*2> {BLOW}\n? Dummy hp=8998")
    assert len(notices(discord)) == len(discord.called("channels")) == 1


def test_the_gm_is_pinged_when_a_players_command_finds_it_gone(game, discord):
    game.play(f"gm> {DUMMY}")
    del discord.messages[trackers(discord)[0].id]
    game.play(f"ana> {BLOW}")
    (notice,) = notices(discord)
    assert not notice.private
    assert [*map(str, notice.body["allowed_mentions"]["users"])] == [user("gm")["id"]]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 30046), (400, 30046), (400, 50083), (403, 160005)])
def test_after_a_passing_failure_it_catches_up_without_a_word(game, discord, status, code):
    game.play(f"gm> {DUMMY}")
    discord.failures.append(Failure("PATCH channels", status, code, times=100))
    game.play(f"gm> {BLOW}")
    discord.failures.clear()
    game.play("gm> /encounter settings prompts:none")
    assert "8999" in trackers(discord)[0].text
    assert not notices(discord)


def test_showing_it_again_takes_the_old_one_down(game, discord):
    shown = game.play(f"gm> {DUMMY}\nana> /encounter show")
    game.play(f"gm> {BLOW}")
    assert trackers(discord) == shown.messages
    assert "8999" in shown.text


def test_a_private_thread_gets_its_tracker_once_the_bot_is_let_in(game, discord):
    archiving = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIMESTAMP}
    discord.channel_extras[game.case.channel] = {
        "type": 12, "parent_id": "1000", "owner_id": "1", "message_count": 0, "member_count": 1,
        "thread_metadata": archiving,
    }  # fmt: skip
    discord.failures.append(Failure("channels", 403, 50001, times=100))
    game.play(f"gm> {DUMMY}\ngm> {BLOW}")
    (advice,) = [message for message in discord.history if "private thread" in message.text]
    assert f"Mention <@{APP_ID}>" in advice.text
    discord.failures.clear()
    game.play(f"gm> {BLOW}")
    assert "8998" in trackers(discord)[0].text


def test_it_follows_a_change_made_from_another_channel(game, room, discord):
    game.play("ana> /character save name:Tam hp:30\ngm> /encounter start\nana> /character join name:Tam")
    room.new_game().play("ana> /character edit name:Tam hp:12")
    assert "12/30" in trackers(discord)[0].text
