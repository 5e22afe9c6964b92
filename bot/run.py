"""`fracas run`: the bot on Discord, until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import re
import sys

import aiohttp
import discord
import yarl

from bot.client import Fracas
from bot.config import Config, SetupError
from bot.service import Service
from bot.shards import claim_shards
from bot.signals import on_stop
from bot.store.database import open_database, require_safe_for_several_writers
from bot.store.unshown import open_unshown
from bot.ui.delivery import show_what_a_crash_hid

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_REFUSED = "Discord refused DISCORD_TOKEN. Reset the token in the developer portal, and put it in .env"
_CLOSE_CODES = {
    4004: _REFUSED,
    4010: "Discord refused these shards. Check SHARD_COUNT and SHARD_IDS",
    4011: "Discord wants more shards for this many servers. Raise SHARD_COUNT, or leave it unset",
}


class Redacting(logging.Formatter):
    """Keeps the bot's token, and the short-lived ones in interactions, out of every log line."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = re.compile(rf"{re.escape(token)}|[\w-]{{100,}}")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[token]", super().format(record))


async def run(config: Config) -> None:
    if not config.token:
        raise SetupError(
            "there is no DISCORD_TOKEN. Put your bot's token in .env, or try `fracas practice` without one"
        )
    if not re.fullmatch(r"[\w.-]+", config.token, re.ASCII):
        raise SetupError("DISCORD_TOKEN holds characters that no token has. Copy it again from the developer portal")
    _set_up_process(config)
    stop = asyncio.Event()
    on_stop(stop.set)
    # Only the serving is cancelled, never the closing of what it opened.
    async with contextlib.AsyncExitStack() as opened:
        serving = asyncio.create_task(_serve(config, opened))
        serving.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            while serving.cancel():  # discord.py swallows a cancellation that comes while it reconnects
                await asyncio.wait([serving], timeout=0.1)
        if not serving.cancelled():
            serving.result()


def _set_up_process(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(config.token))
    logging.basicConfig(level=config.log_level, handlers=[handler])
    if config.log_level != "DEBUG":
        logging.getLogger("discord").setLevel(max(logging.WARNING, logging.getLogger().level))
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)  # it would log every fight, secrets and all
    sys.setswitchinterval(0.001)  # the event loop waits this long for a busy thread, at each of its turns
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if config.api_url:
        discord.http.Route.BASE = config.api_url
    if config.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url)


async def _serve(config: Config, opened: contextlib.AsyncExitStack) -> None:
    if config.shard_ids and len(config.shard_ids) != config.shard_count:
        require_safe_for_several_writers()
    folder = opened.enter_context(claim_shards(config))
    log.debug("Opening %s", config.database)
    service = Service(await opened.enter_async_context(open_database(config.database)))
    bot = Fracas(service, guild=config.guild, shard_count=config.shard_count, shard_ids=config.shard_ids)
    bot.unshown = opened.enter_context(open_unshown(folder / f"unshown-{min(config.shard_ids or [0])}"))
    await opened.enter_async_context(bot)
    try:
        await bot.login(config.token)
        if config.gateway_url and not bot.shard_count:  # or discord.py would take Discord's address with the count
            bot.shard_count, *_ = await bot.http.get_bot_gateway()
        await show_what_a_crash_hid(bot)
        print(f"Fracas is starting as {bot.user}. Invite it to a server: {_invite(bot)}", flush=True)
        gc.freeze()  # all that is loaded by now stays, so no collection need walk it again
        await bot.connect()
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise SetupError(_explain(error, bot, config)) from None


def _invite(bot: Fracas) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


def _explain(error: Exception, bot: Fracas, config: Config) -> str:
    if isinstance(error, discord.LoginFailure):
        return _REFUSED
    if isinstance(error, discord.ConnectionClosed) and error.code in _CLOSE_CODES:
        return _CLOSE_CODES[error.code]
    if isinstance(error, discord.Forbidden | discord.NotFound) and config.guild and bot.application_id:
        return f"cannot register commands in server {config.guild}. Invite the bot there first: {_invite(bot)}"
    cause = " ".join(str(error).replace(config.token, "[token]").split())[:200] or type(error).__name__
    return f"cannot connect to Discord: {cause}"
