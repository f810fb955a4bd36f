"""The teams' records against each other, in a fixed number of queries."""

from functools import partial

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.played import counted_matches, played_games
from cliffhanger.campaigns.read.summaries import SummaryCache
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.rivalries import records_between
from cliffhanger.campaigns.tables import TEAM
from cliffhanger.schemas.careers import Rivalry

_CACHE = SummaryCache[Rivalry](row_bytes=1000)


async def read_rivalries(access: CampaignAccess, team: int | None, storyline: int | None) -> list[Rivalry]:
    """Return the record of one team, or of each, against every team that it has met. The most often met come first."""
    return await _CACHE.read(access, storyline, partial(_rivalries, access.campaign, team, storyline), variant=team)


async def _rivalries(
    campaign: CampaignRef, team: int | None, storyline: int | None, connection: AsyncConnection
) -> list[Rivalry]:
    teams = await connection.execute(select(TEAM.c.number, TEAM.c.name).filter_by(campaign_id=campaign.id))
    names, games = {row.number: row.name for row in teams}, await played_games(connection, campaign, storyline)
    records = records_between(counted_matches(game for game in games if team is None or team in game.teams))
    return [
        Rivalry(
            team_id=campaign.public_id(own),
            name=names[own],
            opponent_id=campaign.public_id(opponent),
            opponent_name=names[opponent],
            played=record.total(),
            wins=record["win"],
            draws=record["draw"],
            losses=record["loss"],
        )
        for (own, opponent), record in sorted(records.items(), key=lambda item: (-item[1].total(), item[0]))
        if team in (None, own)
    ]
