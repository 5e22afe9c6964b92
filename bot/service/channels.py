"""Each channel's fight in memory, one command at a time, and committing a change together with its characters."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct

from bot.engine.characters import Characters, tied
from bot.engine.features import index_watchers
from bot.engine.scene import Scene
from bot.model.encounter import Encounter
from bot.model.patch import difference, patched, read_patch
from bot.rules import RULESETS
from bot.service.pace import apart, restartable
from bot.store.characters import rewriting
from bot.store.database import Conflict, Database, Statement, StorageError
from bot.store.history import Kind
from bot.store.journal import SNAPSHOT_EVERY, Body, Entry, Journal, measuring
from bot.store.room import Room
from bot.store.servers import Servers

CACHED_CREATURES = 10_000
FIGHT_WEIGHT = 5  # what an encounter costs in the cache beyond its creatures
ATTEMPTS = 5
LARGE_CHANGE_BYTES = 64 * 1024  # history is trimmed and measured straight after one

log = logging.getLogger(__name__)
T = TypeVar("T")


class Caller(NamedTuple):
    user: int
    channel: int
    guild: int


class Live(Struct):
    fight: Encounter
    revision: int
    lock: asyncio.Lock  # held here, so that it is not made anew for each command


class Rewrite(Struct, frozen=True):
    """Saved characters as they were read, and as they are to be."""

    old: Characters
    new: Characters

    @property
    def changed(self) -> list[int]:
        return [key for key, character in self.new.items() if character != self.old[key]]

    @property
    def statements(self) -> list[Statement]:
        return [rewriting(self.new[key], self.old[key].version + 1) for key in self.changed]


class Receipt(NamedTuple):
    """All that it takes to withdraw a change. One made between fights has no entry."""

    characters: Rewrite
    entry: Entry | None = None
    before: Encounter = Encounter()


class Channels:
    def __init__(self, database: Database, journal: Journal, servers: Servers) -> None:
        self._database, self._journal, self._servers, self._room = database, journal, servers, Room(database)
        self._cache: LRUCache[int, Live] = LRUCache(CACHED_CREATURES, lambda live: len(live.fight.order) + FIGHT_WEIGHT)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.receipts: WeakKeyDictionary[Scene, Receipt] = WeakKeyDictionary()

    async def current(self, channel: int) -> Encounter:
        if (live := self._cache.get(channel)) is None:
            async with self._lock(channel):
                live = await self._load(channel)
        return live.fight

    async def in_turn(self, caller: Caller, attempt: Callable[[Encounter, Scene], Awaitable[T]]) -> T:
        """One command at a time in a channel; again from fresh state if another writer got in first."""

        def begin(live: Live) -> Awaitable[T]:
            fight = live.fight
            return attempt(fight, Scene(fight, RULESETS[fight.setup.rules], live.revision + 1, caller.user))

        async with self._lock(caller.channel):
            for _ in range(ATTEMPTS):
                live = await self._load(caller.channel)
                try:
                    return await restartable(partial(begin, live))
                except Conflict:
                    continue
        raise StorageError("another process keeps writing to this channel")

    async def commit(
        self, caller: Caller, before: Encounter, scene: Scene, kind: Kind, label: str, characters: Rewrite
    ) -> None:
        fight, channel, now = scene.fight, caller.channel, int(time.time())
        entry = Entry(
            channel, scene.revision, caller.guild, fight.setup.id, kind, scene.origin, caller.user, now, label
        )
        joined_as, also = {}, []
        if characters.old:
            arrivals = characters.old.keys() - tied(before, scene)[0].keys()
            joined_as, also = {key: characters.old[key].state for key in arrivals}, characters.statements
        body = Body.of(joined_as, scene.cards, *difference(before, fight, scene.touched))
        begins = fight.setup.id != before.setup.id
        if kind == "command" and (begins or len(fight.order) > len(before.order)):
            await self.make_room(caller, body.size)
        if begins or fight.setup.running != before.setup.running:
            also.append(measuring(entry, fight, begins=begins))
        try:
            await self._journal.append(entry, body, also)
        except (Conflict, asyncio.CancelledError):
            self._cache.pop(channel, None)
            raise
        self._cache[channel] = Live(fight, scene.revision, self._lock(channel))
        self.receipts[scene] = Receipt(characters, entry, before)
        if scene.revision % SNAPSHOT_EVERY == 0 or body.size > LARGE_CHANGE_BYTES:
            try:
                await self._journal.snapshot(entry, fight)
            except StorageError as error:
                log.warning("No snapshot this time; the journal is whole: %s", error)

    async def commit_alone(self, scene: Scene, characters: Rewrite) -> None:
        if writes := characters.statements:
            await self._database.run_together(*writes)
        self.receipts[scene] = Receipt(characters)

    async def withdraw(self, receipt: Receipt) -> bool:
        """False if another change to the fight or to one of its characters has followed."""
        characters, entry, before = receipt
        restoring = [rewriting(old := characters.old[key], old.version + 2) for key in characters.changed]
        try:
            if entry is None:
                await self._database.run_together(*restoring)
                return True
            async with self._lock(entry.channel):
                if (await self._load(entry.channel)).revision != entry.revision:
                    return False
                self._cache.pop(entry.channel)
                await self._journal.retract(entry, before, restoring)
        except Conflict:
            return False
        return True

    async def make_room(self, caller: Caller, size: int) -> None:
        """Ended fights give way; with none left, it refuses."""
        for channel in await self._room.to_clear(caller.guild, caller.user, size, keep=caller.channel):
            if not self._lock(channel).locked():  # waiting on a second channel could deadlock
                await self.forget([channel])

    async def forget(self, channels: Iterable[int]) -> None:
        for channel in channels:
            await self.rewrite_rows(channel, self._servers.erase_channel)

    async def rewrite_rows(self, channel: int, write: Callable[[int], Awaitable[None]]) -> None:
        """For a write to a channel's rows that is no change of its fight."""
        async with self._lock(channel):
            self._cache.pop(channel, None)
            await write(channel)

    def _lock(self, channel: int) -> asyncio.Lock:
        lock = self._locks.get(channel)
        if lock is None:
            lock = self._locks[channel] = asyncio.Lock()
        return lock

    async def _load(self, channel: int) -> Live:
        if (live := self._cache.get(channel)) is None:
            stored, revision = await self._journal.stored(channel)
            is_large = sum(map(len, stored)) > LARGE_CHANGE_BYTES
            fight = await apart(partial(_assembled, stored)) if is_large else _assembled(stored)
            live = self._cache[channel] = Live(fight, revision, self._lock(channel))
        return live


def _assembled(stored: list[bytes]) -> Encounter:
    fight = patched(Encounter(), map(read_patch, stored))
    scene = Scene(fight, RULESETS[fight.setup.rules])
    index_watchers(scene)  # or each mere look at the fight would do it anew
    return scene.fight
