"""The request in hand, for whatever logs or counts it."""

import asyncio
import re
import secrets
from contextvars import ContextVar
from dataclasses import dataclass, field

HEADER = "X-Request-Id"

_USABLE_ID = re.compile(rb"[A-Za-z0-9._-]{8,64}")
_current: ContextVar["Exchange | None"] = ContextVar("exchange", default=None)


@dataclass(slots=True)
class Exchange:
    """`caller` is the hash of its token, once that has been found good."""

    id: str
    caller: str | None = None
    status: int = 500
    finished: bool = False
    task: "asyncio.Task[object] | None" = field(default_factory=asyncio.current_task)

    @classmethod
    def begin(cls, offered_id: bytes) -> "Exchange":
        """A proxy's own id is kept, so that its log and ours can be read together."""
        exchange = cls(offered_id.decode() if _USABLE_ID.fullmatch(offered_id) else secrets.token_hex(8))
        _current.set(exchange)
        return exchange


def current() -> Exchange | None:
    return _current.get()


def is_under_way() -> bool:
    """True for the API calls that a page makes, which are part of the page's own request."""
    exchange = _current.get()
    return exchange is not None and not exchange.finished and exchange.task is asyncio.current_task()


def vouch_for(token_hash: str) -> None:
    if exchange := _current.get():
        exchange.caller = token_hash
