"""An HTTP client that costs next to nothing, since it shares the cores with what it measures."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

_LENGTH = re.compile(rb"\r\ncontent-length: ([0-9]+)")


def request(
    method: str,
    path: str,
    token: str,
    body: object = None,
    *,
    key: str | None = None,
    headers: dict[str, str] | None = None,
) -> bytes:
    """Return the bytes of an HTTP request, with any idempotency key and further headers.

    The token is sent twice: the API reads it from `Authorization`, and the pages from the cookie.
    """
    content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
    further = {"Content-Type": "application/json"} | (headers or {}) | ({"Idempotency-Key": key} if key else {})
    lines = "".join(f"{name}: {value}\r\n" for name, value in further.items())
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
        f"Cookie: cliffhanger={token}; cliffhanger_csrf=bench\r\n{lines}Content-Length: {len(content)}\r\n\r\n"
    )
    return head.encode() + content


class Overloaded(RuntimeError):
    """The server answered with a 503."""


@dataclass(frozen=True)
class Connection:
    """One HTTP connection that is kept alive."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def send(self, message: bytes) -> bytes:
        """Send a request, and return the body of the reply.

        Any status but 2xx raises and ends the benchmark, so that a quick refusal is never timed as a success.
        """
        self.writer.write(message)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self.reader.readexactly(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 2"):
            failure = Overloaded if head.startswith(b"HTTP/1.1 503") else RuntimeError
            raise failure(f"{message.splitlines()[0]!r}: {head.splitlines()[0]!r} {body[:500]!r}")
        return body


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Connection]:
    address = urlsplit(url)
    connection = Connection(*await asyncio.open_connection(address.hostname, address.port))
    try:
        yield connection
    finally:
        connection.writer.close()
