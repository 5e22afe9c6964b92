"""Being told to stop."""

import asyncio
import contextlib
import signal
from collections.abc import Callable


def on_stop(react: Callable[[], object]) -> None:
    """For Ctrl-C and SIGTERM. Windows has no such hook, and cancels the main task instead."""
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, react)
