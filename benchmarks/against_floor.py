"""Times the bot beside the floor (floor_bot.py), turn and turn about, over the same sockets.

Wait is from the gateway event to the finished answer, less one flush of this disk, which no program can avoid.
CPU is the whole process's, background work included. Commands come 30 ms apart, so caches are as cold as in play.
"""

import argparse
import asyncio
import itertools
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.measure import FLOOR, accepted, complaints, cpu_seconds, flush_seconds, kobolds, megabytes, play
from tests.wire.table import Table

GAP_S = 0.03
SIZES = (10, 50, 200)
# Targets, as multiples of the floor.
MOST_WAIT = {"attack": 1.9, "with effects": 2.0, "fireball": 2.3, "next turn": 1.7, "suggestions": 1.3}
MOST_WAIT |= {"charge": 2.0, "overrun": 2.0, "damage": 2.0, "map show": 25, "map move": 25}
CPU_ALLOWANCE = 0.2
MOST_MEMORY = 1.6
MAP_CREATURES = 20
DUEL = "actor:Kobold 1 target:Kobold 2 force:True"
WORK = {
    "attack": f"/attack {DUEL}",
    "with effects": "/attack actor:Wolf target:Kobold 2 force:True",
    "fireball": f"/cast actor:Sage spell:fireball force:True targets:{', '.join(f'Kobold {n}' for n in range(3, 11))}",
    "charge": f"/charge {DUEL} distance:30",
    "overrun": f"/overrun {DUEL}",
    "damage": "/damage target:Kobold 2 amount:1",
    "next turn": "/init next",
    "suggestions": "/charge target:kob",
}
A_BLESSED_WOLF = (
    "/encounter add name:Wolf initiative:0",
    "/encounter add name:Sage hp:30 class:wizard 5 int:18 spells:fireball initiative:0",
    "/encounter add name:Friar hp:30 class:cleric 5 wis:18 spells:bless initiative:0",
    "/cast actor:Friar spell:bless targets:Wolf",
)
MAP_WORK = {
    "map show": ["/map show"],
    "map move": [f"/move actor:Kobold 1 to:{square} force:True" for square in ("T20", "W22")],
}
READS = ("suggestions", "map show")  # which flush nothing


@dataclass
class Race:
    bot: Table
    floor: Table
    rounds: int
    flush: float
    misses: list[str] = field(default_factory=list)

    async def set_up(self, channel: str, creatures: int) -> None:
        lines = "/encounter start rules:5e", "/encounter settings prompts:none", *kobolds(creatures), "/init roll"
        await play(self.bot, "gm", channel, *lines)

    async def floors_turn(self) -> float:
        await asyncio.sleep(GAP_S)
        exchange = await self.floor.type("gm", "/floor actor:a target:b")
        await asyncio.sleep(GAP_S)
        return exchange.seconds

    async def compare(self, channel: str, size: int, name: str, lines: Sequence[str]) -> None:
        ours, floors, before = [], [], (cpu_seconds(self.bot), cpu_seconds(self.floor))
        for line in itertools.islice(itertools.cycle(lines), self.rounds):
            floors.append(await self.floors_turn())
            exchange = await self.bot.type("gm", line, channel, complete=name == "suggestions")
            ours.append(accepted(exchange, line).seconds)
        await asyncio.sleep(GAP_S)  # for what follows the last answer
        cpu = (cpu_seconds(self.bot) - before[0]) / (cpu_seconds(self.floor) - before[1])
        usual, least = statistics.median(ours), statistics.median(floors)
        wait = (usual - (0 if name in READS else self.flush)) / least
        print(f"{size:9}  {name:12} {usual * 1e3:8.2f} {least * 1e3:9.2f} {wait:11.2f} {cpu:10.2f}")
        if wait > MOST_WAIT[name] or cpu > MOST_WAIT[name] + CPU_ALLOWANCE:
            self.misses.append(f"{name}@{size} wait {wait:.2f}x cpu {cpu:.2f}x")

    async def commands(self) -> None:
        for creatures in SIZES:
            await self.set_up(channel := str(3000 + creatures), creatures)
            await play(self.bot, "gm", channel, *A_BLESSED_WOLF)
            for name, line in WORK.items():
                await self.compare(channel, creatures, name, [line])

    async def maps(self) -> None:
        await self.set_up("4000", MAP_CREATURES)
        walls, mud = "/map paint area:O1-O12 terrain:wall", "/map paint area:C20-H26 terrain:difficult"
        await play(self.bot, "gm", "4000", "/map new width:30 height:30", walls, mud)
        await play(self.bot, "gm", "4000", "/map place creature:foes at:B2-K10", "/map place creature:Kobold 1 at:W22")
        for name, lines in MAP_WORK.items():
            await self.compare("4000", MAP_CREATURES, name, lines)

    def memory(self, when: str) -> float:
        ratio = megabytes(self.bot) / megabytes(self.floor)
        print(f"memory {when}: {megabytes(self.bot):.0f} MB, {ratio:.2f} times the floor")
        return ratio

    async def burst(self, size: int) -> None:
        channels = [str(5000 + number) for number in range(max(1, size // 5))]
        for channel in channels:
            await self.set_up(channel, 10)
        burst = await asyncio.gather(*(self.bot.type("gm", WORK["attack"], channel) for channel in channels * 5))
        slowest = max(accepted(exchange, "an attack of the burst").seconds for exchange in burst)
        deferred = sum(exchange.deferred for exchange in burst)
        print(
            f"{len(burst)} commands at once in {len(channels)} channels: slowest {slowest:.2f} s, {deferred} deferred"
        )


async def main(rounds: int, burst: int) -> int:
    async with Table() as bot, Table(FLOOR) as floor:
        race = Race(bot, floor, rounds, await flush_seconds(bot.folder))
        paced = await flush_seconds(bot.folder, race.floors_turn)
        print(f"one flush: {race.flush * 1e3:.2f} ms; at the pace of the commands, {paced * 1e3:.2f} ms")
        print("creatures  command       wait ms  floor ms  wait/floor  cpu/floor")
        await race.commands()
        if (memory := race.memory("so far")) > MOST_MEMORY:
            race.misses.append(f"memory {memory:.2f}x")
        await race.maps()
        race.memory("after drawing maps")
        await race.burst(burst)
        misses = race.misses + complaints(bot)
    print("; ".join(misses) or "every target is met")
    return 1 if misses else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--burst", type=int, default=500)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
