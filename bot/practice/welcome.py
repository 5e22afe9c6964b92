"""The message in view when the practice table opens."""

from discord import Embed

from bot.practice.sample import GM
from bot.practice.table import Table
from bot.ui.embeds import INK

# For the GM's seat. They must work in this order whatever the dice do.
SUGGESTIONS = (
    "/charge target:Ogre",
    "/tumble actor:Pip target:Goblin 1",
    "/overrun actor:Ogre target:Brak",
    "/morale targets:Goblin",
)


async def welcome(table: Table) -> None:
    for message in table.channel.history():
        if message.attachments:  # each half-drawn map would slow the page, and jolt it as it loads
            await message.delete()
    for line in ("/encounter show", "/map show"):
        await table.seats[GM].type(line)
    lines = [
        "You are the **GM**, and Brak is up. Type these below, in turn:",
        *(f"`{line}`" for line in SUGGESTIONS),
        "Where Enter opens a list of options, the arrow at the right sends.",
        "Change seats with **Viewing as**, at the top. Lost? `/help`",
    ]
    embed = Embed(title="Welcome to the practice table", description="\n".join(lines), colour=INK)
    # From the bot, since the page opens at the bot's last message.
    await table.bot.get_partial_messageable(table.channel.id).send(embed=embed)
    await table.env.settle()
