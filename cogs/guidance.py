"""/help, /rules and /odds."""

import inspect
from typing import Annotated, Unpack, get_args

import discord
from discord.ext.commands import Cog

from bot.engine.stages import MANOEUVRES
from bot.model.names import pick
from bot.model.terms import Edge
from bot.rules.fifth.shove import How
from bot.rules.odds import tell_odds
from bot.rules.orders import manoeuvre_named
from bot.rules.third.content.in_a_grapple import DEEDS
from bot.rules.third.tumble import How as TumbleHow
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.embeds import INK
from bot.ui.help import CREDITS, HELP, PRIVACY, SMALL_PRINT
from bot.ui.message import Button, Message
from bot.ui.respond import look, rules_here, send
from bot.ui.slash import Option, slash
from bot.ui.text import unwrapped
from bot.ui.views import on_press
from cogs.options import Acting, Rules, Target, Weapon

BASICS = "basics"
_WAYS = (*get_args(How), *get_args(TumbleHow), *DEEDS)
_ALL = {name: found for known in MANOEUVRES.values() for name, found in sorted(known.items())}


async def _topics(interaction: Interaction, typed: str) -> suggest.Choices:
    """There are more than the 25 that Discord allows as fixed choices. Those of the rules here come first."""
    here = (await rules_here(interaction)).manoeuvres
    return suggest.matching([BASICS, *sorted(here), *_ALL], typed)


class OddsOptions(Acting, total=False):
    attack: Weapon
    edge: Annotated[Edge, Option("5e: with advantage or disadvantage")]
    bonus: Annotated[str, Option("Added to the roll, such as +2 or +1d4")]
    how: Annotated[
        str,
        Option("For a shove, or a 3.5 tumble or grapple", choices={how: how for how in _WAYS}),
    ]


@on_press("credits")
async def show_credits(interaction: Interaction) -> None:
    embed = discord.Embed(description=f"**Privacy**\n{PRIVACY}\n\n**Credits**\n{CREDITS}", colour=INK)
    await send(interaction, Message(embed=embed, private=True))


class Guidance(Cog):
    @slash("help")
    async def show_help(self, interaction: Interaction) -> None:
        """How to begin"""
        embed = discord.Embed(title="Fracas referees your fights", colour=INK)
        for name, value in HELP.items():
            embed.add_field(name=name, value=value, inline=False)
        embed.set_footer(text=SMALL_PRINT)
        await send(
            interaction, Message(embed=embed, private=True, buttons=[Button("Privacy and credits", "credits", ())])
        )

    @slash()
    async def rules(
        self,
        interaction: Interaction,
        manoeuvre: Annotated[str, Option("Default: the basics", _topics)] = BASICS,
        rules: Rules | None = None,
    ) -> None:
        """How a manoeuvre works, in this fight's rules or others"""
        ruleset = await rules_here(interaction, rules)
        manoeuvre = pick(manoeuvre, [BASICS, *_ALL], "a rule that /rules explains")
        text = inspect.getdoc(ruleset) or "" if manoeuvre == BASICS else manoeuvre_named(ruleset, manoeuvre).explanation
        embed = discord.Embed(
            title=f"{manoeuvre.capitalize()} in {ruleset.words.key}", description=unwrapped(text), colour=INK
        )
        others = ", ".join(sorted({BASICS, *ruleset.manoeuvres} - {manoeuvre}))
        embed.add_field(name="/rules also explains", value=others)
        await send(interaction, Message(embed=embed, private=True))

    @slash()
    async def odds(
        self,
        interaction: Interaction,
        manoeuvre: Annotated[
            str, Option("What to weigh", choices={name: name for name, m in _ALL.items() if m.has_odds})
        ],
        target: Target,
        **options: Unpack[OddsOptions],
    ) -> None:
        """The exact chance of a manoeuvre or an attack, for your eyes only"""
        await look(interaction, "table", lambda scene: tell_odds(scene, manoeuvre, {"target": target, **options}))
