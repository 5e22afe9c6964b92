"""What a host meets first: the token, the invite link and the commands on Discord."""

import re
import signal
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot import cli, client
from bot.config import Config, SetupError
from bot.registering import register
from bot.run import PERMISSIONS
from bot.shards import claim_shards
from tests.process.helpers import BLOW, DUMMY, complaint, exit_status, query, wounds
from tests.wire.loopback import Failure
from tests.wire.messages import APP_ID, BOT_USER, GUILD_ID, TOKEN_PREFIX, channel_payload
from tests.wire.table import until


async def test_no_token(unstarted):
    assert "no DISCORD_TOKEN" in await complaint(unstarted, DISCORD_TOKEN="")


async def test_a_wrong_token(unstarted):
    line = await complaint(unstarted, DISCORD_TOKEN="stale.token")
    assert "refused DISCORD_TOKEN" in line
    assert "stale.token" not in line


async def test_a_token_in_curly_quotes(unstarted):
    assert "Copy it again" in await complaint(unstarted, DISCORD_TOKEN="“loopback”")


async def test_a_database_that_cannot_be_written(unstarted):
    (unstarted.folder / "file").touch()  # unlike a read-only folder, this stops root too
    line = await complaint(unstarted, DATABASE_PATH="file/fracas.db")
    assert "cannot use the database at" in line
    assert "file/fracas.db" in line


async def test_a_bad_setting(unstarted):
    assert "SHARD_COUNT" in await complaint(unstarted, SHARD_COUNT="many")


async def test_discord_being_down(unstarted):
    unstarted.discord.failures.append(Failure("GET users/@me", 503))
    assert "cannot connect to Discord: 503" in await complaint(unstarted)


async def test_a_server_that_the_bot_is_not_in(unstarted):
    assert re.search(
        "server 42. Invite the bot there first: https://", await complaint(unstarted, DISCORD_GUILD_ID="42")
    )


async def test_it_asks_for_little_and_says_so_when_its_token_is_reset(table):
    (login,) = table.discord.gateway.logins
    assert login["intents"] == discord.Intents(guilds=True).value
    invite = parse_qs(urlsplit(re.search(r"https://\S+", table.log)[0]).query)
    assert invite == {
        "client_id": [APP_ID],
        "scope": ["bot applications.commands"],
        "permissions": [str(PERMISSIONS.value)],
    }
    assert not PERMISSIONS & discord.Permissions.elevated()
    await table.discord.gateway.drop(4004)
    assert await exit_status(table.process) == 1
    assert table.log.splitlines()[-1].startswith("fracas: Discord refused DISCORD_TOKEN")


async def test_commands_are_registered_only_when_they_changed(table):
    await table.kill()
    await table.launch()
    assert table.discord.called("PUT") == [f"PUT applications/{APP_ID}/commands"]
    next(command for command in table.discord.commands if command["name"] == "map")["options"][0]["options"].pop()
    await table.kill()
    await table.launch()
    assert len(table.discord.called("PUT")) == 2


async def test_a_dot_env_names_the_token_and_one_server_for_the_commands(unstarted):
    (unstarted.folder / ".env").write_text(f"DISCORD_TOKEN=loopback\nDISCORD_GUILD_ID={GUILD_ID}\n")
    unstarted.settings["DISCORD_TOKEN"] = ""
    await unstarted.launch()
    assert [*unstarted.discord.registered] == [GUILD_ID]
    assert not (await unstarted.type("ana", "/roll expression:1d6")).private


async def test_no_token_reaches_the_log_even_at_debug(unstarted):
    table = unstarted
    table.discord.token, table.settings["LOG_LEVEL"] = "MTIz.Gabc-_.not_a_real_secret", "DEBUG"
    await table.launch()
    await table.type("gm", DUMMY)
    table.discord.failures.append(Failure("callback", 400))
    await table.type("gm", BLOW)
    await table.discord.gateway.drop()
    await until(lambda: "RESUMED" in table.log)
    table.process.send_signal(signal.SIGINT)
    assert await exit_status(table.process) == 0
    assert "INTERACTION_CREATE" in table.log
    assert "not_a_real_secret" not in table.log
    assert TOKEN_PREFIX[:20] not in table.log


async def test_a_dropped_gateway_is_resumed_and_what_was_typed_meanwhile_counts_once(table):
    await table.type("gm", DUMMY)
    for _ in range(3):
        await table.discord.gateway.drop()
        await table.type("gm", BLOW)
    assert await wounds(table) == 3
    assert len(table.discord.gateway.logins) == 1


@pytest.mark.parametrize(
    "stale", [{"contexts": [0, 1]}, {"integration_types": [1]}, {"default_member_permissions": "0"}], ids=str
)
def test_where_and_by_whom_a_command_can_be_used_is_compared_too(room, stale):
    discord = room.table.discord
    room.run(register(room.table.bot.tree, None))
    assert not discord.called("PUT")
    discord.commands[0].update(stale)
    room.run(register(room.table.bot.tree, None))
    assert discord.called("PUT")


async def test_a_second_process_refuses_to_start(table):
    assert await exit_status(await table.spawn()) == 1
    assert table.log.splitlines()[-1].startswith("fracas: another Fracas is already running")
    assert len(table.discord.gateway.logins) == 1


@pytest.mark.parametrize(("count", "ids"), [(None, None), (4, None), (4, [1, 2]), (2, [1])])
def test_shards_that_overlap_cannot_be_claimed(tmp_path, count, ids):
    def claim(count, ids):
        return claim_shards(Config(tmp_path / "fracas.db", shard_count=count, shard_ids=ids))

    with claim(4, [0, 1]):
        with pytest.raises(SetupError, match="already running"), claim(count, ids):
            pass
        with claim(4, [2, 3]):
            pass
    with claim(count, ids):
        pass


async def test_a_name_that_the_output_cannot_spell(unstarted, monkeypatch):
    monkeypatch.setitem(BOT_USER, "username", "乱闘")
    unstarted.settings["PYTHONIOENCODING"] = "cp1252"
    await unstarted.launch()
    assert "Fracas is starting as ??" in unstarted.log


def test_an_interrupted_backup_is_a_failure(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "back_up", interrupted)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr("sys.argv", ["fracas", "backup", str(tmp_path / "copy.db")])
    with pytest.raises(SystemExit, match="interrupted"):
        cli.main()


def test_a_deleted_channel_or_thread_loses_its_fight(room, monkeypatch):
    monkeypatch.setattr(client, "SWEEP_PAUSE", 0)
    table, games = room.table, [room.new_game() for _ in range(4)]
    thread, missed, forbidden, archived = (game.case.channel for game in games)
    for game in games:
        game.play(f"gm> {DUMMY}")
    room.run(table.type("gm", DUMMY, "77"))
    gateway = table.discord.gateway
    room.run(gateway.dispatch("CHANNEL_CREATE", channel_payload("77")))
    room.run(gateway.dispatch("CHANNEL_DELETE", channel_payload("77")))
    room.run(gateway.dispatch("THREAD_DELETE", {"id": thread, "guild_id": GUILD_ID, "parent_id": "1000", "type": 11}))
    table.discord.failures += [Failure(f"GET channels/{missed}", 404, 10003), Failure(f"GET channels/{forbidden}", 403)]
    room.run(table.bot.forget_deleted_channels())

    def kept():
        rows = query(table.database_path, "SELECT DISTINCT channel FROM changes")
        return {str(channel) for (channel,) in rows} & {"77", thread, missed, forbidden, archived}

    room.run(until(lambda: kept() == {forbidden, archived}))
