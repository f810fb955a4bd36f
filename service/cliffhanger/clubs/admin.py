"""The site admin's stored token, used when no setting gives one."""

from datetime import UTC, datetime

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.clubs.credentials import new_token_secret
from cliffhanger.clubs.tables import ADMIN_TOKEN
from cliffhanger.core.chain import digest
from cliffhanger.store.database import Database
from cliffhanger.store.sql import insert_if_absent

_QUEUE = "admin-token"


async def ensure_admin_token(database: Database) -> str | None:
    """The token if this call made it. Of several servers that start at once, only one does."""
    secret = new_token_secret()
    async with database.writing(_QUEUE) as connection:
        return secret if await _store_if_first(connection, secret) else None


async def reset_admin_token(database: Database) -> str:
    """A new token. The old one stops working at once."""
    secret = new_token_secret()
    async with database.writing(_QUEUE) as connection:
        if not await _store_if_first(connection, secret):
            await connection.execute(update(ADMIN_TOKEN).values(_stored(secret)))
    return secret


async def _store_if_first(connection: AsyncConnection, secret: str) -> bool:
    statement = insert_if_absent(connection, ADMIN_TOKEN).values(_stored(secret)).returning(ADMIN_TOKEN.c.slot)
    return (await connection.execute(statement)).first() is not None


def _stored(secret: str) -> dict[str, object]:
    return {"slot": 1, "secret_hash": digest(secret), "created_at": datetime.now(UTC)}
