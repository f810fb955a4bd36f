"""The league table: by victories, then by what was earned in each ledger in turn, then by fewer games."""

from collections import Counter

from sqlalchemy import Integer, and_, cast, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import Header
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, LEDGER, TEAM
from cliffhanger.schemas.ledgers import Standing


async def standings(connection: AsyncConnection, campaign: Header, storyline: int | None) -> list[Standing]:
    counted = and_(
        EPISODE.c.campaign_id == campaign.id,
        EPISODE.c.status == "played",
        true() if storyline is None else EPISODE.c.storyline == storyline,
    )
    games = await connection.execute(
        select(APPEARANCE.c.team, func.count(), func.sum(cast(APPEARANCE.c.victory, Integer)))
        .join(EPISODE)
        .where(counted)
        .group_by(APPEARANCE.c.team)
    )
    earnings = await connection.execute(
        select(LEDGER.c.team, LEDGER.c.ledger, func.sum(LEDGER.c.points))
        .join(EPISODE, and_(EPISODE.c.campaign_id == LEDGER.c.campaign_id, EPISODE.c.number == LEDGER.c.episode))
        .where(counted, LEDGER.c.category == "earned")
        .group_by(LEDGER.c.team, LEDGER.c.ledger)
    )
    teams = await connection.execute(
        select(TEAM).where(TEAM.c.campaign_id == campaign.id, TEAM.c.kind == "player").order_by(TEAM.c.number)
    )
    record = {team: (played, victories) for team, played, victories in games}
    earned = Counter({(team, ledger): points for team, ledger, points in earnings})
    ledgers = campaign.game.engine.ledgers

    rows = []
    for team in teams:
        played, victories = record.get(team.number, (0, 0))
        merit = (team.status == "retired", -victories, *(-earned[team.number, ledger] for ledger in ledgers), played)
        row = {"team_id": campaign.public(team.number), "name": team.name, "status": team.status}
        row |= {"played": played, "victories": victories}
        rows.append((merit, row | {f"{ledger}_earned": earned[team.number, ledger] for ledger in ledgers}))
    rows.sort(key=lambda ranked: ranked[0])
    merits = [merit for merit, _ in rows]
    return [Standing(rank=merits.index(merit) + 1, **row) for merit, row in rows]
