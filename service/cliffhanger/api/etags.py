"""Conditional requests: an `ETag` on every JSON read, `If-None-Match` on reads, and `If-Match` on changes."""

from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Header
from pydantic import BaseModel
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.core.faults import Fault, Refusal

_LONG_TO_HASH = 4 * 1024 * 1024
_CHANGED_SINCE = Fault(
    "changed-since",
    "This has changed since you read it. Read it again, and send your change with its new ETag.",
    status=HTTPStatus.PRECONDITION_FAILED,
)


def etag_of(body: bytes) -> str:
    """Return the tag of a reply. It is a hash of the body, so a change to anything else leaves it as it is."""
    return f'"{sha256(body).hexdigest()[:32]}"'


def _tags_in(header_lines: list[str]) -> set[str]:
    return {tag.strip() for line in header_lines for tag in line.split(",")}


class ETagMiddleware:
    """Adds an `ETag` to each successful JSON reply to a GET, and answers 304 if the request already has that tag."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            await self._app(scope, receive, send)
            return
        start: Message | None = None
        chunks: list[bytes] = []

        async def send_with_etag(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start" and _is_successful_json(message):
                start = message
            elif start is None:
                await send(message)
            else:
                chunks.append(message.get("body", b""))
                if not message.get("more_body"):
                    await _send_tagged(scope, start, b"".join(chunks), send)

        await self._app(scope, receive, send_with_etag)


def _is_successful_json(start: Message) -> bool:
    return bool(start["status"] == HTTPStatus.OK and (b"content-type", b"application/json") in start["headers"])


async def _send_tagged(scope: Scope, start: Message, body: bytes, send: Send) -> None:
    headers = MutableHeaders(scope=start)
    headers["ETag"] = etag = await in_thread_if(len(body) > _LONG_TO_HASH, etag_of, body)
    # Unlike If-Match, If-None-Match also takes a tag that a proxy has marked as weak.
    if _tags_in(Headers(scope=scope).getlist("if-none-match")) & {etag, f"W/{etag}", "*"}:
        start["status"], body = HTTPStatus.NOT_MODIFIED.value, b""
        del headers["Content-Length"], headers["Content-Type"]
        # A cache takes a 304's headers in place of its own, and an empty body gets no Vary from compression.
        headers.add_vary_header("Accept-Encoding")
    await send(start)
    await send({"type": "http.response.body", "body": body})


@dataclass(frozen=True)
class Precondition:
    """The tags in a request's `If-Match`, or None if it sent none."""

    tags: set[str] | None = None

    def require(self, current: BaseModel) -> None:
        """Refuse with a 412 unless the request has the tag of `current`, which is what a GET would now return.

        Call it while holding the lock, or another write could slip in afterwards.
        """
        if self.tags is not None and not self.tags & {etag_of(current.model_dump_json(by_alias=True).encode()), "*"}:
            raise Refusal(_CHANGED_SINCE)


UNCONDITIONAL = Precondition()


async def _get_precondition(
    if_match: Annotated[
        str | None,
        Header(alias="If-Match", description="The `ETag` from a GET of this path. If it has changed since, 412."),
    ] = None,
) -> Precondition:
    return UNCONDITIONAL if if_match is None else Precondition(_tags_in([if_match]))


IfMatch = Annotated[Precondition, Depends(_get_precondition)]
