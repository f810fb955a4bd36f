"""From a request's headers to its `Caller`."""

import hmac
import re
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Header
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy import and_, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.context import AppSettings, Db
from cliffhanger.clubs.caller import SITE_ADMIN, Caller
from cliffhanger.clubs.tables import ADMIN_TOKEN, CLUB, MEMBER, TOKEN
from cliffhanger.core.chain import digest
from cliffhanger.core.faults import Fault, Refusal, forbidden, invalid, unauthenticated
from cliffhanger.settings import Settings
from cliffhanger.store.database import Database

_ADMIN = Caller("admin", SITE_ADMIN)
_ON_BEHALF_OF = re.compile(r"discord:([0-9]{1,20})")

_HOLDER = (
    select(TOKEN.c.club_id, TOKEN.c.number, TOKEN.c.member, TOKEN.c.campaign_id, TOKEN.c.player_only)
    .add_columns(MEMBER.c.role, CLUB.c.status)
    .join(CLUB, CLUB.c.id == TOKEN.c.club_id)
    .outerjoin(MEMBER, and_(MEMBER.c.club_id == TOKEN.c.club_id, MEMBER.c.number == TOKEN.c.member))
    .where(TOKEN.c.secret_hash == bindparam("hash"), TOKEN.c.revoked_at.is_(None))
)
_STORED_ADMIN = select(ADMIN_TOKEN).where(ADMIN_TOKEN.c.secret_hash == bindparam("hash"))
_LINKED_MEMBER = select(MEMBER.c.number, MEMBER.c.role).where(
    MEMBER.c.club_id == bindparam("club"),
    MEMBER.c.discord_id == bindparam("discord_id"),
    MEMBER.c.status == "active",
    MEMBER.c.role != "bot",
)


async def identify(database: Database, settings: Settings, token: str, on_behalf_of: str | None = None) -> Caller:
    async with database.reading() as connection:
        caller = await _holder(connection, settings, digest(token))
        return caller if on_behalf_of is None else await _acting(connection, caller, on_behalf_of)


async def _holder(connection: AsyncConnection, settings: Settings, token_hash: str) -> Caller:
    if settings.admin_token and hmac.compare_digest(token_hash, digest(settings.admin_token.get_secret_value())):
        return _ADMIN
    if row := (await connection.execute(_HOLDER, {"hash": token_hash})).first():
        return Caller(
            role="player" if row.player_only else row.role or "spectator",
            member=row.member,
            club_id=row.club_id,
            shared_campaign_id=row.campaign_id,
            club_retired=row.status == "retired",
            token=row.number,
            player_only=row.player_only,
        )
    if not settings.admin_token and (await connection.execute(_STORED_ADMIN, {"hash": token_hash})).first():
        return _ADMIN
    raise unauthenticated("This token is unknown, or has been revoked. Ask an organiser for a new one.")


async def _acting(connection: AsyncConnection, bot: Caller, header: str) -> Caller:
    if bot.role != "bot":
        raise forbidden("Only a bot may send X-On-Behalf-Of.")
    if not (match := _ON_BEHALF_OF.fullmatch(header)):
        raise Refusal(invalid("invalid-request", "X-On-Behalf-Of: Must be discord:<the user's id, in digits>.", None))
    member = (await connection.execute(_LINKED_MEMBER, {"club": bot.club_id, "discord_id": match[1]})).first()
    if member is None:
        detail = "No member of this club has that Discord id. Join with an invite first."
        raise Refusal(Fault("not-a-member", detail, status=403))
    return replace(bot, role=member.role, member=member.number, bot=bot.member)


async def _caller_if_any(
    database: Db,
    settings: AppSettings,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False, scheme_name="Token"))],
    on_behalf_of: Annotated[
        str | None, Header(alias="X-On-Behalf-Of", description="From a bot only: `discord:<id>` of a member.")
    ] = None,
) -> Caller | None:
    return None if bearer is None else await identify(database, settings, bearer.credentials, on_behalf_of)


MaybeCaller = Annotated[Caller | None, Depends(_caller_if_any)]


async def _caller(caller: MaybeCaller) -> Caller:
    if caller is None:
        raise unauthenticated("Send your token in the header 'Authorization: Bearer <token>'.")
    return caller


Authenticated = Annotated[Caller, Depends(_caller)]
