"""The real bot inside the test process, on the stand-in: no waiting for quiet, so a command takes milliseconds."""

import asyncio
import contextlib
import threading

import discord
import yarl

from bot.client import Fracas
from bot.service import Service
from bot.store.database import open_database
from tests.wire.script import Case
from tests.wire.table import Table


class InProcess(Table):
    log = ""

    async def launch(self):
        discord.http.Route.BASE = self.discord.api_url
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(self.discord.gateway.url)
        self._stack = contextlib.AsyncExitStack()
        self.database = await self._stack.enter_async_context(open_database(self.database_path))
        await self.database.run("PRAGMA synchronous = OFF")
        self.bot = Fracas(Service(self.database), tracker_delay=0, shard_count=1)
        self.bot.flood.admit = self.bot.flood.account  # one GM plays the whole suite
        await self._stack.enter_async_context(self.bot)
        self.discord.connected.clear()
        await self.bot.login("loopback")
        self._connection = asyncio.create_task(self.bot.connect())
        await self.discord.connected.wait()

    async def kill(self):
        await self._stack.aclose()
        self._connection.cancel()

    async def settle(self):
        while busy := {*self.bot.working, *self.bot.trackers.tasks.values()}:
            await asyncio.wait(busy)


class Room:
    """Runs a table on a thread of its own, so that tests are plain functions."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.table = InProcess()
        self._channels = iter(range(10_000, 10**9))

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    def new_game(self, folder=None):
        return Game(self, Case(self.table, str(next(self._channels)), folder))


class Game:
    """One channel. `play` takes the notation at the top of script.py."""

    def __init__(self, room, case):
        self.room, self.case = room, case

    def play(self, script):
        """Returns the last answer."""
        self.room.run(self.case.play([line.strip() for line in script.splitlines() if line.strip()]))
        return self.case.last

    def suggest(self, who, line):
        """What autocomplete offers for the last option."""
        exchange = self.room.run(self.room.table.type(who, line, self.case.channel, complete=True))
        return [choice["value"] for choice in exchange.choices]

    def button(self, label):
        return self.room.table.button(label, self.case.channel)

    def press(self, who, found):
        """Presses a button from `button`, even one that is gone by now."""
        self.case.last = self.room.run(self.room.table.press(who, *found))
        self.room.run(self.room.table.settle())
        return self.case.last

    def export(self):
        return self.room.run(self.room.table.export(self.case.channel))

    @property
    def fight(self):
        return self.room.run(self.room.table.bot.service.current(int(self.case.channel)))

    @property
    def public_text(self):
        return self.case.public_text

    def __getitem__(self, name):
        return next(creature for creature in self.fight if creature.name == name)
