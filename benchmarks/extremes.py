"""Contrived but legal fights of 500 creatures, and the longest that each step holds the event loop.

Each fight has a newly started bot, so the steps that load content are timed too.
"""

import argparse
import asyncio
import sys
from collections.abc import Iterator

from benchmarks.measure import MOST_HOLD_S, complaints, kobolds, many
from benchmarks.steps import WATCHED_BOT, Seat, Timing
from tests.wire.table import Shortfall, Table

RESTART = "(restart)"
HERO = "/encounter add name:Hero player:ana hp:900000 initiative:99"
WIZARD = f"{HERO} class:wizard 20 int:20 spells:fireball, meteor swarm, hypnotic pattern, sleep, web, chain lightning"
PLAY_ALL = ["[next]", "[play: Play all]", "/undo", "/redo"]
AUTO_ROUND = ["/encounter settings monsters:auto", "/init next"]  # in 1e, either side may be up
KEEP_AND_LOAD = [
    *("/encounter show", "/encounter log", "/encounter export", "/encounter save name:Big", RESTART),
    *("/encounter show", "/encounter end", "/undo", "/encounter end", "/encounter load name:Big", "/undo"),
]
EFFECTS = [f"/effect targets:foes does:+{n} AC, +1d4 attacks and saves for 9 rounds name:Hymn {n}" for n in range(1, 9)]
TYPED_ABILITY = (
    "/encounter add name:Spitter hp:20 abilities:Acid Spit (Recharge 5-6). Each creature in a 15-foot line must make "
    "a DC 12 Dexterity saving throw, taking 3d6 acid damage on a failed save, or half as much on a successful one."
)


def start(rules: str, *additions: str) -> list[str]:
    return [f"/encounter start rules:{rules}", "/encounter settings prompts:none", *additions]


def begin(*, has_map: bool) -> list[str]:
    squares = ["/map new width:52 height:52", "/map place creature:Hero at:A1", "/map place creature:foes at:A3-AZ52"]
    return [*(squares if has_map else []), "/init roll"]


def blast(spell: str, *, has_map: bool) -> list[str]:
    return [f"/cast actor:Hero spell:{spell} force:True {'at:H8' if has_map else 'targets:foes'}", "/undo", "/redo"]


def fights(*, has_map: bool) -> Iterator[tuple[str, list[str]]]:
    go, fireball = begin(has_map=has_map), blast("fireball", has_map=has_map)
    attack, area = "/attack actor:Hero target:{} 1 force:True", "/area targets:foes damage:8d6 save:dex dc:15"
    panel = ["[act]", "[offer: Fireball]", "[panel]", "[offer: Meteor]", "[panel]", *(["[ways]"] if has_map else [])]
    spells = [step for name in ("meteor swarm", "hypnotic pattern") for step in blast(name, has_map=has_map)]
    yield "kobolds", [*start("5e", WIZARD, *kobolds(499)), *go, *panel, *fireball, *PLAY_ALL, *spells, *KEEP_AND_LOAD]
    yield "effects", [*start("5e", WIZARD, *kobolds(499)), *go, *EFFECTS, area, *PLAY_ALL, *KEEP_AND_LOAD]
    yield "deaths", [*start("5e", WIZARD, *many(499, "name:Magma Mephit")), *go, *fireball, area, "/undo"]
    for rules, monster in (
        ("5e", "Young Red Dragon" if has_map else "Ancient Red Dragon"),
        ("5e-2024", "Vampire"),
        ("5e", "Ghast"),
        ("5e", "Archmage"),
        ("3.5", "Troglodyte"),
        ("3.5", "Balor"),
        ("1e", "Ghoul"),
    ):
        steps = [*start(rules, f"{HERO} attacks:sword +6 1d8", *many(499, f"name:{monster} hp:900")), *go]
        steps += ["[act]", attack.format(monster), "/init next", "[act]"]
        steps += [*(AUTO_ROUND if rules == "1e" else ["[play: Play all]"]), "/undo", "/morale"]
        yield (
            f"{rules} {monster}",
            [*steps, area if rules.startswith("5e") else area.partition(" save")[0], *KEEP_AND_LOAD],
        )
    paladins = many(499, "name:Paladin hp:900 class:paladin 17 cha:20 attacks:sword +6 1d8")
    yield "auras", [*start("5e", WIZARD, *paladins), *go, *panel, *fireball, area, *PLAY_ALL, *KEEP_AND_LOAD]
    if not has_map:
        lookups = ["/lookup name:a…", "/lookup name:fireball", "/encounter add name:Gob…", "/encounter add name:Goblin"]
        yield "first uses", [*lookups, TYPED_ABILITY, "/roll expression:100d1000kh50", "/help", "/rules"]


async def play(steps: list[str]) -> list[tuple[Timing, str]]:
    timings = []
    async with Table(WATCHED_BOT) as table:
        seat = Seat(table, "1000")
        for step in steps:
            if step == RESTART:
                await table.kill()
                await table.launch()
            else:
                timings.append((await seat.timed(step), step))
        if faults := complaints(table):
            raise Shortfall("; ".join(faults))
    return timings


async def main(only: str, over: float) -> int:
    holds = []
    print(" hold ms   busy ms   wait ms")
    for has_map in (False, True):
        for name, steps in fights(has_map=has_map):
            if only in (title := f"{name}, {'on' if has_map else 'off'} a map"):
                print(title)
                for (wait, hold, busy), step in await play(steps):
                    holds.append(hold)
                    if hold * 1e3 > over:
                        print(*(f"{seconds * 1e3:8.0f} " for seconds in (hold, busy, wait)), step[:70])
    late = sum(hold > MOST_HOLD_S for hold in holds)
    print(f"{late} of {len(holds)} steps held the loop too long. The longest hold was {max(holds) * 1e3:.0f} ms")
    return 1 if late else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="play only the fights whose title holds this")
    parser.add_argument("--over", type=float, default=25, help="print the steps that hold the loop over so many ms")
    try:
        sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
    except Shortfall as shortfall:
        sys.exit(str(shortfall))
