"""Tickets, for a browser's `EventSource`, which cannot send a header.

A ticket is `<token's number>.<expiry>.<signature>`, and is stored nowhere. Its key is made from the campaign's dice
seed, which every worker can read and no caller can, and from the hash of the token that asked for it.
"""

import hmac
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.tables import CAMPAIGN
from cliffhanger.clubs.tables import TOKEN
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import unauthenticated
from cliffhanger.core.ids import is_id
from cliffhanger.notify.events.readers import Reader, admin_token_hash
from cliffhanger.schemas.events import EventTicket
from cliffhanger.settings import Settings

LIFE = timedelta(seconds=60)
PATTERN = r"^[0-9]{1,9}\.[0-9]{1,12}\.[0-9a-f]{64}$"

_SITE_ADMIN = 0
_SEED = select(CAMPAIGN.c.seed).where(CAMPAIGN.c.id == bindparam("id"))


async def issue(connection: AsyncConnection, reader: Reader, token_number: int | None) -> EventTicket:
    expires_at = datetime.now(UTC).replace(microsecond=0) + LIFE
    claim = f"{token_number or _SITE_ADMIN}.{int(expires_at.timestamp())}"
    seed = (await connection.execute(_SEED, {"id": reader.campaign_id})).scalar_one()
    return EventTicket(ticket=f"{claim}.{_signature(seed, reader, claim)}", expires_at=expires_at)


async def redeem(connection: AsyncConnection, settings: Settings, campaign_id: str, ticket: str) -> Reader:
    """`ticket` matches `PATTERN`. Every failure has the one answer, so none shows that a campaign exists."""
    claim, _, signature = ticket.rpartition(".")
    token_number, expiry = map(int, claim.split("."))
    if (
        is_id(campaign_id)
        and datetime.now(UTC).timestamp() <= expiry
        and (seed := await connection.scalar(_SEED, {"id": campaign_id}))
        and (token_hash := await _token_hash(connection, settings, campaign_id, token_number))
    ):
        reader = Reader(campaign_id, token_hash)
        if hmac.compare_digest(signature, _signature(seed, reader, claim)):
            return reader
    raise unauthenticated("This ticket has expired, or is not for this stream. Ask for a new one.")


async def _token_hash(connection: AsyncConnection, settings: Settings, campaign_id: str, number: int) -> str | None:
    if number == _SITE_ADMIN:
        return await admin_token_hash(connection, settings)
    found: str | None = await connection.scalar(
        select(TOKEN.c.secret_hash)
        .join(CAMPAIGN, CAMPAIGN.c.club_id == TOKEN.c.club_id)
        .where(CAMPAIGN.c.id == campaign_id, TOKEN.c.number == number, TOKEN.c.revoked_at.is_(None))
    )
    return found


def _signature(seed: str, reader: Reader, claim: str) -> str:
    # Dice are keyed with the seed itself. A derived key cannot be made to sign a roll's purpose.
    key = digest(f"event-ticket:{reader.campaign_id}:{seed}:{reader.token_hash}")
    return hmac.new(key.encode(), claim.encode(), "sha256").hexdigest()
