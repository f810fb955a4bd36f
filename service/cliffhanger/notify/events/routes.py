"""The event stream, and tickets for it."""

from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request, Response
from fastapi.security.utils import get_authorization_scheme_param

from cliffhanger.api.context import AppSettings, Db
from cliffhanger.api.problems import MEDIA_TYPE as PROBLEM
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignVisit, enter
from cliffhanger.campaigns.game import Games
from cliffhanger.clubs.authentication import MaybeCaller
from cliffhanger.core.faults import unauthenticated
from cliffhanger.notify.events import tickets
from cliffhanger.notify.events.hub import Hub
from cliffhanger.notify.events.readers import Reader
from cliffhanger.notify.events.streams import MEDIA_TYPE, EventStream
from cliffhanger.schemas.events import EventTicket

router = api_router("Events")

_LAST_SEQ = 999_999_999
_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "An event for each entry: its `id` is the `seq`, and its `data` a `JournalEntry`.",
        "content": {MEDIA_TYPE: {"schema": {"type": "string"}}},
    },
    429: {
        "description": "The token has too many streams open.",
        "content": {PROBLEM: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    },
}


async def _position(
    after: Annotated[int, Query(ge=0, le=_LAST_SEQ, description="Begin after the entry with this `seq`.")] = 0,
    last_event_id: Annotated[
        int | None, Header(alias="Last-Event-ID", ge=0, le=_LAST_SEQ, description="Overrides `after`.")
    ] = None,
) -> int:
    """A browser reconnects to the address that it began with, so the header is the newer of the two."""
    return after if last_event_id is None else last_event_id


Position = Annotated[int, Depends(_position)]


def _bearer(request: Request) -> str:
    return get_authorization_scheme_param(request.headers.get("Authorization"))[1]


async def _reader(
    request: Request,
    campaign_id: str,
    caller: MaybeCaller,
    database: Db,
    settings: AppSettings,
    games: Games,
    ticket: Annotated[str | None, Query(pattern=tickets.PATTERN, description="In place of a token.")] = None,
) -> Reader:
    if caller is not None:
        return Reader.of(await enter(database, games, caller, campaign_id, "campaign"), _bearer(request))
    if ticket is None:
        raise unauthenticated("Send your token in the header 'Authorization: Bearer <token>', or a ticket.")
    async with database.reading() as connection:
        return await tickets.redeem(connection, settings, campaign_id, ticket)


@router.get("/campaigns/{campaign_id}/events", response_class=Response, responses=_REPLIES)
async def stream_events(
    reader: Annotated[Reader, Depends(_reader)],
    after: Position,
    hub: Hub,
    follow: Annotated[bool, Query(description="`false` ends the stream once it has caught up.")] = True,
) -> Response:
    """The journal as server-sent events, from its start unless told otherwise. It ends if the token is revoked."""
    return EventStream(hub, reader, after=after, follow=follow)


@router.post("/campaigns/{campaign_id}/events/tickets", status_code=201)
async def create_event_ticket(request: Request, visit: CampaignVisit) -> EventTicket:
    """For a browser's `EventSource`, which cannot send a token. It is good for a minute, and only for this stream."""
    async with visit.database.reading() as connection:
        return await tickets.issue(connection, Reader.of(visit, _bearer(request)), visit.caller.token)
