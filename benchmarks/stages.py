"""Where a command's wait goes, with 10 creatures. A profiler would warm the caches, so this uses a few timers."""

import argparse
import asyncio
import itertools
import json
import statistics
import sys
from pathlib import Path

from benchmarks.against_floor import GAP_S, WORK
from benchmarks.measure import FLOOR, accepted, flush_seconds, kobolds, play
from tests.wire.table import Table

TIMED_BOT = [sys.executable, str(Path(__file__).with_name("timed_bot.py")), "run"]
STAGES = ("receive", "rule", "card", "commit", "send")
COMMANDS = ("attack", "charge", "overrun", "damage", "next turn")


async def main(rounds: int) -> None:
    async with Table(TIMED_BOT) as bot, Table(FLOOR) as floor:
        await play(bot, "gm", "1000", *kobolds(10), "/encounter settings prompts:none", "/init roll")
        sent, floors = [], []
        for name in COMMANDS * rounds:
            await asyncio.sleep(GAP_S)
            sent.append((name, accepted(await bot.type("gm", WORK[name]), name)))
            await asyncio.sleep(GAP_S)
            floors.append((await floor.type("gm", "/floor actor:a target:b")).seconds)
        bot.process.terminate()
        await bot.process.wait()
        marks = json.loads((bot.folder / "marks.json").read_text())
        flushes = flush_seconds(bot.folder), flush_seconds(bot.folder, pause=2 * GAP_S)
    times: dict[str, list[list[float]]] = {name: [] for name in COMMANDS}
    for name, exchange in sent:
        start, end = exchange.sent_at, exchange.sent_at + exchange.seconds
        ends = [start, *(mark for mark in marks if start < mark < end), end]
        times[name].append([later - earlier for earlier, later in itertools.pairwise(ends)])
    print(f"{'median µs':10}", *(f"{stage:>8}" for stage in STAGES))
    for name, rows in times.items():
        print(f"{name:10}", *(f"{statistics.median(column) * 1e6:8.0f}" for column in zip(*rows, strict=True)))
    print(f"the floor in all: {statistics.median(floors) * 1e6:.0f}")
    print(f"one flush: {flushes[0] * 1e6:.0f} back to back, {flushes[1] * 1e6:.0f} after a pause as in play")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    asyncio.run(main(**vars(parser.parse_args())))
