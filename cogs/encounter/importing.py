"""/encounter import."""

from functools import partial
from typing import Annotated, Any

from bot.engine import roster
from bot.engine.access import authorise
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.importing.results import Imported
from bot.importing.uploaded import read_upload
from bot.model.encounter import Encounter
from bot.model.names import pick as pick_name
from bot.model.narration import plural
from bot.model.stats import MAX_CREATURES, Stats
from bot.sheets.text import entries
from bot.spelling import fold
from bot.ui import saved, uploads
from bot.ui.app import Interaction
from bot.ui.heavy import read_apart
from bot.ui.import_card import import_steps
from bot.ui.import_offers import add_or_offer
from bot.ui.respond import change, current, rules_here
from bot.ui.slash import Option, slash
from cogs.encounter.roster import open_fight
from cogs.encounter.transfer import restore_export
from cogs.options import Hidden, Side, Upload


class Importing:
    @slash("import")
    async def import_file(
        self,
        interaction: Interaction,
        file: Upload | None = None,
        side: Side = "",
        hidden: Hidden = False,
        only: Annotated[str, Option("Add just these creatures of the file, by name")] = "",
        pick: Annotated[bool, Option("Pick from a list of the file's creatures")] = False,
    ) -> None:
        """GM: add creatures from stat blocks, a spreadsheet, JSON or a PDF sheet, or restore an export"""
        authorise(await current(interaction), interaction.user.id, "founder")
        placement: dict[str, Any] = {"hidden": hidden} | ({"side": roster.side_named(side)} if side else {})
        await uploads.receive(interaction, file, partial(import_into_fight, placement=placement, only=only, pick=pick))


async def import_into_fight(
    interaction: Interaction, content: bytes | str, *, placement: dict[str, Any], only: str = "", pick: bool = False
) -> None:
    rules = await rules_here(interaction)
    found = await read_apart(interaction, read_upload, content, rules.words.key, await _kept(interaction))
    if isinstance(found, Encounter):
        if only or pick:
            raise Refusal("An export is restored whole. Import it without only and pick.")
        await restore_export(interaction, found, hidden=placement.get("hidden", False))
        return
    fight = await current(interaction)
    room = MAX_CREATURES - len(fight.order) if fight.setup.running else MAX_CREATURES
    add = partial(_add, rules=rules, placement=placement)
    await add_or_offer(interaction, _named(found, only) if only else found, add, room=room, wants_to_pick=pick)


async def _kept(interaction: Interaction) -> dict[str, Stats]:
    store, shelf = interaction.client.service.monsters, await saved.shelf_here(interaction)
    return {fold(sheet.name): sheet for sheet in await store.own(shelf, [*await store.own_names(shelf)])}


def _named(imported: Imported, typed: str) -> Imported:
    """A name can hold a comma, so the whole text is tried first, and semicolons part names before commas do."""
    names = {sheet.name: None for sheet in imported.creatures}
    is_one = fold(typed) in map(fold, names)
    what = "in this file"
    if imported.refused:
        what = f"among those that were read (import the file without only to see why {len(imported.refused)} were not)"
    typed_names = [typed] if is_one else entries(typed, ";" if ";" in typed else ",")
    wanted = {pick_name(name, names, what) for name in typed_names}
    if not wanted:
        raise Refusal("only takes names, such as goblin, wolf.")
    return imported.only([at for at, sheet in enumerate(imported.creatures) if sheet.name in wanted])


async def _add(interaction: Interaction, imported: Imported, *, rules: Ruleset, placement: dict[str, Any]) -> None:
    def act(scene: Scene) -> None:
        open_fight(scene, rules)
        added = roster.add(scene, imported.creatures, **placement)
        scene.card.title = f"Imported {plural(len(added), 'creature')} ({imported.format})"
        scene.card.audience = "gm"
        scene.card.steps += import_steps(added, imported, rules.words)
        scene.note("/undo takes it all back. /bestiary keep saves creatures for later fights.")

    await change(interaction, "founder", act)
