"""Finding the names of the people whom the journal knows only by their seat numbers."""

from collections.abc import Iterable

from sqlalchemy import and_, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.tables import CAMPAIGN, FORMER_SEAT, TEAM
from cliffhanger.clubs.caller import SITE_ADMIN
from cliffhanger.clubs.tables import MEMBER
from cliffhanger.schemas.journal import Actor, Seated

SITE_ADMIN_NAME = "Site admin"

PLAYS_TEAM = and_(MEMBER.c.club_id == CAMPAIGN.c.club_id, MEMBER.c.number == TEAM.c.seat - CAMPAIGN.c.first_seat)
"""Whether a member is a team's player."""

_PLAYERS = (
    select(TEAM.c.number, TEAM.c.seat, func.coalesce(FORMER_SEAT.c.name, MEMBER.c.name))
    .join_from(CAMPAIGN, TEAM)
    .outerjoin(MEMBER, PLAYS_TEAM)
    .outerjoin(FORMER_SEAT, and_(FORMER_SEAT.c.campaign_id == CAMPAIGN.c.id, FORMER_SEAT.c.seat == TEAM.c.seat))
    .where(CAMPAIGN.c.id == bindparam("campaign"))
)


def seats_of(actors: Iterable[Actor]) -> set[int]:
    return {seat for actor in actors for seat in (actor.seat, actor.bot_seat) if seat is not None}


async def seated(connection: AsyncConnection, campaign: CampaignRef, seats: set[int]) -> list[Seated]:
    """Return who is in each of these seats: a member, the site admin, or someone from an imported history."""
    members = select(MEMBER.c.number + campaign.first_seat, MEMBER.c.name).where(
        MEMBER.c.club_id == campaign.club_id, MEMBER.c.number.in_([seat - campaign.first_seat for seat in seats])
    )
    former = select(FORMER_SEAT.c.seat, FORMER_SEAT.c.name).where(FORMER_SEAT.c.campaign_id == campaign.id)
    names = {row[0]: row.name for row in await connection.execute(members.union_all(former))}
    return [
        Seated(seat=seat, member_id=campaign.member_id(seat), name=_name_of(campaign, seat, names.get(seat)))
        for seat in sorted(seats)
    ]


async def player_names(connection: AsyncConnection, campaign: CampaignRef) -> dict[str, str]:
    """Return the name of each team's player, by the team's id."""
    rows = await connection.execute(_PLAYERS, {"campaign": campaign.id})
    return {campaign.public_id(team): _name_of(campaign, seat, name) for team, seat, name in rows}


def _name_of(campaign: CampaignRef, seat: int, stored: str | None) -> str:
    return SITE_ADMIN_NAME if seat == campaign.seat(SITE_ADMIN) else stored or f"Seat {seat}"


async def names_for(connection: AsyncConnection, access: CampaignAccess, actors: Iterable[Actor]) -> dict[int, str]:
    """Return the names of these actors by seat, as far as the caller may see them. A share token sees none."""
    people = [] if access.caller.role == "spectator" else await seated(connection, access.campaign, seats_of(actors))
    return {person.seat: person.name for person in people}
