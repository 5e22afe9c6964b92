"""Memory and commands a second over a long run: many channels, each with a GM of its own, taken in turn.

The stand-in shares the machine, so the rate for each second of the bot's own CPU is given too.
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Iterator

from benchmarks.measure import complaints, cpu_seconds, kobolds, megabytes, play
from tests.wire.table import Table

AT_ONCE = 32
REPORTS = 10
MOST_GROWTH = 1.1  # over the second half of the run, by when the caches are full
DUEL = "actor:Kobold 1 target:Kobold 2 force:True"
OPENING = [*kobolds(10), "/encounter settings prompts:none", "/init roll"]
ROUND = [
    f"/attack {DUEL}",
    "/init next",
    f"/charge {DUEL} distance:30",
    "/damage target:Kobold 3 amount:1d6",
    "/undo",
    f"/overrun {DUEL}",
    "/encounter show",
]


async def keep_playing(table: Table, numbers: Iterator[int], channels: int) -> None:
    for number in numbers:
        step, channel = divmod(number, channels)
        line = OPENING[step] if step < len(OPENING) else ROUND[(step - len(OPENING)) % len(ROUND)]
        await play(table, f"gm{channel}", str(10_000 + channel), line)


def forget_answers(table: Table) -> None:
    """The bot still edits its trackers, so those stay."""
    discord = table.discord
    trackers = {key: message for key, message in discord.messages.items() if " · 5e · " in message.text}
    faults = [*discord.faults]
    discord.forget()
    discord.messages |= trackers
    discord.faults += faults


async def main(commands: int, channels: int) -> int:
    memory, share = [], commands // REPORTS
    async with Table() as table:
        print(f"at rest: {megabytes(table):.1f} MB\ncommands  memory MB  database MB  a second  a CPU second")
        for first in range(0, share * REPORTS, share):
            numbers, started, cpu = iter(range(first, first + share)), time.perf_counter(), cpu_seconds(table)
            await asyncio.gather(
                *(keep_playing(table, numbers, channels) for _ in range(min(AT_ONCE, channels // 4 + 1)))
            )
            rate, cpu_rate = share / (time.perf_counter() - started), share / (cpu_seconds(table) - cpu)
            memory.append(megabytes(table))
            stored = table.database_path.stat().st_size / 2**20
            print(f"{first + share:8} {memory[-1]:10.1f} {stored:12.1f} {rate:9.0f} {cpu_rate:13.0f}", flush=True)
            forget_answers(table)
        growth = memory[-1] / memory[REPORTS // 2 - 1]
        misses = complaints(table)
        if growth > MOST_GROWTH:
            misses.append(f"memory grew {growth:.2f} times in the second half")
    print("; ".join(misses) or f"memory is flat: {growth:.2f} times over the second half")
    return 1 if misses else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=240_000, help="the first half must play every step")
    parser.add_argument("--channels", type=int, default=10_000)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
