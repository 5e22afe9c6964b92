"""How long the bot takes to start, beside the floor, and which imports that time goes on."""

import argparse
import asyncio
import re
import statistics
import subprocess
import sys
import time
from collections import Counter

from benchmarks.measure import FLOOR, accepted
from tests.wire.table import Table, bot_command, until

IMPORTS = "import bot.cli, bot.run, bot.client; list(bot.client.cog_classes())"
SHOWN_IMPORTS = 12


async def start(table: Table, line: str) -> tuple[float, float]:
    """Seconds until it is on the gateway, and for its first answer."""
    table.discord.connected.clear()
    started = time.perf_counter()
    await table.spawn()
    await until(table.discord.connected.is_set, every=0.002)
    connected = time.perf_counter() - started
    answer = accepted(await table.type("gm", line), line)
    await table.kill()
    return connected, answer.seconds


async def starts(rounds: int) -> None:
    times: dict[str, list[tuple[float, float]]] = {"floor": [], "first start": [], "restart": []}
    for _ in range(rounds):
        async with Table(FLOOR, launches=False) as floor, Table(launches=False) as bot:
            times["floor"].append(await start(floor, "/floor actor:a target:b"))
            for name in ("first start", "restart"):
                times[name].append(await start(bot, "/encounter add name:Goblin"))
    print(f"{'':14} connected ms  first answer ms")
    for name, pairs in times.items():
        connected, answered = (statistics.median(column) * 1e3 for column in zip(*pairs, strict=True))
        print(f"{name:14} {connected:12.0f} {answered:16.1f}")


def version_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([bot_command()[0], "--version"], check=True, capture_output=True)
    return time.perf_counter() - started


def import_times() -> Counter[str]:
    """Microseconds by package, each module counted without what it imports."""
    report = subprocess.run([sys.executable, "-X", "importtime", "-c", IMPORTS], check=True, capture_output=True)
    times: Counter[str] = Counter()
    for own, package in re.findall(r"import time: +(\d+) \| +\d+ \| +(\w+)", report.stderr.decode()):
        times["(standard library)" if package in sys.stdlib_module_names else package] += int(own)
    return times


def main(rounds: int) -> None:
    asyncio.run(starts(rounds))
    print(f"\nfracas --version: {statistics.median(version_seconds() for _ in range(rounds)) * 1e3:.0f} ms")
    times = min((import_times() for _ in range(rounds)), key=Counter.total)
    print(f"\nimports: {times.total() / 1e3:.0f} ms")
    for package, microseconds in times.most_common(SHOWN_IMPORTS):
        print(f"{microseconds / 1e3:8.1f} ms  {package}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    main(**vars(parser.parse_args()))
