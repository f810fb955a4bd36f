"""Runs the migrations, on the server's connection or, for the `alembic` command, on one of its own."""

import asyncio
from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, MetaData, TypeDecorator

from cliffhanger.settings import Settings
from cliffhanger.store.database import Database
from cliffhanger.store.migrations import change_schema
from cliffhanger.store.models import declared_schema


def render_plain_type(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A migration must still run when the models have moved on, so it names none of their types."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def run(connection: Connection, metadata: MetaData | None = None) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=render_plain_type)
    context.run_migrations()


async def run_from_command_line() -> None:
    database = Database(Settings().database_url.get_secret_value())
    try:
        await change_schema(database, lambda connection: run(connection, declared_schema()))
    finally:
        await database.close()


if context.is_offline_mode():
    raise SystemExit("These migrations need a connection: --sql is not supported.")
if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    asyncio.run(run_from_command_line())
