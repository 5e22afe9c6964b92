"""/roll."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.dice import Dice
from bot.model.narration import strong
from bot.ui.app import Interaction
from bot.ui.message import Message
from bot.ui.respond import send
from bot.ui.slash import Option, slash
from bot.ui.text import clip, markdown


class Roll(Cog):
    @slash()
    async def roll(
        self,
        interaction: Interaction,
        expression: Annotated[str, Option("Such as 2d6+3, 4d6kh3 or 2d20kl1")],
        secret: Annotated[bool, Option("Only you see it")] = False,
    ) -> None:
        """Roll dice, with or without a fight"""
        roll = Dice().roll(expression)
        await send(
            interaction,
            Message(f"🎲 {clip(markdown(roll.text), 1700)} = {markdown(strong(roll.total))}", private=secret),
        )
