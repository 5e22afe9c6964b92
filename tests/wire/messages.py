"""Messages and interactions, as their readers would see them."""

from __future__ import annotations

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from tests.wire.limits import Json, embed_texts, walk_components

APP_ID = "900000000000000001"
GUILD_ID = "900000000000000002"
OWNER_ID = "900000000000000003"
TIMESTAMP = "2027-01-01T00:00:00+00:00"
BOT_USER: Json = {"id": APP_ID, "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
TOKEN_PREFIX = "aW50ZXJhY3Rpb246" * 10  # before an interaction's id, to make a token as long as Discord's
ANSWER_DEADLINE_S = 3.0
EPHEMERAL = 1 << 6

# Interaction callback types.
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9

_counter = itertools.count()


def snowflake() -> str:
    """A fresh id that carries the current time, as Discord's do."""
    return str((int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_counter) % (1 << 22))


def channel_payload(channel_id: str, guild: str = GUILD_ID) -> Json:
    return {
        "id": channel_id,
        "type": 0,
        "name": "game",
        "position": 0,
        "guild_id": guild,
        "permission_overwrites": [],
    }


@dataclass
class Message:
    channel_id: str
    id: str = field(default_factory=snowflake)
    body: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def private(self) -> bool:
        return bool((self.body.get("flags") or 0) & EPHEMERAL)

    @property
    def text(self) -> str:
        texts = [self.body.get("content") or ""]
        texts += [text for embed in self.body.get("embeds") or [] for text, _ in embed_texts(embed)]
        texts += [part.get("content", "") for part in walk_components(self.body.get("components"))]
        return "\n".join(filter(None, texts))

    @property
    def buttons(self) -> list[Json]:
        """The live buttons, and each entry of a live menu with its menu's id."""
        parts = [part for part in walk_components(self.body.get("components")) if not part.get("disabled")]
        entries = [{**entry, "custom_id": part["custom_id"]} for part in parts for entry in part.get("options") or []]
        return [part for part in parts if part["type"] == 2] + entries

    def payload(self) -> Json:
        return {
            "id": self.id, "channel_id": self.channel_id, "author": BOT_USER, "type": 0,
            "content": self.body.get("content") or "", "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [], "flags": self.body.get("flags") or 0,
            "timestamp": TIMESTAMP, "edited_timestamp": None, "tts": False, "pinned": False,
            "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [],
        }  # fmt: skip


@dataclass
class Exchange:
    """One interaction and all that the bot did in answer to it."""

    channel_id: str
    original: Message | None = None
    id: str = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: bool = False
    deferred: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float = 0.0
    messages: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    modal: Json | None = None

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self) -> bool:
        return all(message.private for message in self.messages)

    def finish(self, message: Message | None = None) -> None:
        if message is not None and message not in self.messages:
            self.messages.append(message)
        if not self.answered.is_set():
            self.seconds = time.perf_counter() - self.sent_at
            self.answered.set()
