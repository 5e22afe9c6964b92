"""A simulated server with the real bot in it, a database that is thrown away, and people to play as."""

import contextlib
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import discord
import simcord
from discord import app_commands

from bot.client import Fracas
from bot.errors import Refusal
from bot.practice.lines import read_line
from bot.service import Service
from bot.store.database import Database, open_database
from bot.ui.message import whisper

SETTLE_SECONDS = 60  # simcord's 5 are too few for a large import on a busy machine
TOPIC = "Press Act on your turn, or type /help. Change seats with “Viewing as”. Nothing here is kept."


class Table:
    def __init__(self, env: simcord.Env, database: Database, names: Iterable[str]) -> None:
        self.env, self.database = env, database
        guild = env.create_guild("Fracas")
        self.channel = guild.create_text_channel("practice", topic=TOPIC)
        self.seats = {name: Seat(self, guild.add_member(env.create_user(name))) for name in names}

    @property
    def bot(self) -> Fracas:
        assert isinstance(self.env.bot, Fracas)
        return self.env.bot


class Seat(simcord.MemberActor):
    """A member whose typed lines run as commands. simcord's page runs only those picked from its list."""

    def __init__(self, table: Table, member: simcord.MemberActor) -> None:
        super().__init__(table.env, member.guild, member.user)
        self._table = table
        self.after_acting: Callable[[], Awaitable[None]] | None = (
            None  # after each press or typed line that changes the fight
        )

    async def click(self, *args: Any, **options: Any) -> simcord.InteractionResult:  # noqa: ANN401
        return await self._followed(super().click(*args, **options))

    async def select(self, *args: Any, **options: Any) -> simcord.InteractionResult:  # noqa: ANN401
        return await self._followed(super().select(*args, **options))

    async def _followed(self, act: Awaitable[simcord.InteractionResult]) -> simcord.InteractionResult:
        service, channel = self._table.bot.service, self._table.channel.id
        before = await service.current(channel)
        result = await act
        if self.after_acting and await service.current(channel) is not before:
            await self.after_acting()
        return result

    async def type(self, line: str) -> simcord.InteractionResult:
        name, options = read_line(line, self._table.bot.tree, self._table.seats)
        return await self._followed(self.slash(self._table.channel, name, **options))

    async def press(self, label: str) -> simcord.InteractionResult:
        """The newest button or menu entry whose label begins so."""
        for message in reversed(self._table.channel.history(viewer=self)):
            for menu in (child for child in _components(message) if isinstance(child, discord.SelectMenu)):
                if entry := next((option for option in menu.options if option.label.startswith(label)), None):
                    return await self.select(message, [entry.value], custom_id=menu.custom_id)
            for found in labels(message):
                if found.startswith(label):
                    return await self.click(message, label=found)
        raise LookupError(f"{self.name} sees no button {label}")

    async def send(
        self,
        channel: simcord.ChannelHandle,
        content: str = "",
        *,
        reply_to: Any = None,  # noqa: ANN401
        attachments: Sequence[tuple[str, bytes]] = (),
    ) -> discord.Message:
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, reply_to=reply_to, attachments=attachments)
        try:
            if response := (await self.type(content)).response:
                return response.message
            fault = "That command opens a form. Pick it from the list that / opens."
        except (Refusal, simcord.OptionError) as error:
            fault = str(error)
        # The line is shown so that it can be put right, and privately, since it may hold a GM's secrets.
        answer = (await self.slash(channel, note.name, text=f"{content[:1000]}\n{fault}")).response
        assert answer is not None
        return answer.message


@app_commands.command()
@app_commands.describe(text="What to note")
async def note(interaction: discord.Interaction[Any], text: str) -> None:
    """Practice table: a note that only you see"""
    await interaction.response.send_message(whisper(text).content, ephemeral=True)


def _components(message: discord.Message) -> list[object]:
    return [child for row in message.components if isinstance(row, discord.ActionRow) for child in row.children]


def labels(message: discord.Message) -> list[str]:
    return [button.label or "" for button in _components(message) if isinstance(button, discord.Button)]


def new_bot(database: Database) -> Fracas:
    bot = Fracas(Service(database), tracker_delay=0, shard_count=1)
    bot.tree.add_command(note)
    return bot


@contextlib.asynccontextmanager
async def open_table(names: Iterable[str]) -> AsyncIterator[Table]:
    with tempfile.TemporaryDirectory(prefix="fracas-practice-") as folder:
        async with (
            open_database(Path(folder) / "practice.db") as database,
            simcord.run(bot := new_bot(database), settle_timeout=SETTLE_SECONDS) as env,
        ):
            assert bot.user is not None
            await bot.user.edit(username="Fracas")
            table = Table(env, database, names)
            await env.settle()
            yield table
