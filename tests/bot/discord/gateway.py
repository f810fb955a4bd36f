"""The websocket down which events reach the bot."""

import asyncio
import itertools
import json
import sys
import zlib
from collections.abc import Callable
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.bot.discord.breaches import Breaches
from tests.bot.discord.wire import APPLICATION_ID, BOT_USER, GUILD_ID, Json, snowflake

AUTHENTICATION_FAILED = 4004


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    HELLO = 10
    HEARTBEAT_ACK = 11


class Connection:
    def __init__(self, socket: web.WebSocketResponse, compression: str | None) -> None:
        self.socket = socket
        self.pongs: asyncio.Queue[None] = asyncio.Queue()
        self._compress = _compressor(compression)
        self._sequence = itertools.count(1)

    async def send(self, op: Op, data: Json | None, **more: object) -> None:
        text = json.dumps({"op": op, "d": data, **more})
        if self._compress:
            await self.socket.send_bytes(self._compress(text.encode()))
        else:
            await self.socket.send_str(text)

    async def dispatch(self, name: str, data: Json) -> None:
        await self.send(Op.DISPATCH, data, t=name, s=next(self._sequence))


class Gateway:
    def __init__(self, token: str, breaches: Breaches) -> None:
        self.connection: Connection | None = None
        self._token = token
        self._breaches = breaches

    async def deliver(self, events: list[Json]) -> None:
        """Returns once the bot has read them: frames are read in order, so the answer to a ping proves it."""
        connection = self.connection
        assert connection, "no bot is connected"
        for event in events:
            await connection.dispatch("INTERACTION_CREATE", event)
        await connection.socket.ping()
        await connection.pongs.get()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        connection = Connection(socket, request.query.get("compress"))
        try:
            await connection.send(Op.HELLO, {"heartbeat_interval": 41_250})
            async for frame in socket:
                if frame.type == WSMsgType.PONG:
                    connection.pongs.put_nowait(None)
                elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._receive(connection, json.loads(frame.data), url=f"ws://{request.host}{request.path}")
        finally:
            if self.connection is connection:
                self.connection = None
        return socket

    async def _receive(self, connection: Connection, payload: Json, *, url: str) -> None:
        match payload["op"]:
            case Op.HEARTBEAT:
                await connection.send(Op.HEARTBEAT_ACK, None)
            case Op.IDENTIFY | Op.RESUME if payload["d"]["token"] != self._token:
                self._breaches.record("the gateway was given the wrong token")
                await connection.socket.close(code=AUTHENTICATION_FAILED)
            case Op.IDENTIFY:
                await connection.dispatch("READY", _ready(url))
                self.connection = connection
            case Op.RESUME:
                await connection.dispatch("RESUMED", {})
                self.connection = connection


def _ready(url: str) -> Json:
    return {
        "v": 10,
        "user": BOT_USER,
        "guilds": [{"id": GUILD_ID, "unavailable": True}],
        "session_id": snowflake(),
        "resume_gateway_url": url,
        "application": {"id": APPLICATION_ID, "flags": 0},
    }


def _compressor(name: str | None) -> Callable[[bytes], bytes] | None:
    """hikari asks for zstd where Python has it, and otherwise for zlib."""
    if name == "zlib-stream":
        deflater = zlib.compressobj()
        return lambda data: deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)
    if name == "zstd-stream":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        compressor = zstd.ZstdCompressor()
        return lambda data: compressor.compress(data, compressor.FLUSH_BLOCK)
    return None
