"""Nothing grows without end, and nobody can hog the bot."""

import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from bot import worker
from bot.dice import checked
from bot.errors import Refusal
from bot.store.history import UNDO_DEPTH
from bot.store.journal import SNAPSHOT_EVERY
from bot.ui import flood
from tests.process.helpers import BLOW, DUMMY, query


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, cpu=0.0, monotonic=lambda: clock.now, perf_counter=lambda: clock.cpu)
    monkeypatch.setattr(flood, "time", clock)
    return clock


def admitted(guard, user, tries):
    for count in range(tries):
        try:
            guard.admit(user)
        except Refusal:
            return count
    return tries


def test_history_is_bounded_and_the_fight_is_whole_without_the_rest(game):
    table, channel, blows = game.room.table, game.case.channel, UNDO_DEPTH + 2 * SNAPSHOT_EVERY

    async def strike():
        await asyncio.gather(*(table.type("gm", BLOW, channel) for _ in range(SNAPSHOT_EVERY)))

    game.play(f"gm> {DUMMY}")
    for _ in range(blows // SNAPSHOT_EVERY):
        game.room.run(strike())
    ((kept,),) = query(table.database_path, "SELECT count(*) FROM changes WHERE channel = ?", int(channel))
    assert UNDO_DEPTH <= kept < UNDO_DEPTH + SNAPSHOT_EVERY
    game.play(f"! crash\n? Dummy hp={9000 - blows}\ngm*3> /undo\n? Dummy hp={9003 - blows}")


def test_a_flood_is_slowed_to_the_stated_rate_and_nobody_else_is(clock):
    guard = flood.FloodGuard()
    assert admitted(guard, 1, 10_000) == pytest.approx(2000, abs=1)
    assert admitted(guard, 2, 100) == 100
    clock.now += 2
    assert admitted(guard, 1, 10_000) == pytest.approx(100, abs=1)
    clock.now += 3600
    assert admitted(guard, 1, 10_000) == pytest.approx(2000, abs=1)


def test_a_flooder_is_told_and_the_command_is_not_run(game, clock, monkeypatch):
    game.play(f"gm> {DUMMY}")
    monkeypatch.setattr(flood, "BURST_SECONDS", 2.5 * flood.LEAST_COST)
    monkeypatch.setattr(game.room.table.bot, "flood", flood.FloodGuard())
    refusal = game.play(f"ana*3> {BLOW}\n? says Slow down\n? Dummy hp=8998")
    assert refusal.private
    clock.now += 1
    game.play(f"ana> {BLOW}\n? Dummy hp=8997")


async def test_costly_commands_use_up_a_share_sooner(clock):
    async def costly():
        clock.cpu += 1
        await asyncio.sleep(0)
        clock.cpu += 1

    guard = flood.FloodGuard()
    for _ in range(9):
        guard.admit(1)
        await guard.account(1).spend(costly())
    assert admitted(guard, 1, 10_000) == pytest.approx(200, abs=1)


async def test_another_user_gets_in_between_one_users_costly_commands(clock):
    guard, order = flood.FloodGuard(), []

    async def command(user):
        clock.cpu += 0.04
        order.append(user)
        await asyncio.sleep(0)

    await asyncio.gather(*(guard.account(user).spend(command(user)) for user in (1, 1, 1, 2)))
    assert order == [1, 2, 1, 1]


async def test_metered_work_can_be_cancelled():
    account = flood.Account()
    task = asyncio.create_task(account.spend(asyncio.sleep(60)))
    await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert not account.under_way


async def test_a_worker_returns_results_and_refusals_and_leaves_when_idle(monkeypatch):
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.05)
    apart = worker.Worker()
    first = await apart.run(os.getpid)
    with pytest.raises(Refusal, match="not dice"):
        await apart.run(checked, "fireball")
    with pytest.raises(RuntimeError, match="ValueError"):
        await apart.run(int, "x")
    assert await apart.run(os.getpid) == first != os.getpid()
    await asyncio.sleep(0.1)
    assert await apart.run(os.getpid) != first
    await asyncio.sleep(0.1)


async def test_a_worker_that_hangs_or_dies_is_replaced(monkeypatch):
    apart = worker.Worker()
    with monkeypatch.context() as patch:
        patch.setattr(worker, "MOST_SECONDS", 0.1)
        with pytest.raises(Refusal, match="Split the file"):
            await apart.run(time.sleep, 60)
    with pytest.raises(RuntimeError, match="worker process failed"):
        await apart.run(os._exit, 1)
    assert await apart.run(checked, "D6") == "d6"
    apart.stop()
    await asyncio.sleep(0.1)
