"""The campaign's front page, and what keeps it up to date."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import JSONResponse

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.campaign.chart import Chart, Series
from cliffhanger.web.pages.campaign.lookups import by_id, chapters_of, earnings_of
from cliffhanger.web.visitor import Reader, Visitor, page_router

router = page_router()

PageNumber = Annotated[int, Query(ge=1)]

_CHAPTERS_A_PAGE = 12
_MOST_LINES = 5
_MOST_PICKED_OUT = 3


@router.get("/campaigns/{campaign_id}")
async def front_page(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.page("campaign/front.html", **await _news(visitor, campaign_id, storyline, page))


@router.get("/campaigns/{campaign_id}/live")
async def live_part(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.fragment("campaign/live.html", **await _news(visitor, campaign_id, storyline, page))


@router.post("/campaigns/{campaign_id}/live/ticket")
async def live_ticket(campaign_id: str, visitor: Reader) -> Response:
    """The cookie is no key to the API, so the script trades it for a ticket to the event stream."""
    return JSONResponse(await visitor.api.post(f"campaigns/{campaign_id}/events/tickets"))


async def _news(visitor: Visitor, campaign_id: str, storyline_id: str, page: int) -> Json:
    api, at = visitor.api, f"campaigns/{campaign_id}"
    # Read first: whatever is written while the rest is being read then arrives as an event.
    (latest,) = (await api.get(f"{at}/journal", order="desc", limit=1))["items"]
    standings = await api.items(f"{at}/standings", storyline_id=storyline_id or None)
    episodes = await api.items(f"{at}/episodes")
    chapters = [each for each in chapters_of(episodes) if storyline_id in ("", each["storyline_id"])]
    shown = chapters[::-1][(page - 1) * _CHAPTERS_A_PAGE : page * _CHAPTERS_A_PAGE]
    own = _own_teams(visitor, campaign_id)
    return {
        "campaign": await api.get(at),
        "teams": by_id(await api.items(f"{at}/teams")),
        "storylines": by_id(await api.items(f"{at}/storylines")),
        "storyline_id": storyline_id,
        "latest": latest,
        "own": own,
        "standings": standings,
        "upcoming": [each for each in episodes if each["status"] in ("planned", "pending")],
        "chapters": chapters,
        "story": _by_storyline(shown),
        "page": page,
        "has_earlier": len(chapters) > page * _CHAPTERS_A_PAGE,
        "chart": await _chart(visitor, standings, chapters, own),
    }


def _own_teams(visitor: Visitor, campaign_id: str) -> set[str]:
    """Those to pick out. An organiser who keeps everybody's teams has no favourite."""
    teams = visitor.me["teams"] if visitor.me else []
    own = {team["id"] for team in teams if team["campaign_id"] == campaign_id and team["status"] == "active"}
    return own if len(own) <= _MOST_PICKED_OUT else set()


def _by_storyline(chapters: Sequence[Json]) -> dict[str | None, list[Json]]:
    story: dict[str | None, list[Json]] = {}
    for chapter in chapters:
        story.setdefault(chapter["storyline_id"], []).append(chapter)
    return story


async def _chart(visitor: Visitor, standings: Sequence[Json], chapters: Sequence[Json], own: set[str]) -> Chart | None:
    """More lines than a few cannot be told apart, so it has the visitor's own teams and then the leaders."""
    rows = [row for row in standings if row["played"]]
    chosen = sorted(rows, key=lambda row: row["team_id"] not in own)[:_MOST_LINES]
    episode_ids = [chapter["id"] for chapter in chapters]
    series = [
        Series.running(row["name"], earnings_of(await visitor.api.items(f"teams/{row['team_id']}/ledger")), episode_ids)
        for row in rows
        if row in chosen
    ]
    return Chart([chapter["number"] for chapter in chapters], series) if chapters and series else None
