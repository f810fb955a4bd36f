"""What an organiser does to a webhook."""

from datetime import datetime, timedelta
from typing import Any

import httpx
from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.tables import CAMPAIGN
from cliffhanger.clubs.limits import Limit
from cliffhanger.core.faults import Fault, Refusal, invalid, not_found
from cliffhanger.core.ids import is_id, new_id, public_id
from cliffhanger.notify.webhooks.deliveries import PENDING, log_delivery
from cliffhanger.notify.webhooks.destinations import BadUrl, Guard, PrivateDestination, origin_of, parse_url
from cliffhanger.notify.webhooks.signing import new_secret
from cliffhanger.notify.webhooks.tables import DELIVERY, WEBHOOK
from cliffhanger.schemas.webhooks import Delivery, NewWebhook, Webhook, WebhookIn, WebhookPatch

WEBHOOKS = Limit(20, "A campaign may have {most:,} webhooks. Retire one first.")
WAITING = Limit(20, "A webhook may have {most:,} pings and redeliveries waiting. Try again when they have been sent.")

_OLD_SECRET_LIFETIME = timedelta(days=1)
_RETIRED = Fault("webhook-retired", "This webhook is retired, and its URL is erased. Create a new one instead.")
_ERASED = dict.fromkeys(("url", "secret", "old_secret", "old_secret_expires_at"))


def webhook_view(row: AnyRow) -> Webhook:
    return Webhook.model_validate(row, from_attributes=True)


async def vetted_url(guard: Guard, text: str) -> httpx.URL:
    try:
        url = parse_url(text)
        await guard.vet(url)
    except BadUrl as error:
        raise Refusal(invalid("invalid-request", f"url: {error}", "/url")) from None
    except PrivateDestination:
        detail = "url: This host is private. Whoever runs the server can allow it in CLIFFHANGER_WEBHOOK_ALLOW."
        raise Refusal(invalid("private-destination", detail, "/url")) from None
    return url


async def add_webhook(
    connection: AsyncConnection, campaign_id: str, url: httpx.URL, wanted: WebhookIn, now: datetime
) -> NewWebhook:
    # The campaign's lock guards the count and the number, and fixes which entries come later.
    head = select(CAMPAIGN.c.head_seq).where(CAMPAIGN.c.id == campaign_id).with_for_update(key_share=True)
    head_seq = await connection.scalar(head)
    siblings = WEBHOOK.c.campaign_id == campaign_id
    await WEBHOOKS.require_room(connection, siblings, WEBHOOK.c.status != "retired")
    statement = insert(WEBHOOK).values(
        id=public_id(campaign_id, new_id()),
        campaign_id=campaign_id,
        number=select(func.count() + 1).where(siblings).scalar_subquery(),
        name=wanted.name,
        kind=wanted.kind,
        status="active",
        origin=origin_of(url),
        url=str(url),
        secret=new_secret(),
        delivered_seq=head_seq,
        failures=0,
        created_at=now,
    )
    return NewWebhook.model_validate(
        (await connection.execute(statement.returning(WEBHOOK))).one(), from_attributes=True
    )


async def fetch_webhook(connection: AsyncConnection, webhook_id: str, *, lock: bool = False) -> AnyRow:
    if not all(map(is_id, webhook_id.split("-"))):
        raise not_found("webhook")
    query = select(WEBHOOK).where(WEBHOOK.c.id == webhook_id)
    if (row := (await connection.execute(query.with_for_update() if lock else query)).first()) is None:
        raise not_found("webhook")
    return row


async def set_columns(connection: AsyncConnection, webhook_id: str, **columns: Any) -> AnyRow:
    statement = update(WEBHOOK).where(WEBHOOK.c.id == webhook_id).values(columns)
    return (await connection.execute(statement.returning(WEBHOOK))).one()


async def change_webhook(connection: AsyncConnection, webhook_id: str, patch: WebhookPatch) -> Webhook:
    hook = await fetch_webhook(connection, webhook_id, lock=True)
    if hook.status == "retired" and patch.status not in (None, "retired"):
        raise Refusal(_RETIRED)
    changes: dict[str, Any] = {"name": patch.name if "name" in patch.model_fields_set else hook.name}
    if patch.status is not None:
        changes |= {"status": patch.status, "failures": 0, "retry_at": None}
    if patch.status == "retired":
        changes |= _ERASED
        waiting = update(DELIVERY).where(DELIVERY.c.webhook_id == webhook_id, PENDING)
        await connection.execute(waiting.values(status="failed", error="The webhook was retired."))
    return webhook_view(await set_columns(connection, webhook_id, **changes))


async def replace_secret(connection: AsyncConnection, webhook_id: str, now: datetime) -> NewWebhook:
    hook = await _lock_unless_retired(connection, webhook_id)
    old = {"old_secret": hook.secret, "old_secret_expires_at": now + _OLD_SECRET_LIFETIME}
    row = await set_columns(connection, webhook_id, secret=new_secret(), **old)
    return NewWebhook.model_validate(row, from_attributes=True)


async def request_delivery(connection: AsyncConnection, webhook_id: str, seq: int | None, now: datetime) -> Delivery:
    """Queues the entry with this `seq` or, with none, a ping."""
    hook = await _lock_unless_retired(connection, webhook_id)
    if seq is not None:
        head = await connection.execute(select(CAMPAIGN.c.head_seq).where(CAMPAIGN.c.id == hook.campaign_id))
        if seq > (head_seq := head.scalar_one()):
            raise Refusal(Fault("no-such-entry", f"seq: The journal ends at entry {head_seq}.", pointer="/seq"))
    await WAITING.require_room(connection, DELIVERY.c.webhook_id == webhook_id, PENDING)
    purpose = "ping" if seq is None else "redelivery"
    return await log_delivery(connection, webhook_id, purpose=purpose, seq=seq, status="pending", at=now)


async def _lock_unless_retired(connection: AsyncConnection, webhook_id: str) -> AnyRow:
    hook = await fetch_webhook(connection, webhook_id, lock=True)
    if hook.status == "retired":
        raise Refusal(_RETIRED)
    return hook
