"""The tables of webhooks. They are no part of a campaign's history, so neither the audit nor an export reads them."""

from datetime import datetime

from sqlalchemy import CheckConstraint, Index, UniqueConstraint
from sqlmodel import Field

from cliffhanger.campaigns.tables import one_of
from cliffhanger.store.tables import Row


class WebhookRow(Row, table=True):
    """The URL and secrets cannot be hashed, since sending needs them. Retiring the hook erases them."""

    __tablename__ = "webhook"
    __table_args__ = (
        UniqueConstraint("campaign_id", "number"),
        one_of("kind", "standard", "discord"),
        one_of("status", "active", "paused", "disabled", "retired"),
        CheckConstraint("(status = 'retired') = (url IS NULL)", name="url_until_retired"),
    )

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id")
    number: int
    name: str | None
    kind: str
    status: str
    origin: str
    url: str | None
    secret: str | None
    old_secret: str | None
    old_secret_expires_at: datetime | None
    delivered_seq: int
    failures: int
    retry_at: datetime | None
    lease: str | None
    lease_expires_at: datetime | None
    created_at: datetime


class DeliveryRow(Row, table=True):
    """The log of attempts. A `pending` row is a ping or a redelivery that has yet to be sent."""

    __tablename__ = "webhook_delivery"
    __table_args__ = (
        one_of("purpose", "entry", "redelivery", "ping"),
        one_of("status", "pending", "delivered", "failed"),
        Index(None, "status", "webhook_id"),
    )

    webhook_id: str = Field(primary_key=True, foreign_key="webhook.id")
    number: int = Field(primary_key=True)
    purpose: str
    seq: int | None
    status: str
    response_status: int | None
    error: str | None
    duration_ms: int | None
    at: datetime


WEBHOOK = WebhookRow.table()
DELIVERY = DeliveryRow.table()
