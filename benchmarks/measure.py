"""What the benchmarks share: gauges, and a check that what was timed really happened."""

import os
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from tests.wire.messages import Exchange
from tests.wire.table import Shortfall, Table

FLOOR = [sys.executable, str(Path(__file__).with_name("floor_bot.py"))]
MOST_HOLD_S = 0.05


def cpu_seconds(table: Table) -> float:
    tasks = Path(f"/proc/{table.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def megabytes(table: Table) -> float:
    return int(Path(f"/proc/{table.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


async def flush_seconds(folder: Path, between: Callable[[], Awaitable[object]] | None = None) -> float:
    times = []
    with (folder / "flush").open("wb", buffering=0) as file:
        for _ in range(21):
            if between:
                await between()
            file.seek(0)
            file.write(os.urandom(4096))
            started = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - started)
    return statistics.median(times)


def accepted(exchange: Exchange, action: str) -> Exchange:
    """A refusal is plain private text."""
    rich = any(message.body.get("embeds") or message.files or message.buttons for message in exchange.messages)
    if exchange.messages and exchange.private and not (rich or exchange.deferred):
        raise Shortfall(f"{action} was refused: {exchange.text}")
    return exchange


async def play(table: Table, who: str, channel: str, *lines: str) -> None:
    for line in lines:
        accepted(await table.type(who, line, channel), line)


def many(count: int, options: str) -> list[str]:
    return [f"/encounter add {options} count:{min(100, count - added)}" for added in range(0, count, 100)]


def kobolds(count: int) -> list[str]:
    return many(count, "name:Kobold hp:90000")


def complaints(table: Table) -> list[str]:
    errors = [f"the bot logged an error: {table.log[-600:]}"] if "Traceback" in table.log else []
    return [*sorted({*table.discord.faults}), *errors]
