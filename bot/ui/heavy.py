"""Reading a file without holding up other tables."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from bot.ui.app import Interaction

SMALL = 16 * 1024  # read in less time than a process takes to start
T = TypeVar("T")


async def read_apart(interaction: Interaction, read: Callable[..., T], *arguments: object) -> T:
    """Large inputs go to a worker process, one at a time. Users take turns, and each pays for the time."""
    app = interaction.client
    if sum(len(each) for each in arguments if isinstance(each, str | bytes)) <= SMALL:
        return await asyncio.to_thread(read, *arguments)
    account = app.flood.account(interaction.user.id)
    async with account.reading, app.worker.turn:
        app.flood.admit(interaction.user.id)  # the files before this one may have used up the user's share
        began = time.monotonic()
        try:
            return await app.worker.run(read, *arguments)
        finally:
            account.charge(time.monotonic() - began)
