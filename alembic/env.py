"""Runs the migrations, on the server's connection or, for the `alembic` command, on one of its own."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, MetaData, TypeDecorator
from sqlmodel import SQLModel

import cliffhanger
from cliffhanger.settings import Settings
from cliffhanger.store.database import Database
from cliffhanger.store.migrations import change_schema


def models() -> MetaData:
    """Every table is declared in a module named `tables`."""
    package = Path(cliffhanger.__file__).parent
    for path in sorted(package.rglob("tables.py")):
        import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    return SQLModel.metadata


def render_plain_type(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A migration must still run when the models have moved on, so it names none of their types."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def run(connection: Connection, metadata: MetaData | None = None) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=render_plain_type)
    context.run_migrations()


async def run_from_command_line() -> None:
    database = Database(Settings().database_url.get_secret_value())
    try:
        await change_schema(database, lambda connection: run(connection, models()))
    finally:
        await database.close()


if context.is_offline_mode():
    raise SystemExit("These migrations need a connection: --sql is not supported.")
if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    asyncio.run(run_from_command_line())
