"""/lookup."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.engine.features import actions_of, own_features
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.model.abilities import Action, Feature
from bot.model.names import pick
from bot.model.narration import Card, Step
from bot.spelling import fold
from bot.ui.app import Interaction
from bot.ui.cards import private_card
from bot.ui.reference import ability_card, bundled_cards, entry_names, monster_card
from bot.ui.respond import current, rules_here, send
from bot.ui.saved import SHARED, shelf_here
from bot.ui.slash import Option, slash
from bot.ui.suggest import Choices, matching
from cogs.options import OwnRules


async def _kept_names(interaction: Interaction, rules: Ruleset) -> list[str]:
    store, shelf = interaction.client.service.monsters, await shelf_here(interaction, rules.words.key)
    return [*await store.own_names(shelf), *(f"{name}{SHARED}" for name in await store.shared_names(shelf))]


async def _suggest(interaction: Interaction, typed: str) -> Choices:
    rules = await rules_here(interaction, interaction.namespace.rules)
    return matching([*await _kept_names(interaction, rules), *entry_names(rules)], typed)


async def _kept(interaction: Interaction, name: str, rules: Ruleset) -> list[Card]:
    store, shelf = interaction.client.service.monsters, await shelf_here(interaction, rules.words.key)
    if fold(name).endswith(SHARED):
        shared = await store.shared(shelf, fold(name).removesuffix(SHARED))
        return [monster_card(shared, rules)] if shared else []
    return [monster_card(stats, rules) for stats in await store.own(shelf, [fold(name)])]


async def _in_play(interaction: Interaction, name: str, rules: Ruleset) -> list[Card]:
    """As the caller's own creature has it now. A GM's are all of them."""
    fight, user, key = await current(interaction), interaction.user.id, fold(name)
    if not fight.setup.running or fight.setup.rules != rules.words.key:
        return []
    scene = Scene(fight, rules)
    for creature in (c for c in fight if c.player == user or fight.is_gm(user)):
        abilities: list[Feature | Action] = [
            held.feature for held in own_features(scene, creature) if not held.feature.power
        ]
        abilities += (action for action, _ in actions_of(scene, creature))
        if key not in rules.words.conditions and (found := next((a for a in abilities if fold(a.name) == key), None)):
            return [ability_card(found, f"As {creature.name} has it.")]
    return []


async def _entries(interaction: Interaction, name: str, rules: Ruleset) -> list[Card]:
    own = await _kept(interaction, name, rules) or await _in_play(interaction, name, rules)
    return [*own, *bundled_cards(name, rules)]


class Lookup(Cog):
    @slash()
    async def lookup(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("A monster, spell, feature or condition", _suggest)],
        rules: OwnRules | None = None,
    ) -> None:
        """Read a whole monster, spell, feature or condition, privately"""
        ruleset = await rules_here(interaction, rules)
        if not (cards := await _entries(interaction, name, ruleset)):
            names = [*await _kept_names(interaction, ruleset), *entry_names(ruleset)]
            what = f"a {ruleset.words.key} monster, spell, feature or condition"
            cards = await _entries(interaction, pick(name, names, what), ruleset)
        first, *others = cards
        more = [step for card in others for step in (Step(f"Also: {card.title}", card.steps[0].lines), *card.steps[1:])]
        await send(interaction, private_card(Card(first.title, steps=[*first.steps, *more]), gm=True))
