"""/character: a player's own sheets, kept between fights."""

import asyncio
from typing import Annotated, Unpack

from discord.ext.commands import GroupCog

from bot import importing
from bot.engine import roster
from bot.engine.access import HOW_TO_JOIN
from bot.engine.map_editing import note_if_unplaced
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.names import fold, pick
from bot.model.narration import Card, Step, listing, plural, strong
from bot.model.stats import Stats
from bot.sheets.lookup import sheet_for
from bot.sheets.mapping import build
from bot.store.sheets import Sheet, Shelf
from bot.ui import suggest, uploads
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.respond import caller, change, require_same_rules, rules_here, send
from bot.ui.sheet import import_steps, sheet_steps
from bot.ui.slash import Option, slash
from cogs.options import MaxHp, OwnRules, StatOptions, Upload, as_fields, edited_fields

Mine = Annotated[str, Option("One of your characters", suggest.characters)]


class Character(GroupCog, description="Your own characters, kept between fights"):
    @slash()
    async def save(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("Your character's name")],
        rules: OwnRules | None = None,
        **stats: Unpack[StatOptions],
    ) -> None:
        """Save a character in this server, to join fights with"""
        ruleset = await rules_here(interaction, rules)
        sheet = sheet_for(name, as_fields(stats), ruleset.words)
        await _keep_new(interaction, ruleset, [sheet], "Change it with /character edit, or /character delete it first.")
        await _show(interaction, ruleset, sheet, "is saved", "/character join brings it into a fight.")

    @slash()
    async def join(
        self,
        interaction: Interaction,
        name: Mine,
        full: Annotated[bool, Option("Join at full hit points, not as the last fight left it")] = False,
    ) -> None:
        """Bring your character into this fight"""
        ruleset = await rules_here(interaction)
        sheet = await _mine(interaction, ruleset, name)

        def act(scene: Scene) -> None:
            require_same_rules(scene, ruleset)
            if twin := next((c for c in scene.fight if c.sheet == sheet.id), None):
                raise Refusal(f"{twin} is already in this fight.")
            (joined,) = roster.add(scene, [sheet.stats], player=scene.user, sheet=sheet.id)
            if is_wounded := not full and sheet.hp < joined.max_hp:
                ruleset.set_hit_points(scene, joined, sheet.hp)
            carried = ", as the last fight left it (full:True joins rested)" * is_wounded
            scene.say(f"{scene.fight.health_of(scene[joined.id])}{carried}, AC {joined.ac}")
            note_if_unplaced(scene, joined)

        await change(interaction, "anyone", act)

    @slash("list")
    async def list_all(self, interaction: Interaction) -> None:
        """List your characters in this server"""
        who = caller(interaction)
        found = await interaction.client.service.sheet_store.characters(who.guild, who.user)
        lines = [
            f"{strong(s.name)} ({rules}): level {s.level}, {hp}/{s.max_hp} HP, AC {s.ac}" for rules, hp, s in found
        ]
        card = Card("Your characters", steps=[Step("", lines or ["None yet. /character save makes one."])])
        await send(interaction, private_card(card, gm=False))

    @slash()
    async def edit(
        self,
        interaction: Interaction,
        name: Mine,
        rules: OwnRules | None = None,
        label: Annotated[str, Option("A new name")] = "",
        max_hp: MaxHp | None = None,
        **stats: Unpack[StatOptions],
    ) -> None:
        """See or change one of your characters"""
        ruleset, store = await rules_here(interaction, rules), interaction.client.service.sheet_store
        old = await _mine(interaction, ruleset, name)
        new = build(edited_fields(stats, label, max_hp, old.hp, old.stats.max_hp), ruleset.words, old.stats)
        if fold(new.name) != fold(old.stats.name) and await store.sheet(_shelf(interaction, ruleset), new.name):
            raise Refusal(f"You already have a character called {strong(new.name)}. Choose another label.")
        hp = min(new.max_hp, stats.get("hp", new.max_hp if old.hp >= old.stats.max_hp else old.hp))
        await store.rewrite(old.id, new, hp)
        await _show(interaction, ruleset, new, f"has {hp} HP", "A fight that it is already in keeps its old stats.")

    @slash()
    async def delete(self, interaction: Interaction, name: Mine, rules: OwnRules | None = None) -> None:
        """Delete one of your characters"""
        ruleset = await rules_here(interaction, rules)
        sheet = await _mine(interaction, ruleset, name)
        await interaction.client.service.sheet_store.discard(sheet.id)
        await _show(interaction, ruleset, sheet.stats, "is deleted", "This was its sheet, should you want it back.")

    @slash("import")
    async def import_file(
        self,
        interaction: Interaction,
        file: Upload | None = None,
        rules: OwnRules | None = None,
        replace: Annotated[bool, Option("Replace characters of the same name")] = False,
    ) -> None:
        """Save characters from a stat block, a spreadsheet or JSON"""
        ruleset = await rules_here(interaction, rules)

        async def take(interaction: Interaction, content: bytes | str) -> None:
            imported = await asyncio.to_thread(importing.read, content, ruleset.words)
            sheets = imported.creatures
            if len({fold(sheet.name) for sheet in sheets}) < len(sheets):
                raise Refusal("Two of these have the same name. Give each character its own.")
            await _keep_new(interaction, ruleset, sheets, "" if replace else "Add replace:True to overwrite.")
            title = f"Saved {plural(len(sheets), 'character')} for {ruleset.words.key} ({imported.format})"
            await send(interaction, private_card(Card(title, steps=import_steps(sheets, imported.left_out)), gm=False))

        await uploads.receive(interaction, file, take)


def _shelf(interaction: Interaction, rules: Ruleset) -> Shelf:
    who = caller(interaction)
    return Shelf(who.guild, who.user, rules.words.key)


async def _mine(interaction: Interaction, rules: Ruleset, typed: str) -> Sheet:
    store, shelf = interaction.client.service.sheet_store, _shelf(interaction, rules)
    names = await store.keepers(shelf)
    if not names:
        raise Refusal(f"You have no {rules.words.key} characters in this server. You can {HOW_TO_JOIN}")
    sheet = await store.sheet(shelf, pick(typed, names, f"among your {rules.words.key} characters"))
    if sheet is None:
        raise Refusal("That character has just been deleted.")
    return sheet


async def _keep_new(interaction: Interaction, rules: Ruleset, sheets: list[Stats], way_out: str) -> None:
    """Refuses to overwrite, unless there is no `way_out` to offer."""
    store, shelf = interaction.client.service.sheet_store, _shelf(interaction, rules)
    known = {*map(fold, await store.keepers(shelf))}
    if way_out and (taken := [strong(sheet.name) for sheet in sheets if fold(sheet.name) in known]):
        raise Refusal(f"You already have {listing(taken)}. {way_out}")
    await store.keep(shelf, shelf.owner, sheets)


async def _show(interaction: Interaction, rules: Ruleset, stats: Stats, state: str, note: str) -> None:
    card = Card(f"{stats.name} ({rules.words.key}) {state}", [note], sheet_steps(stats, rules.words))
    await send(interaction, private_card(card, gm=False))
