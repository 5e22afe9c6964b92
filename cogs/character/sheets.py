"""/character save, list, edit, delete and import."""

from functools import partial
from typing import Annotated, Unpack

import msgspec

from bot.engine import roster
from bot.engine.characters import ALONE, lent_hit_points
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.importing.results import Imported
from bot.importing.uploaded import read_creatures
from bot.model.character import Character
from bot.model.narration import Card, Step, listing, plural, strong
from bot.model.stats import MAX_CREATURES, Stats
from bot.rules import RULESETS
from bot.sheets.mapping import build
from bot.spelling import fold
from bot.ui import uploads
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.embeds import card_embed
from bot.ui.heavy import read_apart
from bot.ui.import_card import import_steps
from bot.ui.import_offers import add_or_offer
from bot.ui.message import Message
from bot.ui.respond import caller, commit, rules_here, send
from bot.ui.sheet import sheet_steps, stat_block
from bot.ui.slash import Option, slash
from cogs.character.shared import Mine, mine, owned, tell_other_channel
from cogs.options import MaxHp, OwnRules, StatOptions, Upload, as_fields, edited_fields, with_class_option


class Sheets:
    @with_class_option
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
        sheet = await read_apart(interaction, build, {"name": name, **as_fields(stats)}, ruleset.words)
        if fold(sheet.name) in map(fold, await owned(interaction, ruleset)):
            way_out = "Change it with /character edit, or /character delete it first."
            raise Refusal(f"You already have {strong(sheet.name)}. {way_out}")
        await _add(interaction, ruleset, [sheet])
        await send(interaction, _sheet(ruleset, sheet, "is saved", "/character join brings it into a fight."))

    @slash("list")
    async def list_all(self, interaction: Interaction) -> None:
        """List your characters in this server"""
        who = caller(interaction)
        lines = [*map(_summary, await interaction.client.service.characters.owned(who.guild, who.user))]
        card = Card("Your characters", steps=[Step("", lines or ["None yet. /character save makes one."])])
        await send(interaction, private_card(card, gm=False))

    @with_class_option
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
        character = await mine(interaction, await rules_here(interaction, rules), name)
        who, ruleset = caller(interaction), RULESETS[character.rules]
        others = {fold(name) for name in await owned(interaction, ruleset)} - {fold(character.stats.name)}
        notices: list[Card] = []
        if "abilities" in stats:  # these can be slow to read, and the reading is remembered
            most = max_hp or max(stats.get("hp", 0), character.stats.max_hp)
            fields = as_fields(stats) | {"hp": str(most), "name": label or character.stats.name}
            await read_apart(interaction, build, fields, ruleset.words, character.stats)

        def act(scene: Scene) -> None:
            old = scene[ALONE]
            fields = edited_fields(stats, label, max_hp, old)
            new = build(fields, ruleset.words, Stats(**roster.sheet_fields(old)))
            if fold(new.name) in others:
                raise Refusal(f"You already have a character called {strong(new.name)}. Choose another label.")
            _restat(scene, new, stats.get("hp"), is_new_maximum="hp" in fields)

        def show(scene: Scene) -> list[Message]:
            creature = scene[ALONE]
            title = f"{creature.name} ({ruleset.words.key}) has {scene.fight.health_of(creature)}"
            steps = stat_block(scene.fight, creature, ruleset.words).steps
            sheet, notices[:] = private_card(Card(title, scene.card.notes, steps), gm=False), _notices(scene)
            told_here = notices if character.plays_in(who.channel) else []
            return [sheet, *(Message(embed=card_embed(notice, gm=False)[0]) for notice in told_here)]

        await commit(interaction, partial(interaction.client.service.alone, who, character.id, act, is_edit=True), show)
        for notice in notices if character.plays_outside(who.channel) else ():
            await tell_other_channel(interaction, character.channel, notice)

    @slash()
    async def delete(self, interaction: Interaction, name: Mine, rules: OwnRules | None = None) -> None:
        """Delete one of your characters"""
        character = await mine(interaction, await rules_here(interaction, rules), name)
        if rules and rules != character.rules:
            raise Refusal(f"{strong(character.stats.name)} is a {character.rules} character. Leave out rules.")
        await interaction.client.service.characters.delete(character.id)
        note = "This was its sheet, should you want it back."
        await send(interaction, _sheet(RULESETS[character.rules], character.stats, "is deleted", note))

    @slash("import")
    async def import_file(
        self,
        interaction: Interaction,
        file: Upload | None = None,
        rules: OwnRules | None = None,
        replace: Annotated[bool, Option("Replace characters of the same name")] = False,
    ) -> None:
        """Save characters from D&D Beyond, a PDF sheet, Foundry, a stat block or a spreadsheet"""
        ruleset = await rules_here(interaction, rules)

        async def add(interaction: Interaction, imported: Imported) -> None:
            sheets = imported.creatures
            await _add_or_replace(interaction, ruleset, sheets, may_replace=replace)
            title = f"Saved {plural(len(sheets), 'character')} for {ruleset.words.key} ({imported.format})"
            card = Card(title, steps=import_steps(sheets, imported, ruleset.words))
            await send(interaction, private_card(card, gm=False))

        async def take(interaction: Interaction, content: bytes | str) -> None:
            imported = await read_apart(interaction, read_creatures, content, ruleset.words.key)
            await add_or_offer(interaction, imported, add, room=MAX_CREATURES)

        await uploads.receive(interaction, file, take)


def _restat(scene: Scene, stats: Stats, hp: int | None, *, is_new_maximum: bool = True) -> None:
    """It keeps its wounds, and one that had none is at its new maximum. What Aid has lent goes on top of that."""
    old = scene[ALONE]
    if is_new_maximum:
        stats = msgspec.structs.replace(stats, max_hp=stats.max_hp + lent_hit_points(old.conditions))
    if hp is None and old.hp >= old.max_hp:
        hp = stats.max_hp
    roster.edit(scene, [msgspec.structs.replace(old, **roster.sheet_fields(stats))], hp)


async def _add(interaction: Interaction, rules: Ruleset, sheets: list[Stats]) -> None:
    who, service = caller(interaction), interaction.client.service
    await service.make_room(who, len(msgspec.json.encode(sheets)))
    await service.characters.add(who.guild, who.user, rules.words.key, sheets)


async def _add_or_replace(interaction: Interaction, rules: Ruleset, sheets: list[Stats], *, may_replace: bool) -> None:
    if len({fold(sheet.name) for sheet in sheets}) < len(sheets):
        raise Refusal("Two of these have the same name. Give each character its own.")
    known = {fold(name): character for name, character in (await owned(interaction, rules)).items()}
    replacing = [sheet for sheet in sheets if fold(sheet.name) in known]
    if replacing and not may_replace:
        raise Refusal(
            f"You already have {listing([strong(s.name) for s in replacing])}. Add replace:True to overwrite."
        )
    who, service = caller(interaction), interaction.client.service
    await service.make_room(who, len(msgspec.json.encode(replacing)))
    await _add(interaction, rules, [sheet for sheet in sheets if fold(sheet.name) not in known])
    for sheet in replacing:
        old, act = known[fold(sheet.name)], partial(_restat, stats=sheet, hp=None)
        for notice in await service.alone(who, old.id, act, _notices, is_edit=True):
            await tell_other_channel(interaction, old.channel, notice)


def _notices(edit: Scene) -> list[Card]:
    """What the table of its fight is told of an edit."""
    return edit.cards[1:]


def _summary(character: Character) -> str:
    stats, state = character.stats, character.state
    extra = f" +{state.temporary_hp}" if state.temporary_hp else ""
    parts = [
        f"level {stats.level}",
        f"{state.hp}/{stats.max_hp}{extra} HP",
        *([f"{state.nonlethal} nonlethal"] if state.nonlethal else ()),
        f"AC {stats.ac}",
        *map(str, state.conditions),
    ]
    return f"{strong(stats.name)} ({character.rules}): {', '.join(parts)}{', in a fight' if character.playing else ''}"


def _sheet(rules: Ruleset, stats: Stats, state: str, *notes: str) -> Message:
    card = Card(f"{stats.name} ({rules.words.key}) {state}", [*notes], sheet_steps(stats, rules.words))
    return private_card(card, gm=False)
