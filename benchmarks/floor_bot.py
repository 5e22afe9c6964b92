"""The floor: a stock discord.py bot that answers /floor with one fixed card. No rules, no dice, no database.

The other benchmarks start it, with the stand-in's addresses in its environment.
"""

import os
import sys

import discord
import yarl


class Floor(discord.Client):
    async def setup_hook(self) -> None:
        tree = discord.app_commands.CommandTree(self)
        tree.add_command(floor)
        await tree.sync()


@discord.app_commands.command(description="Answer with a fixed card")
async def floor(interaction: discord.Interaction, actor: str, target: str) -> None:
    card = discord.Embed(title=f"{actor} and {target}")
    for step in range(4):
        card.add_field(name=f"Step {step}", value="A line of narration about as long as a real one.", inline=False)
    await interaction.response.send_message(embed=card)


if __name__ == "__main__":
    if not {"DISCORD_API_URL", "DISCORD_GATEWAY_URL"} <= os.environ.keys():
        sys.exit("The floor runs only against the stand-in: use python -m benchmarks.against_floor")
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Floor(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
