"""`fracas run`, noting when each stage of a command ends. stages.py starts it, and reads the times after it stops."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot import service
from bot.cli import main
from bot.store.journal import Journal

marks: list[float] = []
run_rule, append = service._for_caller, Journal.append


def timed_rule(run: Callable[..., object], scene: Any) -> object:  # noqa: ANN401
    marks.append(time.perf_counter())
    result = run_rule(run, scene)
    marks.append(time.perf_counter())
    return result


async def timed_append(*values: Any) -> None:  # noqa: ANN401
    marks.append(time.perf_counter())
    await append(*values)
    marks.append(time.perf_counter())


if __name__ == "__main__":
    service._for_caller, Journal.append = timed_rule, timed_append  # type: ignore[assignment, method-assign]
    try:
        main()
    finally:
        Path("marks.json").write_text(json.dumps(marks))
