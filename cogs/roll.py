"""/roll."""

from functools import partial
from typing import Annotated

from discord.ext.commands import Cog

from bot.dice import Dice, split_comment
from bot.model.narration import strong
from bot.service.pace import restartable
from bot.spelling import printable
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
        expression: Annotated[str, Option("Such as 2d6+3, 4d6k3 or 1d20+5 adv. Other words are a comment")],
        secret: Annotated[bool, Option("Only you see it")] = False,
    ) -> None:
        """Roll dice, with or without a fight"""
        await send(interaction, Message(await restartable(partial(_rolled, expression)), private=secret))


async def _rolled(expression: str) -> str:
    dice, comment = split_comment(expression)
    roll = Dice().roll(dice)
    about = f"{markdown(printable(comment))}: " if comment else ""
    return f"🎲 {clip(about + markdown(roll.text), 1800)} = {markdown(strong(roll.total))}"
