"""The route that describes the caller, and what is waiting for them."""

from typing import Annotated

from fastapi import Query

from cliffhanger.api.dependencies import Db
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.dependencies import Games
from cliffhanger.campaigns.read.people import SITE_ADMIN_NAME
from cliffhanger.campaigns.read.waiting import owned_by, waiting_for
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.members import read_membership
from cliffhanger.core.ids import public_id
from cliffhanger.schemas.campaigns import Me, OwnTeam, Waiting

router = api_router("Clubs")


@router.get("/me")
async def get_me(
    caller: Authenticated,
    database: Db,
    games: Games,
    brief: Annotated[bool, Query(description="Leave `waiting` empty, which is much quicker.")] = False,
) -> Me:
    """Get the caller (or the member that a bot acts for), their club, their teams and what is waiting for them."""
    member, club, teams, waiting = None, None, list[OwnTeam](), list[Waiting]()
    if caller.club_id and caller.member:
        async with database.reading_session() if brief else database.snapshot_session() as session:
            member, club = await read_membership(session, caller.club_id, caller.member)
            connection = await session.connection()
            teams = await owned_by(connection, caller.club_id, caller.member)
            if not brief:
                organiser = caller.role == "organiser"
                waiting = await waiting_for(connection, games, caller.club_id, caller.member, organiser=organiser)
    return Me(
        id=member.id if member else None,
        name=member.name if member else SITE_ADMIN_NAME if caller.role == "admin" else "Spectator",
        role=caller.role,
        club_id=caller.club_id,
        member=member,
        club=club,
        campaign_id=caller.shared_campaign_id,
        teams=teams,
        waiting=waiting,
        token_id=public_id(caller.club_id, caller.token) if caller.club_id and caller.token else None,
    )
