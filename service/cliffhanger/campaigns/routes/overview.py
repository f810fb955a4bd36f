"""The routes that give a whole dashboard in one call, and the story so far."""

from typing import Annotated

from fastapi import Query

from cliffhanger.api.paging import PageNumber
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import AccessToCampaign
from cliffhanger.campaigns.read.overview import read_overview
from cliffhanger.campaigns.read.story import read_story
from cliffhanger.core import ids
from cliffhanger.core.faults import Refusal, invalid
from cliffhanger.schemas.common import Id
from cliffhanger.schemas.overview import MOST_GAMES, Overview
from cliffhanger.schemas.story import MOST_EARNERS, Story

router = api_router("Campaigns")


@router.get("/campaigns/{campaign_id}/overview")
async def get_overview(
    access: AccessToCampaign,
    games: Annotated[
        int, Query(ge=0, le=MOST_GAMES, description="The most next games to list, and the most latest.")
    ] = 10,
) -> Overview:
    """Get the standings, the current round, the next and the latest games, and what waits on the caller."""
    access.require_episodes()
    return await read_overview(access, games)


@router.get("/campaigns/{campaign_id}/story")
async def get_story(
    access: AccessToCampaign,
    earnings_of: Annotated[
        list[Id], Query(default_factory=list, max_length=MOST_EARNERS, description="A team to total. May be repeated.")
    ],
    storyline_id: str | None = None,
    team_id: str | None = None,
    page: PageNumber = 1,
) -> Story:
    """Get the played games, numbered by date and then by result. An undated one follows all recorded before it."""
    access.require_episodes()
    campaign = access.campaign
    storyline, team = campaign.number_or_none(storyline_id), campaign.number_or_none(team_id)
    earners = [campaign.number(each) for each in earnings_of]
    if ids.NOTHING in earners:
        raise Refusal(invalid("unknown-team", "earnings_of: This campaign has no such team.", None))
    return await read_story(access, page, storyline=storyline, team=team, earners=earners)
