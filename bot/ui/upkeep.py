"""Keeping cards true after they are sent: dead buttons go, spent panels close, and undone cards are marked.

The edits come after the answer, and those that nobody is waiting for are gathered up. What was sent is remembered only
until a restart. A button that outlives that is refused when pressed, and goes then.
"""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from cachetools import LRUCache
from msgspec import Struct

from bot.model.encounter import Encounter
from bot.service import Service
from bot.store.database import StorageError
from bot.ui.message import Button, Message
from bot.ui.notices import TOKEN_SECONDS
from bot.ui.turn_buttons import TURN_KINDS
from bot.ui.views import UNDELIVERED, buttons_on, view_of

MOST_CHANNELS = 1024
MOST_REMEMBERED = 16  # public messages in one channel, and as many private
MOST_EDITS = 6  # in one sweep; older ones than these are out of sight
UNDONE = "↩️ **Undone.** This no longer counts."
CLOSED = "This question is closed."
_PERISHABLE = frozenset((*TURN_KINDS, "answer", "morale"))


class _Shown(Struct):
    buttons: Sequence[Button]
    is_private: bool
    followup: discord.Webhook  # edits through this need no permission, and count against no shared limit
    good_until: float
    origin: int = 0  # the command that it tells of
    panel: tuple[int, int, int] | None = None  # the fight, the tick and the user that it is for
    is_spent: bool = False
    pressers: int = 0  # an answer to a press may be about to replace it
    new_content: str | None = None  # waiting to be shown

    @property
    def is_settled(self) -> bool:
        return not (self.panel or _perishable(self.buttons))


class Upkeep:
    def __init__(self, service: Service, delay: float, working: set[asyncio.Task[object]]) -> None:
        self._service, self._delay, self._working = service, delay, working
        self._channels: LRUCache[int, dict[int, _Shown]] = LRUCache(MOST_CHANNELS)  # by message, oldest first
        self._due: set[int] = set()

    def note(self, interaction: discord.Interaction[Any], message: Message, key: int, received: float) -> None:
        if not (message.origin or message.panel_of or _perishable(message.buttons) or message.replaces):
            return
        known = self._channels.setdefault(interaction.channel_id or 0, {})
        panel = (*message.panel_of, interaction.user.id) if message.panel_of else None
        shown = _Shown(message.buttons, message.private, interaction.followup, received + TOKEN_SECONDS, message.origin)
        shown.panel = panel
        if old := known.pop(key, None):
            shown.pressers = old.pressers
            if old.good_until > time.monotonic():
                shown.followup, shown.good_until = old.followup, old.good_until
        known[key] = shown
        if len(known) > MOST_REMEMBERED:
            _forget_one(known, is_private=message.private)

    @contextlib.contextmanager
    def pressing(self, interaction: discord.Interaction[Any]) -> Iterator[None]:
        """Leaves the pressed message alone until the press has its answer, and then tidies up."""
        message, known = interaction.message, self._channels.setdefault(interaction.channel_id or 0, {})
        key = message.id if message else 0
        if message and key not in known and not message.flags.ephemeral and _perishable(found := buttons_on(message)):
            # It goes first, as older than any that is remembered.
            older = {key: _Shown(found, False, interaction.followup, 0)}
            known = self._channels[interaction.channel_id or 0] = older | known
        if key in known:
            known[key].pressers += 1
        try:
            yield
        finally:
            if shown := self._channels.get(interaction.channel_id or 0, {}).get(key):
                shown.pressers = max(0, shown.pressers - 1)
            self._start(interaction, 0)

    def follow(self, interaction: discord.Interaction[Any], *, is_urgent: bool = False) -> None:
        """After a change. One made from a panel closes that panel."""
        channel = interaction.channel_id or 0
        known = self._channels.get(channel, {})
        if interaction.message:
            if shown := known.get(interaction.message.id):
                shown.is_spent = True
        elif is_urgent:
            self._start(interaction, 0)
        elif channel not in self._due and any(shown.buttons for shown in reversed(known.values())):
            self._due.add(channel)
            self._start(interaction, self._delay)

    def mark(self, channel: int, origin: int, *, is_undone: bool) -> None:
        for shown in self._channels.get(channel, {}).values():
            if shown.origin == origin:
                shown.new_content = UNDONE if is_undone else ""

    def _start(self, interaction: discord.Interaction[Any], delay: float) -> None:
        task = asyncio.create_task(self._sweep(interaction.client, interaction.channel_id or 0, delay))
        self._working.add(task)
        task.add_done_callback(self._working.discard)

    async def _sweep(self, client: discord.Client, channel: int, delay: float) -> None:
        await asyncio.sleep(delay)
        if delay == self._delay:
            self._due.discard(channel)
        with contextlib.suppress(StorageError):
            fight = await self._service.current(channel)
            changes = [*_changes(fight, self._channels.get(channel, {}))][:MOST_EDITS]
            await asyncio.gather(*(_send(client, channel, *change) for change in changes))


def _perishable(buttons: Sequence[Button]) -> bool:
    return not _PERISHABLE.isdisjoint([button.kind for button in buttons])


def _forget_one(known: dict[int, _Shown], *, is_private: bool) -> None:
    """If there are too many of that sort: the oldest with nothing left to tidy, or else the oldest."""
    alike = [key for key, shown in known.items() if shown.is_private == is_private]
    if len(alike) > MOST_REMEMBERED:
        del known[next((key for key in alike if known[key].is_settled), alike[0])]


def _changes(fight: Encounter, known: dict[int, _Shown]) -> Iterator[tuple[int, _Shown, dict[str, Any] | None]]:
    """Newest first, each with any new text, or None to delete it. They count as made, and have their new buttons."""
    has_turn_buttons, panels = False, set[int]()
    for key, shown in reversed([*known.items()]):
        if shown.panel:
            *turn, user = shown.panel
            if not shown.pressers and (shown.is_spent or user in panels or not _is_now(fight, *turn)):
                yield key, known.pop(key), None
            panels.add(user)
            continue
        live = [b for b in shown.buttons if _is_live(fight, b) and not (has_turn_buttons and b.kind in TURN_KINDS)]
        if shown.new_content == UNDONE:
            live = [button for button in live if button.kind in TURN_KINDS]
        has_turn_buttons |= any(button.kind in TURN_KINDS for button in live)
        if shown.pressers or (len(live) == len(shown.buttons) and shown.new_content is None):
            continue
        edit: dict[str, Any] = {}
        if shown.new_content is not None:
            edit["content"] = shown.new_content or None
        elif any(button.kind == "answer" for button in shown.buttons):
            edit["content"] = CLOSED
        shown.buttons, shown.new_content = live, None
        yield key, shown, edit


def _is_now(fight: Encounter, encounter: object, tick: object) -> bool:
    return fight.setup.running and (str(encounter), str(tick)) == (str(fight.setup.id), str(fight.clock.tick))


def _is_live(fight: Encounter, button: Button) -> bool:
    if button.kind not in _PERISHABLE:
        return True
    if button.kind in TURN_KINDS:
        return _is_now(fight, *button.values[:2])
    encounter, revision, *rest = map(str, button.values)
    if encounter != str(fight.setup.id) or not fight.setup.running:
        return False
    if button.kind == "morale":
        return any(str(c.offered) == revision and not c.down for c in fight.creatures.values() if c.offered)
    return any((str(q.revision), str(q.actor)) == (revision, rest[0]) for q in fight.questions)


async def _send(client: discord.Client, channel: int, key: int, shown: _Shown, edit: dict[str, Any] | None) -> None:
    if edit is not None:
        edit["view"] = view_of(Message(buttons=shown.buttons)) if shown.buttons else None
    with contextlib.suppress(*UNDELIVERED):
        if time.monotonic() < shown.good_until:
            await (shown.followup.delete_message(key) if edit is None else shown.followup.edit_message(key, **edit))
        elif edit is not None and not shown.is_private:
            await client.get_partial_messageable(channel).get_partial_message(key).edit(**edit)
