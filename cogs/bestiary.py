"""/bestiary: monsters that you keep, for /encounter add."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from discord.ext.commands import GroupCog

from bot.engine.access import all_named
from bot.engine.naming import series_of
from bot.engine.roster import sheet_fields
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.narration import Card, Step, listing, strong
from bot.model.stats import Stats
from bot.spelling import fold
from bot.ui import saved, suggest
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.message import whisper
from bot.ui.respond import caller, current, send
from bot.ui.saved import SHARED, shelf_here
from bot.ui.slash import Option, slash
from cogs.options import OwnRules

Kept = Annotated[str, Option("The monster", saved.kept_monsters)]
Creatures = Annotated[str, Option("Names, a shared name or a side. Default: foes", suggest.creature_lists)]


class Bestiary(GroupCog, description="Monsters that you keep for later fights"):
    @slash()
    async def keep(
        self,
        interaction: Interaction,
        creatures: Creatures = "foes",
        replace: Annotated[bool, Option("Replace kept monsters of the same name")] = False,
    ) -> None:
        """GM: keep creatures of this fight, for you alone to add by name"""
        who, service, shelf = caller(interaction), interaction.client.service, await shelf_here(interaction)
        chosen = await service.read(who, "gm", lambda scene: all_named(scene, creatures))
        sheets = _sheets(chosen, [*await current(interaction)])
        new = {fold(sheet.name): sheet for sheet in sheets}
        known = await service.monsters.own(shelf, [*new])
        replaced = listing([strong(old.name) for old in known if old != new[fold(old.name)]])
        if replaced and not replace:
            raise Refusal(f"You already keep {replaced}, with other stats. Add replace:True to replace that.")
        await service.make_room(who, len(msgspec.json.encode(sheets)))
        await service.monsters.keep(shelf, sheets)
        text = f"Kept {listing([strong(sheet.name) for sheet in sheets])}, for your own /encounter add."
        await send(interaction, whisper(f"{text} That replaced {replaced}." if replaced else text))

    @slash("list")
    async def list_all(self, interaction: Interaction, rules: OwnRules | None = None) -> None:
        """List your monsters, and those that others share"""
        store, shelf = interaction.client.service.monsters, await shelf_here(interaction, rules)
        own = [f"{name}{SHARED if is_shared else ''}" for name, is_shared in (await store.own_names(shelf)).items()]
        steps = [
            Step("Yours", own or ["None yet. /bestiary keep adds some."]),
            Step("Shared by others", await store.shared_names(shelf)),
        ]
        await send(interaction, private_card(Card(f"Kept {shelf.rules} monsters", steps=steps), gm=False))

    @slash()
    async def share(
        self,
        interaction: Interaction,
        name: Kept,
        stop: Annotated[bool, Option("Stop sharing it. With Manage Server, anyone's")] = False,
        rules: OwnRules | None = None,
    ) -> None:
        """Let everyone in this server read and add one of your monsters"""
        store, shelf = interaction.client.service.monsters, await shelf_here(interaction, rules)
        own, others = await store.own_names(shelf), await store.shared_names(shelf)
        if stop:
            names = [name for name, is_shared in own.items() if is_shared]
            names += others if interaction.permissions.manage_guild else []
            name = pick(name, names, f"among the {shelf.rules} monsters that you can stop sharing")
            await store.stop_sharing(shelf, name)
            await send(interaction, whisper(f"{strong(name)} is no longer shared."))
            return
        name = pick(name, own, f"among your {shelf.rules} monsters")
        if fold(name) in map(fold, others):
            raise Refusal(f"Someone else already shares a {strong(name)}. Keep yours under another label to share it.")
        await store.share(shelf, name)
        await send(interaction, whisper(f"Everyone in this server can now read and add {strong(name + SHARED)}."))

    @slash()
    async def remove(self, interaction: Interaction, name: Kept, rules: OwnRules | None = None) -> None:
        """Remove a monster that you kept"""
        store, shelf = interaction.client.service.monsters, await shelf_here(interaction, rules)
        name = pick(name, await store.own_names(shelf), f"among your {shelf.rules} monsters")
        await store.remove(shelf, name)
        await send(interaction, whisper(f"Removed {strong(name)}."))


def _sheets(chosen: Sequence[Creature], everyone: Sequence[Creature]) -> list[Stats]:
    """One sheet serves a numbered series: the copy with the highest maximum. A lone Unit 7 is no series."""
    families: dict[str, list[Creature]] = {}
    for creature in everyone:
        families.setdefault(fold(series_of(creature.name)[0]), []).append(creature)
    series = {name for name, family in families.items() if _is_series(family)}
    sheets: dict[str, Stats] = {}
    # One with no number goes first, since the plain name is its own.
    for creature in sorted(chosen, key=lambda creature: series_of(creature.name)[1] > 0):
        name = series_of(creature.name)[0]
        plain = Stats(**sheet_fields(creature, name=name))
        if fold(name) in series and _is_copy(sheets.setdefault(fold(name), plain), plain):
            sheets[fold(name)] = max(sheets[fold(name)], plain, key=lambda stats: stats.max_hp)
        else:
            sheets[fold(creature.name)] = Stats(**sheet_fields(creature))
    return [*sheets.values()]


def _is_series(family: Sequence[Creature]) -> bool:
    first, *others = family
    return bool(others) and (series_of(first.name)[1] <= 1 or any(_is_copy(first, other) for other in others))


def _is_copy(one: Stats, other: Stats) -> bool:
    return sheet_fields(one, name="", max_hp=0) == sheet_fields(other, name="", max_hp=0)
