"""Times every command, kind of button and autocomplete, on small and large fights, with and without a map.

Each use has a server and a GM of its own. "Cold" is its first use after a restart, with the fight still on disk;
"warm" is the median of later ones. Times are from the gateway event to the first message of the answer.
"""

import argparse
import asyncio
import itertools
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import accepted, complaints, play
from benchmarks.workload import CASES, Case, fight
from bot.client import cog_classes
from bot.ui.views import HANDLERS
from tests.wire.limits import Json
from tests.wire.messages import Message
from tests.wire.table import GROUP, SUBCOMMAND, Shortfall, Table, split_line, until

_channels = map(str, itertools.count(10_000))


class Timing(NamedTuple):
    warm: float
    cold: float
    name: str
    creatures: int
    has_map: bool


def name_of(case: Case) -> str:
    path, options = split_line(case.action)
    return "/" * case.action.startswith("/") + " ".join(path) + (f" {[*options][-1]}:…" if case.completes else "")


def leaves(nodes: list[Json], path: str = "/") -> Iterator[tuple[str, list[Json]]]:
    """Each registered command, with its options."""
    for node in nodes:
        options = node.get("options") or []
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            yield from leaves(options, f"{path}{node['name']} ")
        else:
            yield path + node["name"], options


def all_cases(table: Table) -> list[Case]:
    """The listed cases, which must leave nothing out, and one for each option that autocompletes."""
    [*cog_classes()]  # importing them fills HANDLERS
    commands, listed = dict(leaves(table.discord.commands)), {name_of(case): case for case in CASES}
    if missing := sorted({*commands, *(f"[{kind}]" for kind in HANDLERS)} - {*listed}):
        raise Shortfall(f"benchmarks/workload.py has no case for {', '.join(missing)}")
    return CASES + [
        listed[name]._replace(
            action=f"{name} {_others(listed[name], option['name'])} {option['name']}:", completes=True
        )
        for name, options in commands.items()
        for option in options
        if option.get("autocomplete")
    ]


def _others(case: Case, focused: str) -> str:
    return " ".join(f"{key}:{value}" for key, value in split_line(case.action)[1].items() if key != focused)


def find_button(table: Table, case: Case, channel: str) -> tuple[Message, Json] | None:
    messages = (message for message in reversed(table.discord.messages.values()) if message.channel_id == channel)
    kind = case.action.strip("[]")
    return next(((m, b) for m in messages for b in m.buttons if b["custom_id"].split(":")[0] == kind), None)


async def prepare(table: Table, case: Case, export: Path) -> str:
    channel = next(_channels)
    table.discord.guild_of[channel] = channel
    await play(table, f"gm{channel}", channel, f"/encounter import file:{export}")
    for line in case.before:
        says = next((each.says for each in CASES if each.action == line), "")
        accepted(await table.type(f"gm{channel}", line, channel), line, says)
    if case.action.startswith("["):
        await until(lambda: find_button(table, case, channel), what=f"the button {case.action}")
    return channel


async def use(table: Table, case: Case, channel: str) -> float:
    if case.action.startswith("[") and (found := find_button(table, case, channel)):
        exchange = await table.press(f"gm{channel}", *found)
    else:
        exchange = await table.type(f"gm{channel}", case.action, channel, complete=case.completes)
    return accepted(exchange, case.action, case.says).seconds


async def time_fight(creatures: int, rounds: int, *, has_map: bool) -> list[Timing]:
    async with Table() as table:
        cases = [case for case in all_cases(table) if has_map or not case.needs_map]
        await play(table, "gm", "1000", *fight(creatures, has_map=has_map))
        (content,) = (await table.type("gm", "/encounter export")).messages[0].files.values()
        (export := table.folder / "fight.json").write_bytes(content)
        channels = [await prepare(table, case, export) for case in cases]
        await table.settle()
        await table.kill()
        await table.launch()
        colds = [await use(table, case, channel) for case, channel in zip(cases, channels, strict=True)]
        timings = []
        for case, cold in zip(cases, colds, strict=True):
            warms, channel = [], ""
            for _ in range(rounds):
                if not (channel and case.completes):
                    channel = await prepare(table, case, export)
                    await table.settle()
                warms.append(await use(table, case, channel))
            timings.append(Timing(statistics.median(warms), cold, name_of(case), creatures, has_map))
            table.discord.uploads.clear()
            table.discord.history.clear()
        if faults := complaints(table):
            raise Shortfall("; ".join(faults))
    return timings


async def main(creatures: list[int], rounds: int, top: int | None) -> None:
    timings = []
    for count, has_map in itertools.product(creatures, (False, True)):
        print(f"{count} creatures, {'a' if has_map else 'no'} map", file=sys.stderr)
        timings += await time_fight(count, rounds, has_map=has_map)
    print(" warm ms   cold ms  creatures  map  what")
    for warm, cold, name, count, has_map in sorted(timings, reverse=True)[:top]:
        print(f"{warm * 1e3:8.2f} {cold * 1e3:9.2f} {count:10}  {'yes' if has_map else 'no':3}  {name}")
    for kind in ("warm", "cold"):
        times = [getattr(timing, kind) * 1e3 for timing in timings]
        print(f"{kind}: median {statistics.median(times):.2f} ms, worst {max(times):.0f} ms, of {len(times)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--creatures", type=int, nargs="+", default=[10, 500], help="10 to 500")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--top", type=int, help="print only the worst so many")
    try:
        asyncio.run(main(**vars(parser.parse_args())))
    except Shortfall as shortfall:
        sys.exit(str(shortfall))
