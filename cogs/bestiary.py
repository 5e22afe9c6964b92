"""/bestiary: the server's own monsters, for /encounter add."""

import re
from typing import Annotated

from discord.ext.commands import GroupCog

from bot.engine.access import all_named
from bot.engine.roster import sheet_fields
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.names import fold, pick
from bot.model.narration import Card, Step, listing, strong
from bot.model.stats import Stats
from bot.store.sheets import SERVER, Shelf
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.message import whisper
from bot.ui.respond import caller, rules_here, send
from bot.ui.slash import Option, slash
from cogs.options import OwnRules


class Bestiary(GroupCog, description="This server's own monsters"):
    @slash()
    async def keep(
        self,
        interaction: Interaction,
        creatures: Annotated[
            str, Option("Names, a shared name or a side. Default: foes", suggest.creature_lists)
        ] = "foes",
    ) -> None:
        """GM: keep creatures of this fight, for any GM of this server to add by name"""

        def read(scene: Scene) -> list[Stats]:
            """One sheet serves a numbered series."""
            sheets: dict[str, Stats] = {}
            for creature in all_named(scene, creatures):
                plain = Stats(**sheet_fields(creature, name=re.sub(r" \d+$", "", creature.name)))
                if sheets.setdefault(fold(plain.name), plain) != plain:
                    sheets[fold(creature.name)] = Stats(**sheet_fields(creature))
            return [*sheets.values()]

        service, shelf = interaction.client.service, await _shelf(interaction)
        sheets = await service.read(caller(interaction), "gm", read)
        await _require_own(interaction, shelf, [sheet.name for sheet in sheets])
        await service.sheet_store.keep(shelf, interaction.user.id, sheets)
        await send(interaction, whisper(f"Kept {listing([strong(s.name) for s in sheets])}, for /encounter add."))

    @slash("list")
    async def list_all(self, interaction: Interaction, rules: OwnRules | None = None) -> None:
        """List this server's own monsters"""
        shelf = await _shelf(interaction, rules)
        names = [*await interaction.client.service.sheet_store.keepers(shelf)]
        card = Card(
            f"This server's {shelf.rules} monsters", steps=[Step("", names or ["None yet. /bestiary keep adds some."])]
        )
        await send(interaction, private_card(card, gm=False))

    @slash()
    async def remove(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("The monster", suggest.kept_monsters)],
        rules: OwnRules | None = None,
    ) -> None:
        """Remove a monster that you kept. With Manage Server, any"""
        store, shelf = interaction.client.service.sheet_store, await _shelf(interaction, rules)
        name = pick(name, await store.keepers(shelf), f"among this server's {shelf.rules} monsters")
        await _require_own(interaction, shelf, [name])
        if sheet := await store.sheet(shelf, name):
            await store.discard(sheet.id)
        await send(interaction, whisper(f"Removed {strong(name)}."))


async def _shelf(interaction: Interaction, rules: str | None = None) -> Shelf:
    return Shelf(caller(interaction).guild, SERVER, (await rules_here(interaction, rules)).words.key)


async def _require_own(interaction: Interaction, shelf: Shelf, names: list[str]) -> None:
    keepers = await interaction.client.service.sheet_store.keepers(shelf)
    others = {fold(name) for name, keeper in keepers.items() if keeper != interaction.user.id}
    if (taken := [strong(name) for name in names if fold(name) in others]) and not interaction.permissions.manage_guild:
        raise Refusal(
            f"Someone else keeps {listing(taken)}. Only they, or a member with Manage Server, can change that."
        )
