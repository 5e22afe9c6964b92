"""The one path for every change: load, authorise, run a rule, commit."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import characters, questions
from bot.engine.access import Role, authorise
from bot.engine.characters import Characters
from bot.engine.features import index_watchers
from bot.engine.scene import Scene
from bot.engine.unseen import tell_what_the_table_sees
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.encounter import Encounter
from bot.model.narration import Card, secret
from bot.model.patch import patched
from bot.rules import RULESETS
from bot.service.channels import ATTEMPTS, Caller, Channels, Rewrite
from bot.service.pace import CROWD, Pace, apart, for_caller, is_heavy, restartable
from bot.service.undoing import find_reversal, settle_unseen, tell_reversal
from bot.store.characters import CharacterStore
from bot.store.database import Conflict, Database, StorageError
from bot.store.history import Direction, Kind
from bot.store.journal import Journal
from bot.store.members import Members
from bot.store.monsters import MonsterStore
from bot.store.prepared import PreparedStore
from bot.store.servers import Servers

__all__ = ["Caller", "Service"]

T = TypeVar("T")
Act = Callable[[Scene], object]


class Service:
    def __init__(self, database: Database) -> None:
        self.journal = Journal(database)
        self.characters = CharacterStore(database)
        self.monsters = MonsterStore(database)
        self.prepared = PreparedStore(database)
        self.servers = Servers(database)
        self._members, self._forgetting = Members(database), asyncio.Lock()
        self._channels = Channels(database, self.journal, self.servers)

    async def current(self, channel: int) -> Encounter:
        return await self._channels.current(channel)

    async def read(self, caller: Caller, role: Role, look: Callable[[Scene], T]) -> T:
        """Runs a rule and keeps nothing of it."""
        fight = await self.current(caller.channel)
        authorise(fight, caller.user, role)

        async def attempt() -> T:
            scene = Scene(fight, RULESETS[fight.setup.rules], user=caller.user)
            return await apart(partial(for_caller, look, scene)) if is_heavy(fight) else for_caller(look, scene)

        return await restartable(attempt)

    async def change(self, caller: Caller, role: Role, act: Act, show: Callable[[Scene], T]) -> T:
        """`show` runs before the commit, so an answer that cannot be made changes nothing."""
        return await self.bring(caller, role, (), lambda scene, _: act(scene), show)

    async def bring(
        self,
        caller: Caller,
        role: Role,
        sheets: Collection[int],
        act: Callable[[Scene, Characters], object],
        show: Callable[[Scene], T],
    ) -> T:
        """A change that is given saved characters, as they are at that moment."""

        async def attempt(before: Encounter, scene: Scene) -> T:
            authorise(before, caller.user, role)
            given = await self.characters.by_id(caller.guild, sheets) if sheets else {}
            pace = Pace(scene)
            await pace.run(lambda scene: act(scene, given))
            while scene.has_work:
                await pace.run(questions.drain)
            await pace.run(_conclude)
            old = await self._tied(caller, before, scene) | given
            shown = await pace.run(show)
            kind: Kind = "command" if scene.origin == scene.revision else "answer"
            rewrite = Rewrite(old, characters.recorded(before, scene, old, caller.channel) if old else {})
            await self._channels.commit(caller, before, scene, kind, _label(scene.cards), rewrite)
            return shown

        return await self._channels.in_turn(caller, attempt)

    async def reverse(self, caller: Caller, direction: Direction, show: Callable[[Scene], T]) -> T:
        async def attempt(before: Encounter, scene: Scene) -> T:
            reversal = await find_reversal(self.journal, caller.channel, scene, direction)
            ways, kind = reversal.ways, reversal.kind
            scene.touched.update(*((*way.patch.creatures, *way.patch.edits) for way in ways))
            go_back = partial(patched, before, [way.patch for way in ways])
            scene.fight = await apart(go_back) if len(scene.touched) > CROWD else go_back()
            scene.rules, first = RULESETS[scene.fight.setup.rules], ways[-1]
            old = await self._tied(caller, before, scene)
            new = characters.rewind(before, scene, old, caller.channel, first.entry.revision, first.joined_as)
            scene.origin = first.entry.origin
            pace = Pace(scene)
            while scene.has_work:
                await pace.run(questions.drain)
            await pace.run(index_watchers)
            settle_unseen(scene, reversal)
            tell_reversal(before, scene, direction, reversal.asked)
            shown = await pace.run(show)
            if kind in ("undo beneath", "undo through"):
                scene.origin = first.entry.revision
            rewrite = Rewrite(old, characters.recorded(before, scene, new, caller.channel))
            await self._channels.commit(caller, before, scene, kind, first.entry.label, rewrite)
            return shown

        return await self._channels.in_turn(caller, attempt)

    async def alone(self, caller: Caller, sheet: int, act: Act, show: Callable[[Scene], T], *, is_edit: bool) -> T:
        """Runs a rule on a saved character by itself. While it is in a fight, only an edit may change it."""
        for _ in range(ATTEMPTS):
            old = (await self.characters.by_id(caller.guild, [sheet])).get(sheet)
            if old is None:
                raise Refusal("That character has just been deleted.")
            scene = characters.alone(old, RULESETS[old.rules])
            await apart(partial(_run, act, scene))
            new = characters.after_alone(old, scene, is_edit=is_edit)
            if new != old and old.playing and not is_edit:
                raise Refusal(f"{scene[characters.ALONE]} is in a running fight. Do that in the fight's channel.")
            try:
                if new != old and old.playing:
                    return await self._edit_in_fight(caller._replace(channel=old.channel), scene, old, new, show)
                shown, new = show(scene), new if new == old else replace(new, channel=0)
                await self._channels.commit_alone(scene, Rewrite({sheet: old}, {sheet: new}))
            except Conflict:
                continue
            return shown
        raise StorageError("something else keeps writing to this character")

    async def together(self, caller: Caller, sheets: Collection[int], act: Act, show: Callable[[Scene], T]) -> T:
        """Runs a rule on saved characters of this channel's ended fight, and keeps all of the result or none."""
        for _ in range(ATTEMPTS):
            old = await self.characters.by_id(caller.guild, sheets)
            if len(old) < len(sheets) or any(character.playing for character in old.values()):
                raise Refusal("One of those characters has just changed. Type the command again.")
            setup = (await self.current(caller.channel)).setup
            scene = characters.together([*old.values()], RULESETS[setup.rules], caller.user, setup.gms)
            await apart(partial(_run, act, scene))
            new, shown = characters.after_together(old, scene), show(scene)
            try:
                await self._channels.commit_alone(scene, Rewrite(old, new))
            except Conflict:
                continue
            return shown
        raise StorageError("something else keeps writing to these characters")

    async def _edit_in_fight(
        self, caller: Caller, edit: Scene, old: Character, new: Character, show: Callable[[Scene], T]
    ) -> T:
        """After its own card, `edit` is given those that tell the fight's table."""

        async def attempt(before: Encounter, scene: Scene) -> list[T]:
            if await self.characters.by_id(caller.guild, [old.id]) != {old.id: old}:
                return []
            _run(partial(characters.follow_edit, old=old, new=new), scene)
            edit.cards = [edit.card, *(card for card in scene.cards if card.audience != "gm")]
            shown = show(edit)
            state_since = old.state_since if new.state == old.state else scene.revision
            edited = replace(new, state_since=state_since, stats_since=scene.revision)
            others = await self._tied(caller, before, scene)
            after = characters.recorded(before, scene, others | {old.id: edited}, caller.channel)
            rewrite = Rewrite(others | {old.id: old}, after)
            await self._channels.commit(caller, before, scene, "sheet", scene.card.title, rewrite)
            self._channels.receipts[edit] = self._channels.receipts[scene]
            return [shown]

        if not (made := await self._channels.in_turn(caller, attempt)):
            raise Conflict
        return made[0]

    async def _tied(self, caller: Caller, before: Encounter, scene: Scene) -> dict[int, Character]:
        was, now = characters.tied(before, scene)
        return await self.characters.by_id(caller.guild, was.keys() | now.keys()) if was or now else {}

    async def take_back(self, _caller: Caller, scene: Scene) -> bool:
        """Withdraws a change that could not be shown. False if others have followed it, so that it stands."""
        receipt = self._channels.receipts.pop(scene, None)
        return receipt is not None and await self._channels.withdraw(receipt)

    async def make_room(self, caller: Caller, size: int) -> None:
        """To be called before storing `size` more bytes for the caller."""
        await self._channels.make_room(caller, size)

    async def forget_channels(self, channels: Iterable[int]) -> None:
        await self._channels.forget(channels)

    async def forget_member(self, caller: Caller) -> None:
        """A fight that has banned them keeps their id, or this would lift the ban."""
        async with self._forgetting:  # it reads every channel, so only one member at a time
            await self._members.delete_saved_things(caller.user)
            for channel in await self._members.channels_naming(caller.user):
                if caller.user not in (await self.current(channel)).setup.banned:
                    await self._channels.rewrite_rows(channel, partial(self._members.remove_from, member=caller.user))

    async def erase(self, guild: int) -> None:
        await self.forget_channels(await self.servers.channels(guild))
        await self.servers.erase(guild)


def _label(cards: Sequence[Card]) -> str:
    """What /undo calls a change."""
    first = cards[0]
    if first.audience == "gm":
        return secret(first.title, "a change by the GM")
    return "the played turns" if first.is_played and any(card.is_played for card in cards[1:]) else first.title


def _conclude(scene: Scene) -> None:
    questions.conclude(scene)
    tell_what_the_table_sees(scene)


def _run(act: Act, scene: Scene) -> None:
    for_caller(act, scene)
    for_caller(questions.conclude, scene)
