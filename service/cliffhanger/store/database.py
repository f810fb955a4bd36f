"""Connections and transactions. A request holds one connection at a time."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

import asyncpg
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.store.damage import Damaged, is_unreadable_value
from cliffhanger.store.engines import engines_for

# Postgres: lost connection, rollback, out of resources, lock not available, shutdown, I/O error.
_PASSING_SQLSTATES = ("08", "40", "53", "55P03", "57", "58")
_PASSING_SQLITE_ERRORS = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class Unavailable(Exception):
    """The database is busy or out of reach. Trying again later may work."""


class Database:
    def __init__(self, url: str) -> None:
        self.engines = engines_for(url)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """Each statement sees the latest commit."""
        with _explained_failures():
            async with self.engines.reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Every statement sees the same moment."""
        with _explained_failures():
            async with self.engines.snapshot.begin() as connection:
                yield connection

    @asynccontextmanager
    async def writing(self, queue: str) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed on leaving.

        Writers with one `queue` (a campaign's or club's id) wait their turn before they take a connection, so one
        busy campaign cannot drain the pool. Other processes do not share the queue: lock the row as well.
        """
        turn = self._queues.setdefault("" if self.engines.one_writer else queue, asyncio.Lock())
        with _explained_failures():
            async with asyncio.timeout(self.engines.patience):
                await turn.acquire()
            try:
                async with self.engines.writer.begin() as connection:
                    yield connection
            finally:
                turn.release()

    async def close(self) -> None:
        await self.engines.reader.dispose()
        await self.engines.writer.dispose()


@contextmanager
def _explained_failures() -> Iterator[None]:
    try:
        yield
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(str(error) or "timed out") from error
    except (exc.DBAPIError, asyncpg.PostgresError) as error:
        cause = getattr(error, "orig", error)
        if (
            getattr(error, "connection_invalidated", False)
            or str(getattr(cause, "sqlstate", "")).startswith(_PASSING_SQLSTATES)
            or str(getattr(cause, "sqlite_errorname", "")).startswith(_PASSING_SQLITE_ERRORS)
        ):
            raise Unavailable(str(cause)) from error
        if is_unreadable_value(cause):
            raise Damaged("a row holds bytes that are not text") from error
        raise
