"""A campaign's calendar feed, and the keys that open it."""

from functools import partial
from operator import attrgetter
from typing import Annotated

from anyio import to_thread
from fastapi import Query, Response

from cliffhanger.api.dependencies import Db, PublicUrl
from cliffhanger.api.paging import Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import AccessToCampaign, Games
from cliffhanger.campaigns.read.calendar import as_icalendar
from cliffhanger.campaigns.read.fixtures import fixture_list
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.calendar_keys import issue_key, page_of_keys, renew_key, revoke_key, subscriber
from cliffhanger.clubs.keys import RecordKey
from cliffhanger.clubs.writing import Creator
from cliffhanger.core.faults import forbidden
from cliffhanger.schemas.calendars import CalendarKey, NewCalendarKey
from cliffhanger.schemas.clubs import TokenStatus
from cliffhanger.schemas.common import Id, Page

router = api_router("Calendars")


class CalendarResponse(Response):
    media_type = "text/calendar"


@router.get("/campaigns/{campaign_id}/calendar", response_class=CalendarResponse)
async def get_calendar(
    campaign_id: str,
    key: Annotated[Id, Query(description="The secret of a calendar key, in place of a token.")],
    database: Db,
    games: Games,
) -> Response:
    """Get the campaign's rounds and dated games as iCalendar. A round shows the table of the key's member."""
    async with database.reading_session() as session:
        member = await subscriber(session, campaign_id, key)
    async with database.snapshot() as connection:
        campaign = await CampaignRef.read(connection, campaign_id, games)
        listing = await fixture_list(connection, campaign, campaign.seat(member))
    return CalendarResponse(await to_thread.run_sync(as_icalendar, listing), headers={"Cache-Control": "no-store"})


@router.post("/campaigns/{campaign_id}/calendar-keys", status_code=201)
async def create_calendar_key(access: AccessToCampaign, creator: Creator, public_url: PublicUrl) -> NewCalendarKey:
    """Make a key to the campaign's calendar for yourself (a player or an organiser). It is shown this once."""
    caller, campaign = access.caller, access.campaign
    if caller.role not in ("player", "organiser") or caller.member is None:
        raise forbidden("Only a club's players and organisers have calendars.")
    access.require_episodes()
    member = RecordKey(campaign.club_id, caller.member)
    make = partial(issue_key, member=member, campaign_id=campaign.id, public_url=public_url)
    repeat = partial(renew_key, public_url=public_url)
    return await creator.create(caller, campaign.club_id, make, repeat, attrgetter("id"))


@router.get("/campaigns/{campaign_id}/calendar-keys")
async def list_calendar_keys(
    access: AccessToCampaign, paginator: Paging, status: TokenStatus | None = None
) -> Page[CalendarKey]:
    """List your keys to the campaign's calendar, without their secrets. An organiser sees everyone's."""
    access.caller.refuse_share()
    access.require_episodes()
    async with access.database.reading_session() as session:
        return await page_of_keys(
            session, access.campaign.club_id, access.campaign.id, access.caller, paginator, status
        )


@router.delete("/calendar-keys/{calendar_key_id}")
async def revoke_calendar_key(calendar_key_id: str, caller: Authenticated, database: Db) -> CalendarKey:
    """Revoke a calendar key for good (its member, or an organiser). It stops working at once, and stays listed."""
    key = RecordKey.from_path(calendar_key_id, caller, "calendar key")
    async with database.writing_session(key.club_id) as session:
        return await revoke_key(session, key, caller)
