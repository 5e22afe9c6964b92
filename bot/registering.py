"""Giving Discord the commands, only when they differ from its copy, since creating commands is rationed."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

_COMPARED = (
    *("name", "description", "type", "value", "required", "autocomplete", "nsfw", "default_member_permissions"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
)
_GLOBAL_ONLY = ("contexts", "integration_types")
log = logging.getLogger(__name__)


async def register(tree: app_commands.CommandTree[Any], guild: discord.Object | None) -> None:
    keys = _COMPARED if guild else (*_COMPARED, *_GLOBAL_ONLY)
    ours = [_shape(command.to_dict(tree), keys) for command in tree.get_commands(guild=guild)]
    theirs = [_shape(command, keys) for command in await _registered(tree.client, guild)]
    if sorted(ours) != sorted(theirs):
        await tree.sync(guild=guild)
        log.info("Registered %d commands", len(ours))


async def _registered(client: discord.Client, guild: discord.Object | None) -> Sequence[Mapping[str, Any]]:
    """As Discord sends them. discord.py's AppCommand misreads contexts and integration types."""
    assert client.application_id is not None
    if guild:
        return await client.http.get_guild_commands(client.application_id, guild.id)
    return await client.http.get_global_commands(client.application_id)


def _shape(node: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    """What matters of a command. Discord's copy spells out empty values that ours leaves out."""
    given = [(key, str(node[key])) for key in keys if node.get(key) or type(node.get(key)) in (int, float)]
    return f"{given}{[_shape(child, keys) for child in node.get('options') or node.get('choices') or ()]}"
