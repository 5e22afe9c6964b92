"""What the /character subcommands share."""

import contextlib
from typing import Annotated

from bot.engine.access import HOW_TO_JOIN
from bot.engine.ruleset import Ruleset
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.names import pick
from bot.model.narration import Card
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
    if not (by_name := await owned(interaction, rules)):
        raise Refusal(f"You have no {rules.words.key} characters in this server. You can {HOW_TO_JOIN}")
    return by_name[pick(typed, by_name, f"among your {rules.words.key} characters")]


async def tell_other_channel(interaction: Interaction, channel: int, card: Card) -> None:
    """Where the bot may not post, that fight's log still has it."""
    interaction.client.trackers.follow_elsewhere(interaction, channel)
    with contextlib.suppress(*UNDELIVERED):
        await interaction.client.get_partial_messageable(channel).send(embed=card_embed(card, gm=False)[0])
