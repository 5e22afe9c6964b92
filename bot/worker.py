"""Running one function in a process of its own, which shares no interpreter lock and gives its memory back."""

import asyncio
import contextlib
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from typing import TypeVar

from bot.errors import Refusal

MOST_SECONDS = 60
T = TypeVar("T")


async def in_worker(function: Callable[..., T], *arguments: object) -> T:
    """The function, its arguments, its result and its refusals must all pickle."""
    job = pickle.dumps((function, arguments))
    pipe = asyncio.subprocess.PIPE
    # In its own session, so that Ctrl-C reaches the bot alone.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, start_new_session=True
    )
    try:
        async with asyncio.timeout(MOST_SECONDS):
            output, _ = await process.communicate(job)
    except TimeoutError:
        raise Refusal(f"Reading that took over {MOST_SECONDS} seconds, so nothing changed. Split the file.") from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise RuntimeError(f"the worker ended with status {process.returncode}")
    outcome: T | Exception = pickle.loads(output)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _work() -> None:
    if sys.platform != "win32":
        os.nice(5)
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            outcome = function(*arguments)
    except Refusal as refusal:
        outcome = refusal
    except Exception:
        outcome = RuntimeError(traceback.format_exc())
    with contextlib.suppress(BrokenPipeError):  # the bot has gone
        pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
