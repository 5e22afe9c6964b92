"""/server."""

from typing import Annotated

from discord.ext.commands import Cog

from bot.errors import Refusal
from bot.rules import RULESETS
from bot.ui.app import Interaction
from bot.ui.message import Message
from bot.ui.respond import caller, send, usual_rules
from bot.ui.slash import Option, slash

Usual = Annotated[str, Option("For new fights and characters that name none", choices={key: key for key in RULESETS})]


class Server(Cog):
    @slash()
    async def server(self, interaction: Interaction, rules: Usual | None = None) -> None:
        """See this server's default rules. With Manage Server, choose them"""
        if rules is None:
            text = f"This server's default rules are {await usual_rules(interaction)}. Add rules to change them."
            await send(interaction, Message(text, private=True))
            return
        if not interaction.permissions.manage_guild:
            raise Refusal("That takes the Manage Server permission. For one fight, use /encounter start with rules.")
        await interaction.client.service.servers.set_usual_rules(caller(interaction).guild, rules)
        await send(interaction, Message(f"New fights and characters in this server now follow {rules} by default."))
