"""Reading and changing single models."""

from fastapi import Response

from cliffhanger.api.etags import IfMatch
from cliffhanger.api.paging import MAX_PAGE, PageNumber, PageSize, Paging
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.write.executor import WriteResult
from cliffhanger.games.fantastic_worlds.routes.dependencies import AccessToCharacter, AccessToTeam, CharacterWriter
from cliffhanger.games.fantastic_worlds.rules.ruleset import Rules
from cliffhanger.games.fantastic_worlds.rules.teams import ModelChanges, UpdateModel
from cliffhanger.games.fantastic_worlds.views.careers import read_career
from cliffhanger.games.fantastic_worlds.views.teams import character_view, team_view
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.fantastic_worlds.careers import Career
from cliffhanger.schemas.fantastic_worlds.teams import Character, CharacterPatch, CharacterStatus, WrittenCharacter

router = api_router("Teams")


@router.get("/teams/{team_id}/characters")
async def list_characters(
    access: AccessToTeam, paginator: Paging, status: CharacterStatus | None = None
) -> Page[Character]:
    team = team_view(access.campaign, await access.rule_context(access.path_number), access.path_number)
    return paginator.slice([character for character in team.characters if status in (None, character.status)])


@router.get("/characters/{character_id}")
async def get_character(access: AccessToCharacter) -> Character:
    return character_view(access.campaign, await access.rule_context(access.path_number), access.path_number)


@router.get("/characters/{character_id}/career")
async def get_career(access: AccessToCharacter, page: PageNumber = 1, per_page: PageSize = MAX_PAGE) -> Career:
    """Get a model's totals, and a page of its games and tests in the order in which they took place."""
    return await read_career(access, page, per_page)


@router.patch("/characters/{character_id}", response_model=WrittenCharacter)
async def update_character(body: CharacterPatch, writer: CharacterWriter, if_match: IfMatch) -> Response:
    """Rename or retire a model, or make it the leader."""
    changes = ModelChanges(name=body.name) if body.name else ModelChanges()
    if body.status:
        changes["fate"] = "retired" if body.status == "retired" else "alive"

    def present(written: WriteResult[Rules]) -> WrittenCharacter:
        return written.reply(WrittenCharacter, character_view(written.campaign, written.after, writer.path_number))

    return await writer.if_unchanged(if_match, character_view).run(
        UpdateModel(character=writer.path_number, changes=changes, leader=body.leader), present, body
    )
