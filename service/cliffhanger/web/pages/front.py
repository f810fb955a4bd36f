"""A campaign's front page, and the routes that keep it up to date. The campaign's game says what is on it."""

from functools import partial

from fastapi import Response
from pydantic_core import to_json

from cliffhanger.api.paging import PageNumber
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.core.days import today
from cliffhanger.core.rounds import current_round
from cliffhanger.schemas.games import Standing
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.game import NewsRequest
from cliffhanger.web.pages.board.view import NightView, rounds_of
from cliffhanger.web.pages.lookups import by_id, newest_entry
from cliffhanger.web.pages.players import own_teams
from cliffhanger.web.routing import page_router
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor

router = page_router()

_SHARED = HeadCache[Context](capacity=16_000_000)


@router.get("/campaigns/{campaign_id}")
async def front_page(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    return visitor.page("front.html", **await _news(visitor, campaign_id, storyline, page))


@router.get("/campaigns/{campaign_id}/live")
async def live_part(campaign_id: str, visitor: Reader, storyline: str = "", page: PageNumber = 1) -> Response:
    """Render the part of the front page that its script replaces after each journal entry."""
    return visitor.fragment("news.html", **await _news(visitor, campaign_id, storyline, page))


async def _news(visitor: Visitor, campaign_id: str, storyline_id: str, page: int) -> Context:
    """Return the variables of `news.html`.

    Every phone at a club night asks after each entry, so what follows from the journal is read once for them all.
    The description and the players' names can change without an entry, and are read each time. So can the board's
    names and live games, which the front page must therefore not show.
    """
    api = visitor.api
    latest = await newest_entry(api, campaign_id)
    standings = await api.get_standings(campaign_id, storyline_id=storyline_id or None)
    # The API tells a spectator less than a member, and the date decides which round is current.
    key = campaign_id, storyline_id, page, visitor.plays, today()
    read = partial(_read_shared, visitor, campaign_id, standings, storyline_id, page)
    shared = await _SHARED.get_or_make(key, latest.hash, read, _size_of)
    return {
        **shared,
        "latest": latest,
        "standings": standings,
        "description": (await api.get_description(campaign_id)).text,
        "own": {team.id for team in own_teams(visitor.me, campaign_id)},
        "night": shared["board"] and NightView.of(visitor, shared["campaign"], shared["board"]),
    }


async def _read_shared(
    visitor: Visitor, campaign_id: str, standings: list[Standing], storyline_id: str, page: int
) -> Context:
    """Return the variables that are the same for every visitor: those that every game has, and the game's own."""
    api = visitor.api
    campaign = await api.get_campaign(campaign_id)
    pages = visitor.game_pages(campaign.game)
    storylines = by_id(await api.list_storylines(campaign_id)) if pages.episode else {}
    tonight = current_round(await rounds_of(visitor, campaign), today())
    return {
        "campaign": campaign,
        "board": await api.get_round_board(tonight.id) if tonight else None,
        "storylines": storylines,
        "finale": storylines.get(storyline_id, campaign).finale,
        "storyline_id": storyline_id,
        "prizes": await api.list_prizes(campaign_id, status="active") if pages.episode else [],
        "page": page,
        **await pages.news(NewsRequest(api, campaign, standings, storyline_id, page)),
    }


def _size_of(variables: Context) -> int:
    """Estimate the bytes that these take. A model is some ten times the size of its JSON."""
    return 10 * len(to_json(variables))
