"""Reading rounds, and finding which of their tables have begun."""

from collections.abc import Collection
from datetime import date
from typing import Any

from sqlalchemy import and_, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import Paginator
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.ids import CampaignIds
from cliffhanger.campaigns.read.listings import date_key
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules import records
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.rounds.seating import byes_of, has_begun, tables_of
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import DRAFT, EPISODE, LIVE_GAME, ROUND
from cliffhanger.core.rounds import UNFINISHED, current_round
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.rounds import Round, RoundTable

_DATE = date_key(ROUND.c.date)


def round_view(campaign: CampaignIds, state: State, number: int) -> Round:
    """Return a round as the API shows it, from a state that was loaded with its number."""
    night, answers = state.need(records.Round, number), state.of(records.Attendance, number)
    return Round(
        id=campaign.public_id(number),
        campaign_id=campaign.id,
        name=night.name,
        date=night.date,
        status=night.status,
        storyline_id=campaign.public_id_or_none(night.storyline),
        scenario=night.scenario,
        grade_limit=night.grade_limit,
        attending=[campaign.public_id(answer.team) for answer in answers if answer.attending],
        absent=[campaign.public_id(answer.team) for answer in answers if not answer.attending],
        tables=[
            RoundTable(
                number=table.table_number,
                episode_id=campaign.public_id(table.number),
                team_ids=[campaign.public_id(team) for team in records.teams_in(state, table.number)],
            )
            for table in tables_of(state, number)
        ],
        byes=[campaign.public_id(team) for team in byes_of(state, number)],
    )


def round_resource(campaign: CampaignRef, ctx: RuleContext[Any], number: int) -> Round:
    """Return a round as a GET shows it, which is also what its `ETag` is made from."""
    return round_view(campaign, ctx.state, number)


async def page_of_rounds(
    access: CampaignAccess, paginator: Paginator, *, statuses: Collection[records.RoundStatus], since: date | None
) -> Page[Round]:
    """Return a page of the campaign's rounds, by date."""
    wanted = [ROUND.c.campaign_id == access.campaign.id]
    if statuses:
        wanted.append(ROUND.c.status.in_(statuses))
    if since is not None:
        wanted.append(ROUND.c.date >= since.isoformat())
    async with access.database.snapshot() as connection:
        query = select(_DATE, ROUND.c.number).where(*wanted)
        rows, following = await paginator.fetch(connection, query, _DATE, ROUND.c.number)
        state = await access.load_games(connection, [row.number for row in rows])
    return Page(items=[round_view(access.campaign, state, row.number) for row in rows], next=following)


async def current_round_number(connection: AsyncConnection, campaign_id: str, today: str) -> int | None:
    """Return the number of the current round, if there is one, in one query."""
    held = and_(ROUND.c.campaign_id == campaign_id, ROUND.c.status != "cancelled")
    # Of the closed rounds, only the latest to have come can overtake an unfinished one.
    latest = select(func.max(ROUND.c.date)).where(held, ROUND.c.date <= today).correlate(None).scalar_subquery()
    rows = await connection.execute(
        select(ROUND.c.number, ROUND.c.date, ROUND.c.status)
        .where(held, or_(ROUND.c.status.in_(UNFINISHED), ROUND.c.date == latest))
        .order_by(ROUND.c.number)
    )
    return found.number if (found := current_round(rows, today)) else None


async def begun_tables(connection: AsyncConnection, campaign: CampaignRef, state: State, number: int) -> set[int]:
    """Return the episodes of a round that have begun: each has a result, a live game, or a draft that claims something.

    It takes one query. `state` must have been loaded with the round's number.
    """
    live, draft = (
        and_(table.c.campaign_id == EPISODE.c.campaign_id, table.c.episode == EPISODE.c.number)
        for table in (LIVE_GAME, DRAFT)
    )
    rows = await connection.execute(
        select(EPISODE.c.number, LIVE_GAME.c.last_step, DRAFT.c.body)
        .select_from(EPISODE.outerjoin(LIVE_GAME, live).outerjoin(DRAFT, draft))
        .where(EPISODE.c.campaign_id == campaign.id, EPISODE.c.round == number)
    )
    has_content = campaign.game.require_episodes().draft_has_content
    in_play = {row.number for row in rows if row.last_step or (row.body and has_content(row.body))}
    return {table.number for table in state.of(records.Episode, number) if has_begun(table, in_play)}
