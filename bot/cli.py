"""The `fracas` program."""

import argparse
import asyncio
import contextlib
import importlib.util
import io
import os
import signal
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from bot.config import Config, SetupError, read_config
from bot.store.database import StorageError, back_up

_GET_PRACTICE = 'install the practice extra: uv tool install ".[practice]" in a clone'
_NO_PRACTICE = f"the practice table and the demo need simcord. To get it, {_GET_PRACTICE}"
_NOTHING_TO_RUN = (
    "there is no DISCORD_TOKEN, and the practice table is not installed. Either create a bot at "
    f"https://discord.com/developers/applications and put its token in .env, or {_GET_PRACTICE}"
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fracas", description="With no command: run if there is a token, else practice.")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN")
    practice = commands.add_parser("practice", help="open a sample fight in your browser; needs no token")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("demo", help="print a sample fight and exit")
    commands.add_parser("backup", help="copy the database, even while the bot runs").add_argument("file", type=Path)
    return parser


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # like Ctrl-C, until a command sets its own
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # redirected on Windows, it is cp1252
    try:
        with contextlib.suppress(KeyboardInterrupt):
            if (arguments := _parser().parse_args()).version:
                from importlib.metadata import version  # most of a megabyte, which the bot itself can do without

                print(f"Fracas {version('fracas')}")
            else:
                _dispatch(arguments, read_config())
    except (SetupError, StorageError) as error:
        sys.exit(f"fracas: {error}")
    except BrokenPipeError:  # as in `fracas demo | head`; the last flush must find somewhere to write
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(arguments: argparse.Namespace, config: Config) -> None:
    command = arguments.command or ("run" if config.token else "practice")
    if command == "backup":
        try:
            back_up(config.database, arguments.file)
        except KeyboardInterrupt:
            raise SetupError("the backup was interrupted. Run it again") from None
        print(f"Backed up {config.database} to {arguments.file}")
    elif command == "run":
        from bot.run import run

        _run_quickly(run(config))
    elif importlib.util.find_spec("simcord") is None:
        raise SetupError(_NO_PRACTICE if arguments.command else _NOTHING_TO_RUN)
    elif command == "demo":
        from bot.practice.demo import demo

        asyncio.run(demo())
    else:
        from bot.practice.browser import practice

        asyncio.run(practice(opens_browser=not getattr(arguments, "no_browser", False)))


def _run_quickly(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        uvloop.run(work)
