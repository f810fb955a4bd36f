"""Carrying a team from one of a club's campaigns into another."""

from dataclasses import replace

from fastapi import Response

from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import CampaignLookup
from cliffhanger.campaigns.dependencies import Games
from cliffhanger.campaigns.rules.facts import only
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.teams import TeamFounded
from cliffhanger.campaigns.teams import seat_of_player
from cliffhanger.campaigns.write.carrying import carried_seat, copy_attachments
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.core.faults import Fault, Refusal, invalid, missing
from cliffhanger.games.fantastic_worlds.routes.dependencies import CampaignOrganiserWriter
from cliffhanger.games.fantastic_worlds.rules.carrying import CarryOver
from cliffhanger.games.fantastic_worlds.rules.citations import GAME
from cliffhanger.games.fantastic_worlds.views.teams import written_team
from cliffhanger.schemas.fantastic_worlds.moving import CarryOverIn
from cliffhanger.schemas.fantastic_worlds.teams import WrittenTeam

router = api_router("Moving in")

_NO_SUCH_TEAM = replace(missing("team"), pointer="/team_id")


@router.post("/campaigns/{campaign_id}/carry-overs", status_code=201, response_model=WrittenTeam)
async def carry_over_team(body: CarryOverIn, writer: CampaignOrganiserWriter, games: Games) -> Response:
    """Copy a team of another campaign into this one, as it stands.

    Only an organiser may. The team is left unchanged in the other campaign.
    """
    try:
        lookup = CampaignLookup(writer.access.database, games, body.team_id, "team")
        source = await lookup.for_caller(writer.access.caller)
    except Refusal:
        raise Refusal(_NO_SUCH_TEAM) from None
    if source.campaign.club_id != writer.campaign.club_id:
        raise Refusal(_NO_SUCH_TEAM)
    if source.campaign.id == writer.campaign.id:
        raise Refusal(invalid("same-campaign", "The team is already in this campaign.", "/team_id"))
    source.require_game(GAME)
    chosen = await seat_of_player(writer.access, body.player_id) if body.player_id else None

    async def work(executor: CommandExecutor) -> WrittenTeam:
        state = await source.load(executor.connection, [source.path_number])
        if (team := state.get(Team, source.path_number)) is None:
            raise Refusal(_NO_SUCH_TEAM)
        seat = await carried_seat(executor, source.campaign, team) if chosen is None else chosen
        if seat is None:
            detail = f"The owner of {team.name} no longer plays in the club. Send a player_id."
            raise Refusal(Fault("owner-left", detail, pointer="/player_id"))
        command = CarryOver.of(state, team.number, name=body.name, seat=seat)
        written = await executor.execute(command, body.waive)
        await copy_attachments(executor, source.campaign, state, team, written)
        return written_team(written, only(TeamFounded, written.facts).team)

    return await writer.transact(work, status=201)
