"""Getting what is to be imported: a file, or a form to paste into.

A form's id holds its command and options, and sending it runs that command again, so it outlives any restart.
"""

import json
from collections.abc import Awaitable, Callable

import discord

from bot.errors import Refusal
from bot.importing.results import check_size
from bot.ui.app import Interaction
from bot.ui.funnel import unknown
from bot.ui.message import Button, Message, whisper
from bot.ui.respond import send
from bot.ui.views import MAX_ID, custom_id, on_press

Take = Callable[[Interaction, bytes | str], Awaitable[None]]
_FENCE = "```"


async def receive(interaction: Interaction, file: discord.Attachment | None, take: Take) -> None:
    if "pasted" in interaction.extras:
        await take(interaction, interaction.extras["pasted"])
    elif file is None:
        assert interaction.command is not None
        options = json.dumps(interaction.extras["options"], ensure_ascii=False, separators=(",", ":"))
        await _open_form(interaction, (interaction.command.qualified_name, options))
    else:
        check_size(file.size)
        async with interaction.client.flood.account(interaction.user.id).download:  # one in memory at a time
            await take(interaction, await file.read())


async def _open_form(interaction: Interaction, command: tuple[str, ...], text: str | None = None) -> None:
    if len(form_id := custom_id("form", command)) > MAX_ID:
        raise Refusal("Those options are too long to go with a form. Shorten them, or attach a file.")
    form = discord.ui.Modal(title="Import", custom_id=form_id)
    form.add_item(
        discord.ui.TextInput(
            label="Stat blocks, spreadsheet rows or JSON",
            placeholder="Up to 4,000 characters. For more, attach a file to the command.",
            style=discord.TextStyle.paragraph,
            custom_id="text",
            default=text,
        )
    )
    form.stop()  # nothing waits on it
    await interaction.extras["answer"].open(form)


@on_press("form")
async def _submitted(interaction: Interaction, name: str, *rest: str) -> None:
    *options, interaction.extras["pasted"] = rest
    command = next((each for each in interaction.client.tree.walk_commands() if each.qualified_name == name), None)
    if not isinstance(command, discord.app_commands.Command):
        return await unknown(interaction)
    try:
        await command.extras["run"](interaction, command.binding, json.loads(":".join(options)))
    except Refusal as refusal:
        (offer,) = edit_offer(interaction)
        offer.content = whisper(str(refusal)).content
        await send(interaction, offer)


def edit_offer(interaction: Interaction) -> list[Message]:
    """If something was pasted, a message that keeps it, with a button that brings it back in the form."""
    if "pasted" not in interaction.extras:
        return []
    embed = discord.Embed(title="What you pasted", description=f"{_FENCE}\n{interaction.extras['pasted']}\n{_FENCE}")
    _, *command = (interaction.custom_id or "").split(":")
    return [Message(embed=embed, buttons=[Button("Edit the paste", "edit", tuple(command))], private=True)]


@on_press("edit")
async def _edit(interaction: Interaction, *command: str) -> None:
    kept = interaction.message.embeds[0].description if interaction.message and interaction.message.embeds else ""
    await _open_form(interaction, command, (kept or "").removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}"))
