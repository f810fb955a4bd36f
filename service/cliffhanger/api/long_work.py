"""Keeping long computation off the event loop, where it would hold up every other request."""

import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_thread

LARGE_TEXT = 16 * 1024
"""The length of a body, or of stored JSON, above which working on it is long."""
MANY_RECORDS = 500
"""The size of a state above which working on it is long."""

# More threads would finish no sooner, and would starve the event loop of the interpreter.
_THREADS = CapacityLimiter(4)
_SWITCH_SECONDS = 0.0005

ResultT = TypeVar("ResultT")
ArgumentsT = TypeVarTuple("ArgumentsT")


async def in_thread(work: Callable[[*ArgumentsT], ResultT], *arguments: *ArgumentsT) -> ResultT:
    """Run `work` in a thread. It must touch no connection, and no cache that only the event loop may use."""
    return await to_thread.run_sync(work, *arguments, limiter=_THREADS)


async def in_thread_if(is_long: bool, work: Callable[[*ArgumentsT], ResultT], *arguments: *ArgumentsT) -> ResultT:
    """Run `work` in a thread if it is long, and otherwise at once, which is quicker."""
    return await in_thread(work, *arguments) if is_long else work(*arguments)


def favour_the_event_loop() -> None:
    """Shorten the times for which a busy thread keeps the interpreter."""
    # The loop gives the interpreter up at each use of a socket, and by default waits 5 ms to get it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
