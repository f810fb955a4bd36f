"""Finding what a member would leave unsettled in a club's campaigns."""

from itertools import groupby
from operator import attrgetter

from sqlalchemy import and_, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.left_out import LEFT_OUT
from cliffhanger.campaigns.tables import APPEARANCE, CAMPAIGN, EPISODE, SETTINGS, TEAM
from cliffhanger.clubs.keys import RecordKey
from cliffhanger.core.faults import Advice
from cliffhanger.core.ids import public_id
from cliffhanger.core.words import listed
from cliffhanger.schemas.leaving import HeldTeam, OpenEpisode, OpenEpisodeTeam

_ACTIVE_CAMPAIGNS = (
    select(CAMPAIGN.c.id.label("campaign_id"), SETTINGS.c.name.label("campaign_name"), CAMPAIGN.c.game)
    .join_from(CAMPAIGN, SETTINGS)
    .where(SETTINGS.c.status == "active")
    .order_by(CAMPAIGN.c.number)
)


async def held_teams(connection: AsyncConnection, member: RecordKey) -> list[HeldTeam]:
    """Return a member's active teams in the club's active campaigns."""
    rows = await connection.execute(
        _ACTIVE_CAMPAIGNS.add_columns(TEAM.c.number, TEAM.c.name)
        .join(TEAM, TEAM.c.campaign_id == CAMPAIGN.c.id)
        .where(
            CAMPAIGN.c.club_id == member.club_id,
            TEAM.c.seat == CAMPAIGN.c.first_seat + member.number,
            TEAM.c.status == "active",
        )
        .order_by(TEAM.c.number)
    )
    return [HeldTeam(id=public_id(row.campaign_id, row.number), **row._asdict()) for row in rows]


async def open_episodes(connection: AsyncConnection, member: RecordKey) -> list[OpenEpisode]:
    """Return a member's episodes, in active campaigns, that can still be played or confirmed."""
    seat, part, team = CAMPAIGN.c.first_seat + member.number, APPEARANCE.alias(), TEAM.alias()
    takes_part = exists().where(
        and_(part.c.campaign_id == CAMPAIGN.c.id, part.c.episode == EPISODE.c.number),
        and_(team.c.campaign_id == CAMPAIGN.c.id, team.c.number == part.c.team, team.c.seat == seat),
    )
    rows = await connection.execute(
        _ACTIVE_CAMPAIGNS.add_columns(EPISODE.c.title, EPISODE.c.status, EPISODE.c.played_on, EPISODE.c.result_seq)
        .add_columns(APPEARANCE.c.episode, APPEARANCE.c.team, APPEARANCE.c.awaited, TEAM.c.name)
        .add_columns(EPISODE.c.round, (TEAM.c.seat == seat).label("own"))
        .join(EPISODE, EPISODE.c.campaign_id == CAMPAIGN.c.id)
        .join(APPEARANCE, and_(APPEARANCE.c.campaign_id == CAMPAIGN.c.id, APPEARANCE.c.episode == EPISODE.c.number))
        .join(TEAM, and_(TEAM.c.campaign_id == CAMPAIGN.c.id, TEAM.c.number == APPEARANCE.c.team))
        .where(CAMPAIGN.c.club_id == member.club_id, EPISODE.c.status.in_(("planned", "pending")), takes_part)
        .where(~LEFT_OUT)
        .order_by(EPISODE.c.number, APPEARANCE.c.position)
    )
    episodes = []
    for (campaign_id, number), group in groupby(rows, attrgetter("campaign_id", "episode")):
        parts = list(group)
        teams = [OpenEpisodeTeam(id=public_id(campaign_id, row.team), **row._asdict()) for row in parts]
        round_id = None if parts[0].round is None else public_id(campaign_id, parts[0].round)
        episodes.append(
            OpenEpisode(id=public_id(campaign_id, number), teams=teams, round_id=round_id, **parts[0]._asdict())
        )
    return episodes


async def leaving_warnings(connection: AsyncConnection, member: RecordKey) -> list[Advice]:
    """Return a warning for the active teams that a member leaves behind, and one for their open episodes."""
    warnings = []
    if teams := [team.name for team in await held_teams(connection, member)]:
        warnings.append(Advice("teams-left", f"Still active, with nobody to play them: {listed(teams)}."))
    if titles := [episode.title for episode in await open_episodes(connection, member)]:
        warnings.append(Advice("episodes-left", f"Still to be played or confirmed: {listed(titles)}."))
    return warnings
