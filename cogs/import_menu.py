"""Import this message, in the Apps menu of any message."""

import discord
from discord import app_commands

from bot.engine.access import authorise
from bot.errors import Refusal
from bot.ui import uploads
from bot.ui.app import Interaction
from bot.ui.funnel import funnel
from bot.ui.respond import current
from cogs.encounter.importing import import_into_fight


def _text_of(message: discord.Message) -> str:
    """Other bots post stat blocks as embeds."""
    lines: list[str | None] = [message.content]
    for embed in message.embeds:
        lines += [embed.title or embed.author.name, embed.description]
        lines += [part for field in embed.fields for part in (field.name, field.value)]
    return "\n".join(filter(None, lines))


async def _import(interaction: Interaction, message: discord.Message) -> None:
    async def take(interaction: Interaction, content: bytes | str) -> None:
        await import_into_fight(interaction, content, placement={})

    authorise(await current(interaction), interaction.user.id, "founder")
    files = [file for file in message.attachments if not (file.content_type or "").startswith("image/")]
    if len(files) > 1:
        raise Refusal("That message has several files. Attach one at a time to /encounter import.")
    if files:
        await uploads.receive(interaction, files[0], take)
    elif text := _text_of(message):
        await take(interaction, text)
    else:
        raise Refusal("That message has no text or file to import. Fracas does not read pictures.")


def import_menu() -> app_commands.ContextMenu:
    async def pressed(interaction: Interaction, message: discord.Message) -> None:
        await funnel(interaction, _import, message)

    return app_commands.ContextMenu(name="Import this message", callback=pressed)
