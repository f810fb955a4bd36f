"""A webhook's far end, on loopback, and a resolver that asks nobody."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

import standardwebhooks

LOOPBACK = "127.0.0.1"
HOST = "receiver.test"
PATIENCE_SECONDS = 10


async def eventually(probe):
    """The first true value that the coroutine function gives."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            if found := await probe():
                return found
            await asyncio.sleep(0.01)


@dataclass
class FakeResolver:
    names: dict[str, list[str]] = field(default_factory=lambda: {HOST: [LOOPBACK]})
    asked: list[str] = field(default_factory=list)

    async def __call__(self, host):
        self.asked.append(host)
        return [ip_address(address) for address in self.names.get(host, ())]


@dataclass(frozen=True)
class Received:
    target: str
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def verified(self, secret):
        return standardwebhooks.Webhook(secret).verify(self.body, self.headers)


def answer(status, headers=None, body=""):
    async def write(reader, writer):
        lines = [f"{name}: {value}\r\n" for name, value in {"Content-Length": len(body), **(headers or {})}.items()]
        writer.write(f"HTTP/1.1 {status} Whatever\r\n{''.join(lines)}\r\n{body}".encode())
        await writer.drain()

    return write


async def silence(reader, writer):
    await reader.read()


def endless(opening, repeated):
    async def write(reader, writer):
        writer.write(opening)
        while not reader.at_eof():
            writer.write(repeated)
            await writer.drain()
            await asyncio.sleep(0.005)

    return write


class Receiver:
    """Gives the answers in `script` in turn, and then 200s."""

    def __init__(self, *script):
        self.script, self.received, self.port = list(script), [], None

    @property
    def url(self):
        return f"http://{HOST}:{self.port}/hooks/the-token?thread_id=77"

    @property
    def seqs(self):
        return [each.json["data"].get("seq") for each in self.received]

    async def gets(self, count):
        async def enough():
            return len(self.received) >= count

        await eventually(enough)
        return self.received

    @asynccontextmanager
    async def listening(self, tls=None):
        async with await asyncio.start_server(self._serve, LOOPBACK, 0, ssl=tls) as server:
            self.port = server.sockets[0].getsockname()[1]
            yield self

    async def _serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers["content-length"]))
            self.received.append(Received(request.split()[1], headers, body))
            await (self.script.pop(0) if self.script else answer(200))(reader, writer)
        writer.close()
