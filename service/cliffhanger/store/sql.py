"""The SQL that the two databases spell differently."""

from typing import Any

from sqlalchemy import Insert, Table, Text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class JsonArray(FunctionElement[str]):
    """Its arguments as the text of a JSON array, which lets one UNION read tables of different shapes."""

    type = Text()
    inherit_cache = True


@compiles(JsonArray, "sqlite")
def _on_sqlite(element: JsonArray, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_array({compiler.process(element.clauses, **options)})"


@compiles(JsonArray, "postgresql")
def _on_postgres(element: JsonArray, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_build_array({compiler.process(element.clauses, **options)})::text"


class Legible(FunctionElement[Any]):
    """A column's value or, where SQLite holds a BLOB instead, that written as text."""

    inherit_cache = True


@compiles(Legible, "sqlite")
def _legible_on_sqlite(element: Legible, compiler: SQLCompiler, **options: Any) -> str:
    column = compiler.process(element.clauses, **options)
    return f"CASE typeof({column}) WHEN 'blob' THEN quote({column}) ELSE {column} END"


@compiles(Legible, "postgresql")
def _legible_on_postgres(element: Legible, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.clauses, **options)


def insert_if_absent(connection: AsyncConnection, table: Table) -> Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()


def is_bad_data(failure: Exception) -> bool:
    """Whether a statement failed for the values in it: one out of range, or one that breaks a constraint."""
    cause = getattr(failure, "orig", failure)
    # Postgres: data exception, and integrity constraint violation.
    in_postgres = str(getattr(cause, "sqlstate", "")).startswith(("22", "23"))
    return in_postgres or isinstance(failure, IntegrityError) or isinstance(cause, OverflowError | ValueError)
