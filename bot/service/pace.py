"""Long work, done in slices so that other tables' commands run in between."""

import asyncio
import time

SLICE_SECONDS = 0.01
BREATH_SECONDS = 0.002  # long enough for a command that has arrived to get going


class Pace:
    def __init__(self) -> None:
        self.deadline = time.monotonic() + SLICE_SECONDS

    async def breathe(self) -> None:
        """Waits a moment if this slice is used up."""
        if time.monotonic() > self.deadline:
            await asyncio.sleep(BREATH_SECONDS)
            self.deadline = time.monotonic() + SLICE_SECONDS
