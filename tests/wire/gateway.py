"""The stand-in's gateway: shards, the servers on each, and connections that drop."""

import asyncio
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire.limits import Json
from tests.wire.messages import APP_ID, BOT_USER, GUILD_ID, OWNER_ID, TIMESTAMP, channel_payload

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: Iterator[int] = field(default_factory=lambda: itertools.count(1))
    missed: list[Json] | None = None  # a list while dropped, replayed on resuming

    async def send(self, event: str, data: Json) -> None:
        packet = {"op": DISPATCH, "t": event, "s": next(self.sequence), "d": data}
        if self.missed is None:
            await self.socket.send_json(packet)
        else:
            self.missed.append(packet)


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.shard_count = 1
        self.guilds = [GUILD_ID]
        self.logins: list[Json] = []
        self.sessions: dict[int, Session] = {}
        self.connected = asyncio.Event()

    def shard_of(self, guild: str) -> int:
        return (int(guild) >> 22) % self.shard_count

    async def dispatch(self, event: str, data: Json, guild: str = GUILD_ID) -> None:
        await self.sessions[self.shard_of(guild)].send(event, data)

    async def invite(self, guild: str) -> None:
        self.guilds.append(guild)
        await self.dispatch("GUILD_CREATE", _guild_payload(guild), guild)

    async def kick(self, guild: str) -> None:
        self.guilds.remove(guild)
        await self.dispatch("GUILD_DELETE", {"id": guild}, guild)

    async def drop(self, code: int = 4000) -> None:
        for session in self.sessions.values():
            session.missed = []
            await session.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = frame.json()
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif packet["op"] == IDENTIFY:
                await self._welcome(socket, packet["d"])
            elif packet["op"] == RESUME:
                await self._resume(socket, self.sessions[int(packet["d"]["session_id"])])
        return socket

    async def _welcome(self, socket: web.WebSocketResponse, login: Json) -> None:
        shard = login.get("shard", [0, 1])
        session = self.sessions[shard[0]] = Session(socket)
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard[0]]
        await session.send("READY", {
            "v": 10, "user": BOT_USER, "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "session_id": str(shard[0]), "resume_gateway_url": self.url, "shard": shard,
            "application": {"id": APP_ID, "flags": 0},
        })  # fmt: skip
        for guild in guilds:
            await session.send("GUILD_CREATE", _guild_payload(guild) | {"unavailable": False})
        self.logins.append(login)
        self.connected.set()

    @staticmethod
    async def _resume(socket: web.WebSocketResponse, session: Session) -> None:
        if session.missed is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        while session.missed:
            await socket.send_json(session.missed.pop(0))
        session.socket, session.missed = socket, None
        await session.send("RESUMED", {})


def _guild_payload(guild: str) -> Json:
    everyone = {
        "id": guild, "name": "@everyone", "permissions": str(1 << 3), "position": 0,
        "color": 0, "colors": {"primary_color": 0}, "flags": 0,
    }  # fmt: skip
    return {
        "id": guild, "name": "Table", "owner_id": OWNER_ID, "member_count": 1,
        "roles": [everyone], "emojis": [], "stickers": [], "threads": [],
        "members": [{"user": BOT_USER, "roles": [], "joined_at": TIMESTAMP, "flags": 0}],
        "channels": [channel_payload("1000", guild)],
    }  # fmt: skip
