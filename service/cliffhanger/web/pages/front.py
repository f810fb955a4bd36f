"""A campaign's front page, and the routes that keep it up to date. The campaign's game says what is on it."""

from fastapi import Response

from cliffhanger.api.paging import PageNumber
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.game import NewsRequest
from cliffhanger.web.pages.board.view import NightView, rounds_of
from cliffhanger.web.pages.lookups import by_id, newest_entry, own_teams
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

router = page_router()


@router.get("/campaigns/{campaign_id}")
async def front_page(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.page("front.html", **await _news(visitor, campaign_id, storyline, page))


@router.get("/campaigns/{campaign_id}/live")
async def live_part(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    """Render the part of the front page that its script replaces after each journal entry."""
    return visitor.fragment("news.html", **await _news(visitor, campaign_id, storyline, page))


async def _news(visitor: Visitor, campaign_id: str, storyline_id: str, page: int) -> Context:
    """Return the variables of `news.html`: those that every game has, and the game's own."""
    api = visitor.api
    latest, campaign = await newest_entry(api, campaign_id), await api.get_campaign(campaign_id)
    pages = visitor.game_pages(campaign.game)
    standings = await api.get_standings(campaign_id, storyline_id=storyline_id or None)
    own = {team.id for team in own_teams(visitor.me, campaign_id)}
    storylines = by_id(await api.list_storylines(campaign_id)) if pages.episode else {}
    return {
        "campaign": campaign,
        "description": (await api.get_description(campaign_id)).text,
        "latest": latest,
        "standings": standings,
        "own": own,
        "night": await NightView.current(visitor, campaign, await rounds_of(visitor, campaign)),
        "storylines": storylines,
        "finale": storylines.get(storyline_id, campaign).finale,
        "storyline_id": storyline_id,
        "prizes": await api.list_prizes(campaign_id, status="active") if pages.episode else [],
        "page": page,
        **await pages.news(NewsRequest(api, campaign, standings, own, storyline_id, page)),
    }
