"""/encounter add, edit and remove."""

from typing import Annotated, Any, Unpack

import discord
from msgspec.structs import replace

from bot.engine import lifecycle, roster
from bot.engine.access import authorise, named
from bot.engine.map_editing import note_if_unplaced
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import FOES, PARTY, Creature
from bot.model.narration import listing
from bot.sheets.lookup import sheet_for
from bot.sheets.mapping import build
from bot.store.sheets import SERVER, Shelf
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.respond import caller, change, current, require_same_rules, rules_here
from bot.ui.sheet import creature_steps
from bot.ui.slash import Option, slash
from cogs.options import Hidden, MaxHp, Side, StatOptions, Subject, as_fields, edited_fields

MAX_COUNT = 100
Player = Annotated[discord.Member, Option("Who plays it. Default: the GM")]
Label = Annotated[str, Option("What to call it in this fight")]
Score = Annotated[int, Option("Its initiative score, not its bonus", within=(-99, 999))]


class Roster:
    @slash()
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("A monster, or any name together with hp", suggest.monsters)],
        count: Annotated[int, Option("How many", within=(1, MAX_COUNT))] = 1,
        label: Label = "",
        player: Player | None = None,
        side: Side = "",
        initiative: Score | None = None,
        hidden: Hidden = False,
        **stats: Unpack[StatOptions],
    ) -> None:
        """GM: add a monster or a character, starting a 5e fight if there is none"""
        authorise(await current(interaction), interaction.user.id, "founder")
        rules = await rules_here(interaction)
        kept = await interaction.client.service.sheet_store.sheet(
            Shelf(caller(interaction).guild, SERVER, rules.words.key), name
        )
        sheet = sheet_for(name, as_fields(stats) | ({"name": label} if label else {}), rules.words, kept and kept.stats)

        def act(scene: Scene) -> None:
            open_fight(scene, rules)
            first, *_ = roster.add(scene, [sheet] * count, **_placement(player, side, initiative, hidden))
            if hidden or (scene.fight.is_secret(first) and (stats or label or initiative is not None)):
                scene.card.audience = "gm"
            if player and count == 1 and first.name != sheet.name:
                scene.note(
                    f"That name was taken, so this is {first}. To change the first instead: /undo, /encounter edit."
                )
            _describe(scene, first)

        await change(interaction, "founder", act)

    @slash()
    async def edit(
        self,
        interaction: Interaction,
        creature: Subject,
        label: Label = "",
        player: Player | None = None,
        side: Side = "",
        initiative: Score | None = None,
        hidden: Hidden | None = None,
        max_hp: MaxHp | None = None,
        **stats: Unpack[StatOptions],
    ) -> None:
        """GM: change a creature's stats, name, player or side"""
        placement = _placement(player, side, initiative, hidden)
        if not (stats or placement or label or max_hp):
            raise Refusal("Say what to change, such as hp:20 or ac:15.")

        def act(scene: Scene) -> None:
            before = named(scene, creature)
            fields = edited_fields(stats, label, max_hp, before.hp, before.max_hp)
            joins_party = {"side": PARTY} if player and not before.player and before.side == FOES else {}
            after = replace(
                before, **roster.sheet_fields(build(fields, scene.rules.words, before)) | joins_party | placement
            )
            after = roster.edit(scene, before, after, stats.get("hp"))
            is_revealed = before.hidden and not after.hidden
            holds_secrets = stats or max_hp or initiative is not None or after.hidden or (is_revealed and label)
            scene.card.audience = "table"
            if holds_secrets and (scene.fight.is_secret(after) or is_revealed):
                scene.card.audience = "both" if is_revealed else "gm"
            changed = listing([*stats, *placement, *["label"] * bool(label), *["max_hp"] * bool(max_hp)])
            scene.card.title = f"{after} is revealed" if is_revealed else f"{after}: {changed} changed"
            _describe(scene, after)

        await change(interaction, "gm", act)

    @slash()
    async def remove(self, interaction: Interaction, creature: Subject) -> None:
        """GM: take a creature out of the fight"""
        await change(interaction, "gm", lambda scene: roster.remove(scene, named(scene, creature)))


def open_fight(scene: Scene, rules: Ruleset) -> None:
    """Starts a fight if there is none, in the rules that the creatures were read for."""
    if not scene.fight.setup.running:
        lifecycle.start(scene, rules)
        scene.note(f"Started a {rules.words.key} fight, with you as its GM. For 3.5 or 1e, use /encounter start.")
    require_same_rules(scene, rules)


def _placement(player: discord.Member | None, side: str, initiative: int | None, hidden: bool | None) -> dict[str, Any]:
    if player and player.bot:
        raise Refusal("A bot cannot play a creature. Choose a person, or leave player out to run it as the GM.")
    given = {"player": player and player.id, "side": roster.side_named(side) if side else None}
    return {
        key: value for key, value in (given | {"initiative": initiative, "hidden": hidden}).items() if value is not None
    }


def _describe(scene: Scene, creature: Creature) -> None:
    scene.card.steps += creature_steps(scene.fight, creature, scene.rules.words)
    if creature.hp != creature.max_hp:
        scene.step("Now", scene.fight.health_of(creature))
    if not creature.attacks:
        scene.note("No attack is listed. To fight, it needs one, such as attacks:spear +3 1d6+1.")
    note_if_unplaced(scene, creature)
