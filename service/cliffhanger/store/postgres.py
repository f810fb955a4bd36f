"""Connecting to Postgres, directly or through a pooler such as PgBouncer.

A pooler may give each transaction a different session, and refuses most settings at startup. Behind one, nothing is
therefore kept in the session: statements are unnamed, and settings and locks last for one transaction.
"""

import asyncio

import asyncpg
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine

from cliffhanger.store.postgres_url import PostgresUrl


class PooledConnection(asyncpg.Connection):
    """A connection to a pooler."""


async def connect(url: PostgresUrl, patience: float) -> "asyncpg.Connection[asyncpg.Record]":
    """Open a connection. A direct one waits at most `patience` seconds for a lock; see also `limit_lock_waits`."""
    timeout = url.connect_timeout or patience
    connection: asyncpg.Connection[asyncpg.Record] = await asyncpg.connect(url.dsn, timeout=timeout)
    try:
        # A pooler with no session to spare lets a client in, and keeps its first statement waiting.
        async with asyncio.timeout(timeout):
            if await _is_direct(connection):
                await connection.execute(f"SET lock_timeout = '{patience}s'")
                return connection
            await connection.close()
    except BaseException:
        connection.terminate()
        raise
    # With no cache, asyncpg names no statement, and sends its text again with each use.
    return await asyncpg.connect(url.dsn, timeout=timeout, connection_class=PooledConnection, statement_cache_size=0)


def limit_lock_waits(engine: AsyncEngine, patience: float) -> None:
    """Make each of an engine's transactions behind a pooler wait at most `patience` seconds for a lock."""

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        if type(connection.connection.driver_connection) is PooledConnection:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{patience}s'")


async def _is_direct(connection: "asyncpg.Connection[asyncpg.Record]") -> bool:
    """Return whether the process that greeted the connection also answers it. A pooler greets with a made-up id."""
    # With no arguments, `execute` prepares nothing.
    status = await connection.execute(f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}")
    return status == "SELECT 1"
