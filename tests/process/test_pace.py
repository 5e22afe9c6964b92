"""A rule that may take long in one stage runs away from the event loop, at its user's cost."""

import threading
from types import SimpleNamespace

import pytest

from bot.errors import Refusal
from bot.service import Caller, pace
from bot.ui import flood
from tests.wire.table import user

MAP = "gm> /map new width:20 height:20"


@pytest.mark.parametrize(
    ("script", "is_apart"),
    [
        ("gm> /encounter add name:Kobold count:100", False),
        (f"gm> /encounter add name:Kobold count:10\n{MAP}", False),
        (f"gm> /encounter add name:Kobold count:100\n{MAP}", True),
        ("gm> /encounter add name:Kobold\ngm> /map new width:52 height:52", True),
        ("gm> /encounter add name:Ghast count:100", True),
    ],
)
def test_only_a_heavy_fight_is_run_apart(game, script, is_apart):
    game.play(script)
    gm, service = Caller(int(user("gm")["id"]), int(game.case.channel), 0), game.room.table.bot.service
    thread = game.room.run(service.read(gm, "gm", lambda _: threading.current_thread().name))
    assert thread.startswith("heavy") == is_apart


def test_a_heavy_fight_is_played_refused_and_undone_like_any_other(game):
    game.play("""
        gm> /encounter add name:Ghast count:100 hp:30
        gm> /area targets:foes damage:7
        ? Ghast 100 hp=23
        gm> /attack actor:Ghast 1 target:Ghast 1
        ? refused
        gm> /undo
        ! crash
        ? Ghast 100 hp=30
    """)


async def test_work_apart_is_charged_even_if_it_is_refused(monkeypatch):
    times = iter([1.0, 31.0])
    monkeypatch.setattr(pace, "time", SimpleNamespace(thread_time=times.__next__))

    def refuse():
        raise Refusal("No.")

    guard = flood.FloodGuard()
    with pytest.raises(Refusal, match="No"):
        await guard.admit(1).spend(pace.apart(refuse))
    with pytest.raises(Refusal, match="Slow down"):
        guard.admit(1)
