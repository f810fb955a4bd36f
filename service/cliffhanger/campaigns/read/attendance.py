"""Finding the players who have not said whether they are coming to the next round."""

from collections.abc import Iterable
from datetime import date, timedelta

from sqlalchemy import and_, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.tasks import Onset, Task
from cliffhanger.campaigns.tables import ATTENDANCE, ROUND, STORYLINE, TEAM
from cliffhanger.core.rounds import UNFINISHED


async def unanswered(connection: AsyncConnection, campaign_id: str, teams: Iterable[Team], today: str) -> list[Task]:
    """Return a task for each player of these teams who has answered for none of theirs, in one query.

    Only the next round that can be played asks, and only until it is paired. It has asked since the date of the round
    before it.
    """
    # It may still be yesterday where the club meets.
    yesterday = (date.fromisoformat(today) - timedelta(days=1)).isoformat()
    in_finished_storyline = exists().where(
        STORYLINE.c.campaign_id == campaign_id, STORYLINE.c.number == ROUND.c.storyline, STORYLINE.c.ending.is_not(None)
    )
    upcoming = (
        select(ROUND)
        .where(ROUND.c.campaign_id == campaign_id, ROUND.c.status.in_(UNFINISHED), ROUND.c.date >= yesterday)
        .where(~in_finished_storyline)
        .order_by(ROUND.c.date, ROUND.c.number)
        .limit(1)
        .subquery()
    )
    previous = select(func.max(ROUND.c.date)).where(
        ROUND.c.campaign_id == campaign_id,
        ROUND.c.status != "cancelled",
        ROUND.c.date < upcoming.c.date,
        ROUND.c.date <= today,
    )
    query = (
        select(upcoming.c.number, upcoming.c.name, upcoming.c.date, previous.scalar_subquery().label("previous"))
        .add_columns(TEAM.c.seat)
        .select_from(upcoming)
        .outerjoin(ATTENDANCE, and_(ATTENDANCE.c.campaign_id == campaign_id, ATTENDANCE.c.round == upcoming.c.number))
        .outerjoin(
            TEAM, and_(TEAM.c.campaign_id == campaign_id, TEAM.c.number == ATTENDANCE.c.team, TEAM.c.status == "active")
        )
        .where(upcoming.c.status == "open")
    )
    if not (answers := (await connection.execute(query)).all()):
        return []
    night, seats, tasks = answers[0], {row.seat for row in answers}, []
    for team in teams:
        if team.seat not in seats:
            seats.add(team.seat)
            tasks.append(
                Task(
                    kind="attendance",
                    subject=(night.number,),
                    team=team.number,
                    detail=f"Say whether you are coming to {night.name}, on {night.date}.",
                    onsets=(Onset(night.number), Onset(team.number)),
                    not_before=night.previous,
                )
            )
    return tasks
