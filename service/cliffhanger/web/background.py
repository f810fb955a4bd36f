"""Queueing the redraws that a page's script asks for unprompted.

One journal entry makes every phone that follows it ask at once. Drawn together, those pages would hold up a tap for as
long as they all take. Each club has a queue of its own, so that one club's long page delays no other club's.
"""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from cliffhanger.web.visitor import Visitor

_QUEUES = WeakValueDictionary[str | None, asyncio.Lock]()


def turn_of(visitor: Visitor) -> AbstractAsyncContextManager[None]:
    """Return what a request holds while it is answered: its club's queue if it is a background one, or nothing."""
    request = visitor.request
    if visitor.me is None or request.method != "GET" or "X-Background" not in request.headers:
        return nullcontext()
    return _QUEUES.setdefault(visitor.me.club_id, asyncio.Lock())
