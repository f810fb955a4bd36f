"""Keeps the redraws that a page's script asks for unprompted from holding up what somebody has tapped.

One journal entry makes every phone that follows it ask for its page again. Those pages are drawn one at a time, and
each pauses for any form that is being answered. Each club has a queue of its own, so none delays another's.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from cliffhanger.web import cookies
from cliffhanger.web.local_api import local_client
from cliffhanger.web.visitor import Visitor

# So that a long post, such as an import, does not stop the redraws.
_SECONDS_OF_PRIORITY = 1


class _Queue:
    """One club's redraws, and the posts that they wait for."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self._posts: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def posting(self) -> AsyncIterator[None]:
        """Make `give_way` wait until the block ends, or its time of priority does."""
        timer = asyncio.create_task(asyncio.sleep(_SECONDS_OF_PRIORITY))
        self._posts.add(timer)
        try:
            yield
        finally:
            self._posts.remove(timer)
            timer.cancel()

    async def give_way(self) -> None:
        """Wait for the posts that are being answered now."""
        if self._posts:
            await asyncio.wait(self._posts)


_QUEUES = WeakValueDictionary[str | None, _Queue]()


@asynccontextmanager
async def in_turn(visitor: Visitor) -> AsyncIterator[Visitor]:
    """Hold a request's place in its club's queue. A redraw's visitor gives way before each call to the API."""
    if visitor.me is None:
        yield visitor
        return
    request, queue = visitor.request, _QUEUES.setdefault(visitor.me.club_id, _Queue())
    if "X-Background" in request.headers:
        async with queue.turn:
            yield replace(visitor, api=local_client(request, cookies.token_of(request), before_call=queue.give_way))
    elif request.method == "POST":
        async with queue.posting():
            yield visitor
    else:
        yield visitor
