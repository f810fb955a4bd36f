"""Describes requests, and builds their paths and bodies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, TypeAdapter

from cliffhanger.client.errors import Unreachable

Json = Mapping[str, Any]
Query = Mapping[str, str | int | float | bool | date | Sequence[str] | None]
Body = BaseModel | Json | bytes | None

_ANYTHING = TypeAdapter[Any](Any)


@dataclass(frozen=True)
class Request:
    """An HTTP request without the server's address or credentials.

    `repeatable` says that sending it twice does no more than sending it once, so it may be retried.
    `tagged_as` is the path whose `ETag` guards it, if that is not its own.
    """

    method: str
    path: str
    query: Query = field(default_factory=dict)
    content: bytes | None = field(default=None, repr=False)
    media_type: str = "application/json"
    idempotency_key: str | None = None
    last_event_id: int | None = None
    repeatable: bool = False
    tagged_as: str | None = None

    @property
    def params(self) -> dict[str, Any]:
        """The query as it is sent: without the parameters that are None, and with dates and times in ISO 8601."""
        given = ((name, value) for name, value in self.query.items() if value is not None)
        return {name: value.isoformat() if isinstance(value, date) else value for name, value in given}

    @property
    def headers(self) -> dict[str, str]:
        headers = {
            "Content-Type": None if self.content is None else self.media_type,
            "Idempotency-Key": self.idempotency_key,
            "Last-Event-ID": self.last_event_id,
        }
        return {name: str(value) for name, value in headers.items() if value is not None}

    def unanswered(self, why: str) -> Unreachable:
        """Return the `Unreachable` error for this request, with its idempotency key."""
        return Unreachable(f"{self.method} {self.path}: {why}", self.idempotency_key)


def encoded(body: Body) -> bytes | None:
    """Return a body as JSON, or unchanged if it is bytes or None.

    Only the fields that were set are included, since a PATCH tells a null from a field left out.
    """
    if body is None or isinstance(body, bytes):
        return body
    return _ANYTHING.dump_json(body if isinstance(body, BaseModel) else dict(body), exclude_unset=True, by_alias=True)


def at(template: str, *ids: str | int) -> str:
    """Return the path under `/v1/`, with an escaped id in place of each `{}` in `template`."""
    return "/v1/" + template.format(*(_segment(str(id_)) for id_ in ids))


def _segment(id_: str) -> str:
    if not id_:
        raise ValueError("An id must not be empty.")
    # Servers and proxies decode a path before routing it, so what could lead to another route is escaped twice.
    inert = id_.replace(".", "%2E") if id_ in (".", "..") else id_.replace("/", "%2F")
    return quote(inert, safe="")
