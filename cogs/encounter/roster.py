"""/encounter add, edit and remove."""

from functools import partial
from typing import Annotated, Any, Unpack

import discord
import msgspec
from msgspec.structs import replace

from bot.engine import lifecycle, roster
from bot.engine.access import all_named, authorise, named
from bot.engine.map_editing import note_if_unplaced
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import FOES, PARTY, Creature
from bot.model.names import find_many
from bot.model.narration import listing, strong
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.rules.common.spells.repertoire import castings_of
from bot.sheets import bestiary
from bot.sheets.lookup import sheet_for
from bot.sheets.mapping import build
from bot.spelling import fold
from bot.ui import saved, suggest
from bot.ui.app import Interaction
from bot.ui.heavy import read_apart
from bot.ui.respond import change, current, require_same_rules, rules_here
from bot.ui.sheet import creature_steps
from bot.ui.slash import Option, slash
from cogs.options import Hidden, MaxHp, Side, StatOptions, Subject, as_fields, edited_fields, with_class_option

MAX_COUNT = 100
Player = Annotated[discord.Member, Option("Who plays it. Default: the GM")]
Label = Annotated[str, Option("What to call it in this fight")]
Score = Annotated[int, Option("Its initiative score, not its bonus", within=(-99, 999))]


class Roster:
    @with_class_option
    @slash()
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("A monster (type cr 2 to search), or any name together with hp", saved.monsters)],
        count: Annotated[int, Option("How many", within=(1, MAX_COUNT))] = 1,
        label: Label = "",
        player: Player | None = None,
        side: Side = "",
        initiative: Score | None = None,
        hidden: Hidden = False,
        **stats: Unpack[StatOptions],
    ) -> None:
        """GM: add a monster or a character, starting a fight if there is none"""
        authorise(await current(interaction), interaction.user.id, "founder")
        rules = await rules_here(interaction)
        fields = as_fields(stats) | ({"name": label} if label else {})
        kept = await _kept(interaction, name, rules)
        read = partial(sheet_for, name, fields, rules.words, kept)
        may_be_slow = stats.keys() & {"abilities", "attacks", "traits"}
        sheet = await read_apart(interaction, read) if may_be_slow else read()
        monster = kept or bestiary.find(name, rules.words)
        before = (monster or Stats(name=name, max_hp=1)) if "abilities" in stats else None

        def act(scene: Scene) -> None:
            open_fight(scene, rules)
            first, *_ = roster.add(scene, [sheet] * count, **_placement(player, side, initiative, hidden))
            if hidden or (scene.fight.is_secret(first) and (stats or label or initiative is not None)):
                scene.card.audience = "gm"
            if player and count == 1 and first.name != sheet.name:
                scene.note(
                    f"That name was taken, so this is {first}. To change the first instead: /undo, /encounter edit."
                )
            if player and "hp" in stats and monster:
                way_out = "For a character that only shares its name, /undo and give the name as label."
                scene.note(f"Its other stats are those of the monster {strong(monster.name)}. {way_out}")
            _describe(scene, first, before)

        await change(interaction, "founder", act)

    @with_class_option
    @slash()
    async def edit(
        self,
        interaction: Interaction,
        creature: Annotated[str, Option("Names, a shared name or a side", suggest.creature_lists)],
        label: Label = "",
        player: Player | None = None,
        side: Side = "",
        initiative: Score | None = None,
        hidden: Hidden | None = None,
        max_hp: MaxHp | None = None,
        **stats: Unpack[StatOptions],
    ) -> None:
        """GM: change the stats, name, player or side of one creature or many"""
        placement = _placement(player, side, initiative, hidden)
        if not (stats or placement or label or max_hp):
            raise Refusal("Say what to change, such as hp:20 or ac:15.")

        built: dict[bytes, dict[str, Any]] = {}  # copies share one reading of the options

        def changed(before: Creature, words: Vocabulary) -> Creature:
            joins_party = {"side": PARTY} if player and not before.player and before.side == FOES else {}
            placed = replace(before, **joins_party | placement)
            fields = edited_fields(stats, label, max_hp, placed)
            if (key := msgspec.json.encode((fields, roster.sheet_fields(before, name="")))) not in built:
                built[key] = roster.sheet_fields(build(fields, words, before))
            return replace(placed, **built[key] if label else built[key] | {"name": before.name})

        if "abilities" in stats:  # these can be slow to read, so `built` is filled beforehand
            fight, rules = await current(interaction), await rules_here(interaction)
            authorise(fight, interaction.user.id, "gm")
            meant, _ = find_many(fight, creature, gm=True)
            await read_apart(interaction, lambda: [changed(before, rules.words) for before in meant])

        def act(scene: Scene) -> None:
            group = all_named(scene, creature)
            if label and len(group) > 1:
                raise Refusal("A label names one creature. Edit them one at a time to rename them.")
            edited = roster.edit(scene, [changed(before, scene.rules.words) for before in group], stats.get("hp"))
            revealed = [
                after for before, after in zip(group, edited, strict=True) if before.hidden and not after.hidden
            ]
            gives_numbers = bool(stats or max_hp) or initiative is not None
            scene.card.audience = "table"
            if any(after.hidden or (gives_numbers and scene.fight.is_secret(after)) for after in edited):
                scene.card.audience = "gm"
            if revealed:
                scene.card.audience = "both" if gives_numbers or label or len(scene.cards) > 1 else "table"
                scene.card.title = f"{_names(revealed)} {'is' if len(revealed) == 1 else 'are'} revealed"
            else:
                given = [
                    *as_fields(stats),
                    *placement,
                    *(key for key, value in (("label", label), ("max_hp", max_hp)) if value),
                ]
                scene.card.title = f"{_names(edited)}: {listing(given)} changed"
            if len(edited) == 1:
                _describe(scene, edited[0], group[0] if "abilities" in stats else None)

        await change(interaction, "gm", act)

    @slash()
    async def remove(self, interaction: Interaction, creature: Subject) -> None:
        """GM: take a creature out of the fight"""
        await change(interaction, "gm", lambda scene: roster.remove(scene, named(scene, creature)))


def open_fight(scene: Scene, rules: Ruleset) -> None:
    """Starts a fight if there is none, in the rules that the creatures were read for."""
    if not scene.fight.setup.running:
        lifecycle.start(scene, rules)
        scene.note(f"Started a {rules.words.key} fight, with you as its GM. For other rules, use /encounter start.")
    require_same_rules(scene, rules)


async def _kept(interaction: Interaction, typed: str, rules: Ruleset) -> Stats | None:
    """The GM's own comes first. Another member's stands in for a bundled monster only if it is picked as shared."""
    store, shelf, name = interaction.client.service.monsters, await saved.shelf_here(interaction), fold(typed)
    if own := await store.own(shelf, [name]):
        return own[0]
    if name.endswith(saved.SHARED) or not bestiary.find(typed, rules.words):
        return await store.shared(shelf, name.removesuffix(saved.SHARED))
    return None


def _names(creatures: list[Creature]) -> str:
    return listing([str(creature) for creature in creatures], most=2)


def _placement(player: discord.Member | None, side: str, initiative: int | None, hidden: bool | None) -> dict[str, Any]:
    if player and player.bot:
        raise Refusal("A bot cannot play a creature. Choose a person, or leave player out to run it as the GM.")
    given = {"player": player and player.id, "side": roster.side_named(side) if side else None}
    return {
        key: value for key, value in (given | {"initiative": initiative, "hidden": hidden}).items() if value is not None
    }


def _describe(scene: Scene, creature: Creature, before: Stats | None) -> None:
    scene.card.steps += creature_steps(scene.fight, creature, scene.rules.words, before)
    if creature.hp != creature.max_hp:
        scene.step("Now", scene.fight.health_of(creature))
    if not (creature.attacks or creature.actions or castings_of(scene.rules, creature)):
        scene.note(f"No attack is listed. To fight, it needs one, such as attacks:{scene.rules.words.example_attack}.")
    note_if_unplaced(scene, creature)
