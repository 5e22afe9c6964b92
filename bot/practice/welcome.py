"""The message in view when the practice table opens."""

from discord import Embed

from bot.practice.sample import GM
from bot.practice.table import Table
from bot.ui.embeds import INK

# For the GM's seat. They must work in this order whatever the dice do.
SUGGESTIONS = {
    "/charge target:Ogre": "Brak is up, and runs at the ogre",
    "/tumble actor:Pip target:Goblin 1": "Pip dives past a goblin",
    "/overrun actor:Ogre target:Brak": "the ogre barges through",
    "/morale targets:Goblin": "do the goblins run?",
}


async def welcome(table: Table) -> None:
    for line in ("/encounter show", "/map show"):
        await table.seats[GM].type(line)
    lines = [
        "You are the **GM**. Type these in the box below, one at a time:",
        *(f"`{line}` {effect}" for line, effect in SUGGESTIONS.items()),
        "",
        "To sit as a player, use **Viewing as** at the top. `/undo` takes a command back, and `/help` has the rest.",
    ]
    embed = Embed(title="Welcome to the practice table", description="\n".join(lines), colour=INK)
    # From the bot, since the page opens at the bot's last message.
    await table.bot.get_partial_messageable(table.channel.id).send(embed=embed)
    await table.env.settle()
