"""`fracas run`, noting in holds.txt each time that its event loop is held. measure.py reads the notes."""

import asyncio
import time
from pathlib import Path

from bot import run
from bot.cli import main
from bot.config import Config

TICK_S = 0.002
WORTH_NOTING_S = 0.001
serve = run.run


def tick(last: float, last_cpu: float) -> None:
    """A tick that comes late was held up. The loop's own processor time leaves out other programs, and threads."""
    now, cpu = time.perf_counter(), time.thread_time()
    if (held := now - last - TICK_S) > WORTH_NOTING_S:
        with Path("holds.txt").open("a") as notes:
            print(now, held, cpu - last_cpu, file=notes)
    asyncio.get_running_loop().call_later(TICK_S, tick, time.perf_counter(), time.thread_time())


async def watched(config: Config) -> None:
    tick(time.perf_counter(), time.thread_time())
    await serve(config)


if __name__ == "__main__":
    run.run = watched
    main()
