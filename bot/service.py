"""The one path for every change: load, authorise, run a rule, commit."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.engine import questions
from bot.engine.access import Role, authorise
from bot.engine.scene import Scene
from bot.engine.turns import whose_turn
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.model.narration import reveal, secret
from bot.model.patch import patched
from bot.rules import RULESETS
from bot.store.database import Database, StorageError
from bot.store.history import to_reverse
from bot.store.journal import KEPT_CHANGES, SNAPSHOT_EVERY, Conflict, Entry, Journal, Kind
from bot.store.servers import Servers
from bot.store.sheets import SheetStore

CACHED_CREATURES = 10_000
FIGHT_WEIGHT = 5  # what an encounter costs in the cache beyond its creatures
ATTEMPTS = 5

log = logging.getLogger(__name__)
T = TypeVar("T")


class Caller(NamedTuple):
    user: int
    channel: int
    guild: int


class Live(NamedTuple):
    fight: Encounter
    revision: int


class Service:
    def __init__(self, database: Database) -> None:
        self.journal = Journal(database)
        self.sheet_store = SheetStore(database)
        self.servers = Servers(database)
        self._cache: LRUCache[int, Live] = LRUCache(CACHED_CREATURES, lambda live: len(live.fight.order) + FIGHT_WEIGHT)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def current(self, channel: int) -> Encounter:
        if (live := self._cache.get(channel)) is None:
            async with self._lock(channel):
                live = await self._load(channel)
        return live.fight

    async def read(self, caller: Caller, role: Role, look: Callable[[Scene], T]) -> T:
        """Runs a rule and keeps nothing of it."""
        fight = await self.current(caller.channel)
        authorise(fight, caller.user, role)
        return _for_caller(look, Scene(fight, RULESETS[fight.setup.rules], user=caller.user))

    async def change(self, caller: Caller, role: Role, act: Callable[[Scene], object], show: Callable[[Scene], T]) -> T:
        """`show` runs before the commit, so an answer that cannot be made changes nothing."""

        async def attempt(before: Encounter, scene: Scene) -> T:
            authorise(before, caller.user, role)
            _for_caller(act, scene)
            questions.note_spare_faces(scene)
            if scene.fight.questions:
                questions.settle(scene)
            shown, card = show(scene), scene.cards[0]
            label = secret(card.title, "a change by the GM") if card.audience == "gm" else card.title
            await self._commit(caller, before, scene, "command" if scene.origin == scene.revision else "answer", label)
            return shown

        return await self._in_turn(caller, attempt)

    async def reverse(self, caller: Caller, direction: Literal["undo", "redo"], show: Callable[[Scene], T]) -> T:
        async def attempt(before: Encounter, scene: Scene) -> T:
            revisions = to_reverse(await self.journal.history(caller.channel), direction)
            changes = await self.journal.ways_back(caller.channel, revisions)
            # Whoever undid the start of their own fight is no longer its GM, but may redo it.
            is_own_undo = direction == "redo" and changes and changes[0][0].user == caller.user
            if not (scene.by_gm or is_own_undo) and (before.setup.id or changes):
                raise Refusal(f"Only a GM of this fight can {direction}.")
            if not changes:
                raise Refusal(f"There is nothing to {direction}. History reaches back {KEPT_CHANGES} changes.")
            scene.fight = patched(before, (back for _, back in changes))
            scene.touched.update(*((*back.creatures, *back.edits) for _, back in changes))
            scene.origin, label = changes[-1][0].origin, changes[-1][0].label
            scene.card.title = f"{'Undone' if direction == 'undo' else 'Redone'}: {label}"
            if scene.fight.clock.round and scene.fight.clock.tick != before.clock.tick:
                scene.say(f"It is round {scene.fight.clock.round}, with {whose_turn(scene.fight)} to act.")
            scene.say("/redo brings it back." if direction == "undo" else "")
            scene.card.shows_map = any(
                back.map or any("at" in edit for edit in back.edits.values()) for _, back in changes
            )
            shown = show(scene)
            await self._commit(caller, before, scene, direction, label)
            return shown

        return await self._in_turn(caller, attempt)

    async def erase(self, guild: int) -> None:
        await self.servers.erase(guild)
        self._cache.clear()

    def _lock(self, channel: int) -> asyncio.Lock:
        lock = self._locks.get(channel)
        if lock is None:
            lock = self._locks[channel] = asyncio.Lock()
        return lock

    async def _load(self, channel: int) -> Live:
        if (live := self._cache.get(channel)) is None:
            live = self._cache[channel] = Live(*await self.journal.load(channel))
        return live

    async def _in_turn(self, caller: Caller, attempt: Callable[[Encounter, Scene], Awaitable[T]]) -> T:
        """One command at a time in a channel; again from fresh state if another process got in first."""
        async with self._lock(caller.channel):
            for _ in range(ATTEMPTS):
                fight, revision = await self._load(caller.channel)
                try:
                    return await attempt(fight, Scene(fight, RULESETS[fight.setup.rules], revision + 1, caller.user))
                except Conflict:
                    continue
        raise StorageError("another process keeps writing to this channel")

    async def _commit(self, caller: Caller, before: Encounter, scene: Scene, kind: Kind, label: str) -> None:
        fight, channel = scene.fight, caller.channel
        entry = Entry(
            channel,
            scene.revision,
            caller.guild,
            fight.setup.id,
            kind,
            scene.origin,
            caller.user,
            int(time.time()),
            label,
        )
        try:
            await self.journal.append(entry, scene.cards, before, fight, scene.touched)
        except (Conflict, asyncio.CancelledError):
            self._cache.pop(channel, None)
            raise
        self._cache[channel] = Live(fight, scene.revision)
        if scene.revision % SNAPSHOT_EVERY == 0:
            try:
                await self.journal.snapshot(entry, fight)
            except StorageError as error:
                log.warning("No snapshot this time; the journal is whole: %s", error)


def _for_caller(run: Callable[[Scene], T], scene: Scene) -> T:
    """A refusal is private, so a GM gets its secrets."""
    try:
        return run(scene)
    except Refusal as refusal:
        raise Refusal(reveal(str(refusal), gm=scene.by_gm)) from None
