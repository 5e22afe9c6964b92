"""Times every command, kind of button and suggestion, on small and large fights, with and without a map.

Each use has a server and a GM of its own. "Cold" is its first use after a restart, with the fight still on disk;
"warm" is the median of later ones. "Hold" is the longest that any of them kept the event loop from other tables.
"""

import argparse
import asyncio
import itertools
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import MOST_HOLD_S, complaints
from benchmarks.steps import FORM, SUGGEST, WATCHED_BOT, Seat
from benchmarks.workload import CASES, UNTIMED, Case, fight
from bot.client import cog_classes
from bot.ui.views import HANDLERS
from tests.wire.limits import Json
from tests.wire.table import GROUP, SUBCOMMAND, Shortfall, Table, split_line

_channels = map(str, itertools.count(10_000))


class Result(NamedTuple):
    hold: float
    busy: float
    warm: float
    cold: float
    creatures: int
    has_map: bool
    name: str


def name_of(case: Case) -> str:
    if not case.action.startswith("/"):
        return "[form]" if case.action == FORM else f"[{case.action.strip('[]').partition(':')[0]}]"
    path, options = split_line(case.action)
    return f"/{' '.join(path)}" + (f" {[*options][-1]}:{SUGGEST}" if case.action.endswith(SUGGEST) else "")


def leaves(nodes: list[Json], path: str = "/") -> Iterator[tuple[str, list[Json]]]:
    """Each registered command, with its options."""
    for node in nodes:
        options = node.get("options") or []
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            yield from leaves(options, f"{path}{node['name']} ")
        else:
            yield path + node["name"], options


def all_cases(table: Table) -> list[Case]:
    """The listed cases, which must leave nothing out, and one for each option that has suggestions."""
    [*cog_classes()]  # importing them fills HANDLERS
    commands, listed = dict(leaves(table.discord.commands)), {name_of(case): case for case in CASES}
    if missing := sorted({*commands, *(f"[{kind}]" for kind in HANDLERS)} - {*listed, *UNTIMED}):
        raise Shortfall(f"benchmarks/workload.py has no case for {', '.join(missing)}")
    return CASES + [
        listed[name]._replace(action=f"{name} {_others(listed[name], option['name'])} {option['name']}:{SUGGEST}")
        for name, options in commands.items()
        for option in options
        if option.get("autocomplete") and name in listed
    ]


def _others(case: Case, focused: str) -> str:
    return " ".join(f"{key}:{value}" for key, value in split_line(case.action)[1].items() if key != focused)


async def export_fights(table: Table, creatures: int, *, has_map: bool) -> dict[str, Path]:
    """By ruleset."""
    exports = {rules: table.folder / f"{rules}.json" for rules in {case.rules for case in CASES}}
    for rules, path in exports.items():
        seat = Seat(table, next(_channels))
        await seat.play(fight(rules, creatures, has_map=has_map))
        (content,) = (await table.type(seat.user, "/encounter export", seat.channel)).messages[0].files.values()
        path.write_bytes(content)
    return exports


async def time_fight(creatures: int, rounds: int, only: str, *, has_map: bool) -> list[Result]:
    async def prepare(case: Case) -> Seat:
        seat = Seat(table, next(_channels))
        await seat.play([f"/encounter import file:{exports[case.rules]}", *case.before])
        await seat.ready_for(case.action)
        return seat

    async with Table(WATCHED_BOT) as table:
        cases = [case for case in all_cases(table) if (has_map or not case.needs_map) and only in name_of(case)]
        exports = await export_fights(table, creatures, has_map=has_map)
        seats = [await prepare(case) if case.outlives_restart else None for case in cases]
        await table.settle()
        await table.kill()
        await table.launch()
        colds = [await (seat or await prepare(c)).timed(c.action) for c, seat in zip(cases, seats, strict=True)]
        results = []
        for case, seat, cold in zip(cases, seats, colds, strict=True):
            again = seat if case.action.endswith(SUGGEST) else None
            if again:
                await again.play([case.action])  # its fight may have left the cache
            warms = [await (again or await prepare(case)).timed(case.action) for _ in range(rounds)]
            _, hold, busy = map(max, zip(cold, *warms, strict=True))
            warm = statistics.median(timing.wait for timing in warms)
            results.append(Result(hold, busy, warm, cold.wait, creatures, has_map, name_of(case)))
            table.discord.uploads.clear()
            table.discord.history.clear()
        if faults := complaints(table):
            raise Shortfall("; ".join(faults))
    return results


async def main(creatures: list[int], rounds: int, only: str, top: int | None) -> int:
    results = []
    for count, has_map in itertools.product(creatures, (False, True)):
        print(f"{count} creatures, {'a' if has_map else 'no'} map", file=sys.stderr)
        results += await time_fight(count, rounds, only, has_map=has_map)
    print(" hold ms   busy ms   warm ms   cold ms  creatures  map  what")
    for *times, count, has_map, name in sorted(results, reverse=True)[:top]:
        print(*(f"{seconds * 1e3:8.1f} " for seconds in times), f"{count:9}  {'yes' if has_map else 'no':3}  {name}")
    for kind in ("warm", "cold", "hold"):
        times = [getattr(result, kind) * 1e3 for result in results]
        print(f"{kind}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms, of {len(times)}")
    return 1 if any(result.hold > MOST_HOLD_S for result in results) else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--creatures", type=int, nargs="+", default=[10, 500], help="10 to 500")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="time only the cases whose name holds this")
    parser.add_argument("--top", type=int, help="print only the worst so many")
    try:
        sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
    except Shortfall as shortfall:
        sys.exit(str(shortfall))
