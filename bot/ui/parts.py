"""A message as the arguments that discord.py sends."""

import asyncio
import io
import time
from typing import Any

import discord

from bot.model.encounter import Encounter
from bot.service.pace import charge
from bot.ui.message import Message
from bot.ui.views import ReusedRow, view_of

MAP_FILE = "map.png"


async def parts_of(message: Message, row: ReusedRow | None = None) -> dict[str, Any]:
    """`row` already shows its buttons."""
    parts: dict[str, Any] = {"content": message.content}
    if message.embed is not None:
        parts["embed"] = message.embed
    if message.buttons or message.menus:
        parts["view"] = row or view_of(message)
    if message.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, message.pings)])
    if message.file:
        parts["files"] = [discord.File(io.BytesIO(message.file[1]), message.file[0])]
    if message.map_of is not None and message.embed is not None:
        message.embed.set_image(url=f"attachment://{MAP_FILE}")
        file, seconds = await asyncio.to_thread(_map_file, message.map_of)
        parts["files"] = [file]
        charge.get()(seconds)
    return parts


def as_edit(parts: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it is not told to clear."""
    edit = {"embed": None, "view": None, "attachments": parts.get("files", [])} | parts
    edit.pop("files", None)
    return edit


def _map_file(fight: Encounter) -> tuple[discord.File, float]:
    from bot.ui import picture  # Pillow is loaded only for a table that uses a map

    began, view = time.thread_time(), picture.view_of(fight)
    file = discord.File(io.BytesIO(picture.draw(view)), MAP_FILE, description=picture.alt_text(view))
    return file, time.thread_time() - began
