"""The page of a character's career: its games in the order in which they were played, and its tests between them."""

from fastapi import Response

from cliffhanger.api.paging import PageNumber
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.games.fantastic_worlds.lookups import characters_by_id
from cliffhanger.web.pages.attachments import notes_of, pictures_of
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.routing import page_router

router = page_router()

_EVENTS_A_PAGE = 20


@router.get("/characters/{character_id}")
async def career_page(character_id: str, visitor: Reader, page: PageNumber = 1) -> Response:
    api = visitor.api
    character = await api.get_character(character_id)
    career = await api.get_career(character_id, page=page, per_page=_EVENTS_A_PAGE)
    team = await api.get_team(character.team_id)
    campaign = await api.get_campaign(team.campaign_id)
    teams = await api.list_teams(campaign.id) if career.games else []
    has_tests = any(event.kind != "game" for event in career.events)
    return visitor.page(
        "fantastic_worlds/campaign/career.html",
        campaign=campaign,
        character=character,
        team=team,
        pictures=await pictures_of(api, team),
        notes=await notes_of(api, team),
        career=career,
        page=page,
        teams=by_id(teams),
        cast=characters_by_id(teams),
        abilities=by_id(await api.list_campaign_abilities(campaign.id)) if has_tests else {},
        archetypes=by_id(await api.list_campaign_archetypes(campaign.id)) if has_tests else {},
    )
