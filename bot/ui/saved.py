"""Suggestions from what a member has saved: characters, monsters and fights."""

from discord.app_commands import Choice

from bot.rules import are_kin
from bot.sheets import bestiary
from bot.store.monsters import Shelf
from bot.ui.app import Interaction
from bot.ui.respond import caller, rules_here
from bot.ui.suggest import MOST, Choices, matching

SHARED = " (shared)"  # picks another member's monster, where a bundled one or your own has its name


async def shelf_here(interaction: Interaction, rules: str | None = None) -> Shelf:
    who = caller(interaction)
    return Shelf(who.guild, who.user, (await rules_here(interaction, rules)).words.key)


async def monsters(interaction: Interaction, typed: str) -> Choices:
    store, shelf = interaction.client.service.monsters, await shelf_here(interaction)
    words = (await rules_here(interaction)).words
    if rated := bestiary.by_challenge(typed, words):
        return [Choice(name=f"{one.name} (CR {one.challenge}, {one.type})", value=one.name) for one in rated[:MOST]]
    names = [*await store.own_names(shelf), *bestiary.names(words)]
    return matching([*names, *(f"{name}{SHARED}" for name in await store.shared_names(shelf))], typed)


async def kept_monsters(interaction: Interaction, typed: str) -> Choices:
    store, shelf = interaction.client.service.monsters, await shelf_here(interaction, interaction.namespace.rules)
    others = await store.shared_names(shelf) if interaction.permissions.manage_guild else []
    return matching([*await store.own_names(shelf), *others], typed)


async def characters(interaction: Interaction, typed: str) -> Choices:
    shelf = await shelf_here(interaction, interaction.namespace.rules)
    names = await interaction.client.service.characters.names(shelf.guild, shelf.owner)
    return matching([name for rules, name in names if are_kin(rules, shelf.rules)], typed)


async def prepared(interaction: Interaction, typed: str) -> Choices:
    who = caller(interaction)
    return matching(await interaction.client.service.prepared.names(who.guild, who.user), typed)
