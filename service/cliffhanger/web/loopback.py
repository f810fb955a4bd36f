"""A request to the application from inside it. An HTTP client would cost more than most of the calls it carried."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.types import Message

_INHERITED = ("type", "asgi", "http_version", "scheme", "server", "client")


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Headers
    content: bytes

    def json(self) -> Any:
        return from_json(self.content)


async def call(page: Request, method: str, path: str, query: str, headers: dict[str, str], body: bytes) -> Reply:
    """It comes to the same address as the request for the `page`, so the links in its reply are right."""
    headers = headers | {"host": page.url.netloc, "content-length": str(len(body))}
    scope = {name: page.scope[name] for name in _INHERITED if name in page.scope} | {
        "method": method,
        "root_path": "",
        "path": path,
        "raw_path": quote(path).encode(),
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    unread, sent = [{"type": "http.request", "body": body}], list[Message]()

    async def receive() -> Message:
        return unread.pop() if unread else {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        sent.append(message)

    await page.app(scope, receive, send)
    start, *parts = sent
    return Reply(start["status"], Headers(raw=start["headers"]), b"".join(part.get("body", b"") for part in parts))
