"""Servers come and go, and are spread over shards."""

import asyncio
import sys
import time
from types import SimpleNamespace

import pytest

from bot import client
from bot.store.journal import SNAPSHOT_EVERY
from bot.store.servers import KEPT_DAYS, Servers
from tests.process.helpers import BLOW, DUMMY, query, shown, wounds
from tests.wire.messages import snowflake
from tests.wire.table import until

EVEN, ODD = str(2 << 22), str(3 << 22)  # of two shards, the first and the second


def tables_holding(path, guild):
    names = query(path, "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'guild'")
    return {name: bool(query(path, f"SELECT 1 FROM {name} WHERE guild = ?", int(guild))) for (name,) in names}


class Server:
    """A server of its own, with something in every table."""

    def __init__(self, game, monkeypatch):
        self.game, self.table, self.id, self._patch = game, game.room.table, snowflake(), monkeypatch
        self.table.discord.guild_of[game.case.channel] = self.id
        self.invite()
        game.play(f"gm> {DUMMY}\ngm*{SNAPSHOT_EVERY}> {BLOW}\ngm> /encounter save name:Later")
        game.play("ana> /character save name:Mira hp:9\ngm> /bestiary keep creatures:Dummy\nadmin> /server rules:3.5")

    def invite(self):
        self._tell(self.table.discord.gateway.invite, "IS NULL")

    def kick(self):
        self._tell(self.table.discord.gateway.kick, "NOT NULL")

    def _tell(self, event, left_at):
        self.game.room.run(event(self.id))
        sql = f"SELECT 1 FROM servers WHERE guild = {self.id} AND left_at {left_at}"
        self.game.room.run(until(lambda: query(self.table.database_path, sql)))

    def kept_after(self, days):
        with self._patch.context() as patch:
            patch.setattr(client, "time", SimpleNamespace(time=lambda: time.time() + days * 86400))
            self.game.room.run(self.table.bot.tidy_up())
        return set(tables_holding(self.table.database_path, self.id).values())


@pytest.fixture
def server(game, monkeypatch):
    return Server(game, monkeypatch)


def test_data_goes_thirty_days_after_the_bot_and_no_other_servers_does(server, room):
    other = room.new_game()
    other.play(f"gm> {DUMMY}")
    server.kick()
    assert server.kept_after(KEPT_DAYS - 0.1) == {True}
    assert server.kept_after(KEPT_DAYS + 0.1) == {False}
    assert not server.game.fight.order
    other.play("? Dummy hp=9000")


def test_data_stays_if_the_bot_returns(server):
    server.kick()
    server.invite()
    assert server.kept_after(KEPT_DAYS + 1) == {True}


def test_data_stays_through_an_outage(server):
    server.game.room.run(server.table.discord.gateway.dispatch("GUILD_DELETE", {"id": server.id, "unavailable": True}))
    server.game.room.run(until(lambda: server.table.bot.get_guild(int(server.id)).unavailable))
    assert server.kept_after(0) == server.kept_after(KEPT_DAYS + 1) == {True}


def test_leaving_while_the_bot_was_off_is_noticed(server):
    server.table.discord.gateway.guilds.remove(server.id)
    server.game.play("! crash")
    assert server.kept_after(0) == {True}
    assert server.kept_after(KEPT_DAYS + 1) == {False}


def test_a_bot_that_stopped_before_it_was_ready_does_not_tidy(game):
    stopped = game.room.table.bot
    game.play("! crash")
    game.room.run(stopped.on_ready())
    assert not stopped.tidy_up.is_running()


def test_a_command_counts_as_presence(server):
    server.kick()
    server.game.room.run(Servers(server.table.database).seen(int(server.id)))
    assert server.kept_after(KEPT_DAYS + 1) == {True}


@pytest.fixture
def sharded(unstarted):
    unstarted.discord.gateway.shard_count, unstarted.discord.gateway.guilds = 2, [EVEN, ODD]
    unstarted.discord.guild_of = {"10": EVEN, "11": ODD}
    return unstarted


async def play_on_both_shards(table):
    await until(lambda: len(table.discord.gateway.logins) == 2)
    assert sorted(login["shard"] for login in table.discord.gateway.logins) == [[0, 2], [1, 2]]
    await asyncio.gather(*(table.type("gm", DUMMY, channel) for channel in ("10", "11")))
    blows = await asyncio.gather(*(table.type("gm", BLOW, channel) for channel in ("10", "11") * 60))
    await until(lambda: shown(blows) == len(blows))
    return [await wounds(table, "10"), await wounds(table, "11")]


async def test_it_takes_as_many_shards_as_discord_advises(sharded):
    await sharded.spawn()
    assert await play_on_both_shards(sharded) == [60, 60]


def run_as_if_sqlite_were(*version):
    program = f"import sqlite3; sqlite3.sqlite_version_info = {version}; from bot.cli import main; main()"
    return sys.executable, "-c", program, "run"


async def test_a_share_of_the_shards_is_refused_on_a_sqlite_that_it_could_corrupt(sharded):
    process = await sharded.spawn(*run_as_if_sqlite_were(3, 40, 1), SHARD_COUNT="2", SHARD_IDS="0")
    assert await process.wait() == 1
    assert "3.51.3" in sharded.log


async def test_two_processes_share_one_new_database(sharded):
    first, _ = [
        await sharded.spawn(*run_as_if_sqlite_were(3, 51, 3), SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"
    ]
    assert await play_on_both_shards(sharded) == [60, 60]
    assert len(sharded.discord.called("PUT")) == 1
    # Neither takes the other's server for one that it has left.
    await until(lambda: len(query(sharded.database_path, "SELECT 1 FROM servers")) == 2)
    await sharded.settle()
    assert not query(sharded.database_path, "SELECT 1 FROM servers WHERE left_at NOT NULL")
    first.kill()
    await sharded.type("gm", BLOW, "11")
    assert await wounds(sharded, "11") == 61
