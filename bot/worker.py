"""Running functions in a short-lived process, which shares no interpreter lock and gives its memory back."""

import asyncio
import contextlib
import os
import pickle
import struct
import sys
import traceback
from collections.abc import Callable
from typing import TypeVar

from bot.errors import Refusal

MOST_SECONDS = 60
IDLE_SECONDS = 2  # it stays for a job that follows at once, since starting takes as long as most jobs
_LENGTH = struct.Struct("!Q")
T = TypeVar("T")


class Worker:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()  # to be held for each `run`
        self._process: asyncio.subprocess.Process | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """The function, its arguments, its result and its refusals must all pickle."""
        if self._idle:
            self._idle.cancel()
        try:
            async with asyncio.timeout(MOST_SECONDS):
                outcome: T | Exception = pickle.loads(await self._ask(pickle.dumps((function, arguments))))
        except BaseException as error:
            self.stop()
            if isinstance(error, TimeoutError):
                raise Refusal(f"That took over {MOST_SECONDS} seconds to read. Split the file.") from None
            if isinstance(error, OSError | EOFError):
                raise RuntimeError("the worker process failed") from error
            raise
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.stop)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _ask(self, job: bytes) -> bytes:
        if self._process is None:
            pipe = asyncio.subprocess.PIPE
            # In its own session, so that Ctrl-C reaches the bot alone.
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, start_new_session=True
            )
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert answers is not None
        jobs.write(job)
        await jobs.drain()
        return await answers.readexactly(*_LENGTH.unpack(await answers.readexactly(_LENGTH.size)))

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()


def _outcome(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return function(*arguments)
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(traceback.format_exc())


def _work() -> None:
    if sys.platform != "win32":
        os.nice(5)
    with contextlib.suppress(EOFError, BrokenPipeError):  # the bot has gone
        while True:
            answer = pickle.dumps(_outcome(*pickle.load(sys.stdin.buffer)))
            sys.stdout.buffer.write(_LENGTH.pack(len(answer)) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
