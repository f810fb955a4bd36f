"""A hook's log of attempts. Whoever writes to it holds the lock on the hook's row."""

from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.notify.webhooks.sending import Attempt
from cliffhanger.notify.webhooks.tables import DELIVERY
from cliffhanger.schemas.webhooks import Delivery

KEPT = 200
PENDING = DELIVERY.c.status == "pending"


def delivery_view(row: AnyRow) -> Delivery:
    return Delivery.model_validate(row, from_attributes=True)


def columns_of(attempt: Attempt, at: datetime) -> dict[str, Any]:
    return {
        "status": "delivered" if attempt.delivered else "failed",
        "response_status": attempt.response_status,
        "error": attempt.error,
        "duration_ms": attempt.duration_ms,
        "at": at,
    }


async def log_delivery(connection: AsyncConnection, webhook_id: str, **columns: Any) -> Delivery:
    """Adds a line, and drops those that are then too old."""
    own = DELIVERY.c.webhook_id == webhook_id
    number = select(func.coalesce(func.max(DELIVERY.c.number), 0) + 1).where(own).scalar_subquery()
    statement = insert(DELIVERY).values(webhook_id=webhook_id, number=number, **columns)
    row = (await connection.execute(statement.returning(DELIVERY))).one()
    if row.number > KEPT:
        await connection.execute(delete(DELIVERY).where(own, DELIVERY.c.number <= row.number - KEPT, ~PENDING))
    return delivery_view(row)
