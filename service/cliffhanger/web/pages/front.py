"""A campaign's front page, and what keeps it up to date. Its game says what is on it."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import JSONResponse

from cliffhanger.web.game import Front
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import by_id, newest_entry
from cliffhanger.web.visitor import Reader, Visitor, page_router

router = page_router()

PageNumber = Annotated[int, Query(ge=1)]

_MOST_PICKED_OUT = 3


@router.get("/campaigns/{campaign_id}")
async def front_page(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.page("front.html", **await _news(visitor, campaign_id, storyline, page))


@router.get("/campaigns/{campaign_id}/live")
async def live_part(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.fragment("news.html", **await _news(visitor, campaign_id, storyline, page))


@router.post("/campaigns/{campaign_id}/live/ticket")
async def live_ticket(campaign_id: str, visitor: Reader) -> Response:
    """The cookie is no key to the API, so the script trades it for a ticket to the event stream."""
    return JSONResponse(await visitor.api.post(f"campaigns/{campaign_id}/events/tickets"))


async def _news(visitor: Visitor, campaign_id: str, storyline_id: str, page: int) -> Json:
    api, at = visitor.api, f"campaigns/{campaign_id}"
    latest, campaign = await newest_entry(visitor, campaign_id), await api.get(at)
    pages = visitor.pages_of(campaign)
    standings = await api.items(f"{at}/standings", storyline_id=storyline_id or None)
    own = _own_teams(visitor, campaign_id)
    return {
        "campaign": campaign,
        "latest": latest,
        "standings": standings,
        "own": own,
        "storylines": by_id(await api.items(f"{at}/storylines")) if pages.episode else {},
        "storyline_id": storyline_id,
        "page": page,
        **await pages.news(Front(visitor, campaign, standings, own, storyline_id, page)),
    }


def _own_teams(visitor: Visitor, campaign_id: str) -> set[str]:
    """Those to pick out. An organiser who keeps everybody's teams has no favourite."""
    teams = visitor.me["teams"] if visitor.me else []
    own = {team["id"] for team in teams if team["campaign_id"] == campaign_id and team["status"] == "active"}
    return own if len(own) <= _MOST_PICKED_OUT else set()
