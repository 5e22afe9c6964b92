"""Nothing grows without end, and nobody can hog the bot."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.errors import Refusal
from bot.store.journal import KEPT_CHANGES, SNAPSHOT_EVERY
from bot.ui import flood
from tests.process.helpers import BLOW, DUMMY, query


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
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
    table, channel, blows = game.room.table, game.case.channel, KEPT_CHANGES + 2 * SNAPSHOT_EVERY

    async def strike():
        await asyncio.gather(*(table.type("gm", BLOW, channel) for _ in range(SNAPSHOT_EVERY)))

    game.play(f"gm> {DUMMY}")
    for _ in range(blows // SNAPSHOT_EVERY):
        game.room.run(strike())
    ((kept,),) = query(table.database_path, "SELECT count(*) FROM changes WHERE channel = ?", int(channel))
    assert KEPT_CHANGES <= kept < KEPT_CHANGES + SNAPSHOT_EVERY
    game.play(f"! crash\n? Dummy hp={9000 - blows}\ngm*3> /undo\n? Dummy hp={9003 - blows}")


def test_a_flood_is_slowed_to_the_stated_rate_and_nobody_else_is(clock):
    guard = flood.FloodGuard()
    assert admitted(guard, 1, 10_000) == pytest.approx(flood.BURST, abs=1)
    assert admitted(guard, 2, 100) == 100
    clock.now += 2
    assert admitted(guard, 1, 10_000) == pytest.approx(2 * flood.PER_SECOND, abs=1)
    clock.now += 3600
    assert admitted(guard, 1, 10_000) == pytest.approx(flood.BURST, abs=1)


def test_a_flooder_is_told_and_the_command_is_not_run(game, clock, monkeypatch):
    game.play(f"gm> {DUMMY}")
    monkeypatch.setattr(flood, "BURST", 2.5)
    monkeypatch.setattr(game.room.table.bot, "flood", flood.FloodGuard())
    refusal = game.play(f"ana*3> {BLOW}\n? says Slow down\n? Dummy hp=8998")
    assert refusal.private
    clock.now += 1
    game.play(f"ana> {BLOW}\n? Dummy hp=8997")
