"""The operations on teams and their characters."""

from typing import Unpack

from cliffhanger.client.binding import operation
from cliffhanger.client.calls import Call, Paging, Writing, ask, listing, read, write
from cliffhanger.client.requests import Json, at
from cliffhanger.schemas.campaigns import TeamKind
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.fantastic_worlds.appraisals import Appraisals, AppraisalsIn, Builds
from cliffhanger.schemas.fantastic_worlds.careers import Career
from cliffhanger.schemas.fantastic_worlds.moving import CarryOverIn
from cliffhanger.schemas.fantastic_worlds.spending import GrantIn
from cliffhanger.schemas.fantastic_worlds.teams import (
    Character,
    CharacterPatch,
    CharacterStatus,
    Team,
    TeamIn,
    TeamPatch,
    WrittenCharacter,
    WrittenTeam,
)


class Teams:
    @operation
    def create_team(self, campaign_id: str, body: TeamIn | Json, **options: Unpack[Writing]) -> Call[WrittenTeam]:
        return write(WrittenTeam, "POST", at("campaigns/{}/teams", campaign_id), body, **options)

    @operation
    def appraise_builds(self, campaign_id: str, body: AppraisalsIn | Json) -> Call[Appraisals]:
        return ask(Appraisals, at("campaigns/{}/appraisals", campaign_id), body)

    @operation
    def get_builds(self, team_id: str) -> Call[Builds]:
        return read(Builds, at("teams/{}/builds", team_id))

    @operation
    def list_teams(
        self,
        campaign_id: str,
        *,
        status: Status | None = None,
        kind: TeamKind | None = None,
        player_id: str | None = None,
        **paging: Unpack[Paging],
    ) -> Call[list[Team]]:
        filters = {"status": status, "kind": kind, "player_id": player_id}
        return listing(Page[Team], at("campaigns/{}/teams", campaign_id), filters, **paging)

    @operation
    def get_team(self, team_id: str) -> Call[Team]:
        return read(Team, at("teams/{}", team_id))

    @operation
    def update_team(self, team_id: str, body: TeamPatch | Json, **options: Unpack[Writing]) -> Call[WrittenTeam]:
        return write(WrittenTeam, "PATCH", at("teams/{}", team_id), body, **options)

    @operation
    def grant_to_team(self, team_id: str, body: GrantIn | Json, **options: Unpack[Writing]) -> Call[WrittenTeam]:
        return write(WrittenTeam, "POST", at("teams/{}/grants", team_id), body, **options)

    @operation
    def list_characters(
        self, team_id: str, *, status: CharacterStatus | None = None, **paging: Unpack[Paging]
    ) -> Call[list[Character]]:
        return listing(Page[Character], at("teams/{}/characters", team_id), {"status": status}, **paging)

    @operation
    def get_character(self, character_id: str) -> Call[Character]:
        return read(Character, at("characters/{}", character_id))

    @operation
    def get_career(self, character_id: str, *, page: int | None = None, per_page: int | None = None) -> Call[Career]:
        return read(Career, at("characters/{}/career", character_id), {"page": page, "per_page": per_page})

    @operation
    def update_character(
        self, character_id: str, body: CharacterPatch | Json, **options: Unpack[Writing]
    ) -> Call[WrittenCharacter]:
        return write(WrittenCharacter, "PATCH", at("characters/{}", character_id), body, **options)

    @operation
    def carry_over_team(
        self, campaign_id: str, body: CarryOverIn | Json, **options: Unpack[Writing]
    ) -> Call[WrittenTeam]:
        return write(WrittenTeam, "POST", at("campaigns/{}/carry-overs", campaign_id), body, **options)
