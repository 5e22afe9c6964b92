"""`fracas run`: the bot on Discord, until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import re
import signal

import aiohttp
import discord
import yarl

from bot.client import Fracas
from bot.config import Config, SetupError
from bot.service import Service
from bot.store.database import open_database

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


class Redacting(logging.Formatter):
    """Keeps the bot's token, and the short-lived ones in interactions, out of every log line."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = re.compile(rf"""{re.escape(token)}|(?<=['"]token['"]: ['"])[^'"]+|(?<=/)[\w-]{{60,}}""")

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
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows, where Ctrl-C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_database(config.database) as database:
        bot = Fracas(Service(database), guild=config.guild, shard_count=config.shard_count, shard_ids=config.shard_ids)
        async with bot:
            serving, stopping = asyncio.create_task(_serve(bot, config)), asyncio.create_task(stop.wait())
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if serving.done():
                serving.result()
        serving.cancel()


def _set_up_process(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(config.token))
    logging.basicConfig(level=config.log_level, handlers=[handler])
    if config.log_level != "DEBUG":
        logging.getLogger("discord").setLevel(max(logging.WARNING, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if config.api_url:
        discord.http.Route.BASE = config.api_url
    if config.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url)


async def _serve(bot: Fracas, config: Config) -> None:
    try:
        await bot.login(config.token)
        if config.gateway_url and not bot.shard_count:  # or discord.py would take Discord's address with the count
            bot.shard_count, *_ = await bot.http.get_bot_gateway()
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Fracas is starting as {bot.user}. Invite it to a server: {invite}", flush=True)
        gc.freeze()  # all that is loaded by now stays, so no collection need walk it again
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(
            "Discord refused DISCORD_TOKEN. Reset the token in the developer portal, and put it in .env"
        ) from None
    except discord.Forbidden:
        raise SetupError(
            f"cannot register commands in server {config.guild}. Invite the bot there first: {discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)}"
        ) from None
    except (
        discord.HTTPException,
        discord.ConnectionClosed,
        discord.GatewayNotFound,
        aiohttp.ClientError,
        OSError,
    ) as error:
        raise SetupError(f"cannot reach Discord: {' '.join(str(error).split())[:200]}") from None
