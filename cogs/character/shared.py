"""What the /character subcommands share."""

import contextlib
from typing import Annotated

from bot.engine.access import HOW_TO_JOIN
from bot.engine.ruleset import Ruleset
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.names import pick
from bot.model.narration import Card
from bot.rules import are_kin
from bot.spelling import fold
from bot.ui import saved
from bot.ui.app import Interaction
from bot.ui.embeds import card_embed
from bot.ui.respond import caller
from bot.ui.slash import Option
from bot.ui.views import UNDELIVERED

Mine = Annotated[str, Option("One of your characters", saved.characters)]


async def owned(interaction: Interaction, rules: Ruleset) -> dict[str, Character]:
    who = caller(interaction)
    found = await interaction.client.service.characters.owned(who.guild, who.user)
    return {character.stats.name: character for character in found if character.rules == rules.words.key}


async def mine(interaction: Interaction, rules: Ruleset, typed: str) -> Character:
    """Of two with one name, the one for these rules comes before one for another revision of them."""
    who = caller(interaction)
    found = await interaction.client.service.characters.owned(who.guild, who.user)
    found.sort(key=lambda character: character.rules == rules.words.key)
    by_key = {fold(c.stats.name): c for c in found if are_kin(c.rules, rules.words.key)}
    if not (by_name := {character.stats.name: character for character in by_key.values()}):
        raise Refusal(f"You have no {rules.words.key} characters in this server. You can {HOW_TO_JOIN}")
    return by_name[pick(typed, by_name, f"among your {rules.words.key} characters")]


async def tell_other_channel(interaction: Interaction, channel: int, card: Card) -> None:
    """Where the bot may not post, that fight's log still has it."""
    interaction.client.trackers.follow_elsewhere(interaction, channel)
    with contextlib.suppress(*UNDELIVERED):
        await interaction.client.get_partial_messageable(channel).send(embed=card_embed(card, gm=False)[0])
