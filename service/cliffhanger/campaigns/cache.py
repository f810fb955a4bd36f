"""A worker's cache of loaded states and rendered replies.

All of a campaign follows from its journal, so each value is kept with the hash of the journal's last entry, and every
request reads that hash afresh. Nothing can be stale, whichever worker or machine wrote last.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from operator import itemgetter
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

ValueT = TypeVar("ValueT")


class HeadCache(Generic[ValueT]):
    """A least-recently-used cache whose values are valid only under one journal head. `capacity` is in bytes."""

    def __init__(self, capacity: int) -> None:
        self._kept = LRUCache[Hashable, tuple[str, ValueT, int]](capacity, getsizeof=itemgetter(2))
        self._locks = WeakValueDictionary[Hashable, asyncio.Lock]()

    def get(self, key: Hashable, head: str) -> ValueT | None:
        """Return the value that was stored under this head hash, if it is still there."""
        kept = self._kept.get(key)
        return kept[1] if kept and kept[0] == head else None

    def put(self, key: Hashable, head: str, value: ValueT, size: int) -> None:
        if size <= self._kept.maxsize:
            self._kept[key] = head, value, size

    async def get_or_make(
        self, key: Hashable, head: str, make: Callable[[], Awaitable[ValueT]], size_of: Callable[[ValueT], int]
    ) -> ValueT:
        """Return the stored value, or make and store it. Requests that ask meanwhile wait, and do not make their own.

        If `make` takes a connection, the caller must hold none: those that wait could otherwise drain the pool.
        """
        async with self._locks.setdefault((key, head), asyncio.Lock()):
            if (value := self.get(key, head)) is None:
                value = await make()
                self.put(key, head, value, size_of(value))
        return value
