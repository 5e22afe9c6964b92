"""`fracas practice`: the sample fight in a local browser page, until it is told to stop."""

import asyncio
import contextlib
import os
import sys
import threading
import webbrowser

from bot.practice.guide import Guide
from bot.practice.page import with_script
from bot.practice.sample import BRAK, GM, NEWCOMER, sample_table
from bot.signals import on_stop


async def practice(*, opens_browser: bool) -> None:
    serving = asyncio.create_task(_serve(opens_browser=opens_browser))
    on_stop(serving.cancel)
    with contextlib.suppress(asyncio.CancelledError):
        await serving


async def _serve(*, opens_browser: bool) -> None:
    async with sample_table(is_solo=True) as table:
        await Guide(table).welcome()
        viewers = [table.seats[name] for name in (BRAK, GM, NEWCOMER)]
        async with (
            table.env.preview(table.channel, viewers=viewers, layout="channel") as page,
            with_script(page.url) as address,
        ):
            print(f"The practice table is open at {address}")
            print("Ctrl-C closes it. To play on Discord, put a bot's DISCORD_TOKEN in .env.", flush=True)
            if opens_browser and _has_desktop():
                # Opening some browsers does not return until they close.
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            await page.wait_closed()


def _has_desktop() -> bool:
    """Without one, webbrowser would fill the terminal with a text browser, which cannot show the page."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
