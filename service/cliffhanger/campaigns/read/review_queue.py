"""A campaign's played games, and how far the review of each has got."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import Paginator
from cliffhanger.campaigns.access import where_given
from cliffhanger.campaigns.read.changed_games import changed_games
from cliffhanger.campaigns.read.flags import read_flags
from cliffhanger.campaigns.read.periods import read_periods
from cliffhanger.campaigns.read.verdicts import SIGNS_OFF_EPISODE, read_sign_offs
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.periods import GamePeriod
from cliffhanger.campaigns.rules.review_status import seen_mark, status_of
from cliffhanger.campaigns.rules.review_tasks import MOST_REVIEWS_LISTED, OpenReview
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, SIGN_OFF, TEAM
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.reviews import ReviewStatus, ReviewSummary

_CAME = and_(
    APPEARANCE.c.campaign_id == EPISODE.c.campaign_id,
    APPEARANCE.c.episode == EPISODE.c.number,
    APPEARANCE.c.ordinal.is_not(None),
)


@dataclass(frozen=True, slots=True)
class QueueFilter:
    """Which played games to list. With no `statuses`, any will do."""

    statuses: Collection[ReviewStatus] = ()
    round: int | None = None
    team: int | None = None


async def read_queue(
    connection: AsyncConnection, campaign: CampaignRef, wanted: QueueFilter, paginator: Paginator
) -> Page[ReviewSummary]:
    """Return a page of games in the order of their results, in a fixed number of queries. Use a snapshot."""
    query = _played(campaign).where(*where_given(EPISODE, round=wanted.round))
    if wanted.statuses:
        query = query.where(await _has_status(connection, campaign, wanted.statuses))
    if wanted.team is not None:
        query = query.where(exists().where(_CAME, APPEARANCE.c.team == wanted.team))
    rows, following = await paginator.fetch(connection, query, EPISODE.c.result_seq)
    periods = await read_periods(connection, campaign, (row.number for row in rows))
    return Page(items=await summaries_of(connection, campaign, periods), next=following)


async def summaries_of(
    connection: AsyncConnection, campaign: CampaignRef, periods: Sequence[GamePeriod]
) -> list[ReviewSummary]:
    """Return the queue's line for each of these games."""
    sign_offs = await read_sign_offs(connection, campaign, [period.episode.number for period in periods])
    flags = await read_flags(connection, campaign, periods)
    return [
        ReviewSummary(
            episode_id=campaign.public_id(period.episode.number),
            title=period.episode.title,
            played_on=period.episode.played_on,
            round_id=campaign.public_id_or_none(period.episode.round),
            team_ids=[campaign.public_id(side.team.number) for side in period.sides],
            result_seq=period.episode.result_seq,
            status=status_of(period, sign_offs.get(period.episode.number)),
            flags=len(flags[period.episode.number]),
            seen=seen_mark(period, sign_offs.get(period.episode.number)),
        )
        for period in periods
    ]


async def games_to_review(connection: AsyncConnection, campaign: CampaignRef) -> tuple[list[OpenReview], int]:
    """Return the oldest and the latest few of the unreviewed and changed games, in order, and how many there are."""
    place, total = func.row_number().over(order_by=EPISODE.c.result_seq), func.count().over()
    backlog = (
        _played(campaign)
        .add_columns(EPISODE.c.title, SIGN_OFF.c.verdict, place.label("place"), total.label("total"))
        .where(await _has_status(connection, campaign, ("unreviewed", "changed")))
        .subquery()
    )
    listed = or_(backlog.c.place == 1, backlog.c.total - backlog.c.place < MOST_REVIEWS_LISTED - 1)
    rows = (await connection.execute(select(backlog).where(listed).order_by(backlog.c.place))).all()
    games = [OpenReview(row.number, row.title, changed=row.verdict is not None) for row in rows]
    return games, rows[0].total if rows else 0


async def open_queries(
    connection: AsyncConnection, campaign: CampaignRef
) -> Iterable[tuple[int, str, str, int | None]]:
    """Return each queried game's number, title and note, once for each player's team that it is for, or with None."""
    asked = and_(
        TEAM.c.campaign_id == APPEARANCE.c.campaign_id,
        TEAM.c.number == APPEARANCE.c.team,
        TEAM.c.kind == "player",
    )
    for_team = and_(_CAME, or_(SIGN_OFF.c.team.is_(None), SIGN_OFF.c.team == APPEARANCE.c.team))
    query = (
        _played(campaign)
        .with_only_columns(EPISODE.c.number, EPISODE.c.title, SIGN_OFF.c.note, TEAM.c.number)
        .outerjoin(APPEARANCE.join(TEAM, asked), for_team)
        .where(SIGN_OFF.c.verdict == "queried")
        .order_by(SIGN_OFF.c.seq, APPEARANCE.c.position)
    )
    return (await connection.execute(query)).all()


def _played(campaign: CampaignRef) -> Select[*tuple[Any, ...]]:
    games = select(EPISODE.c.number, EPISODE.c.result_seq).outerjoin_from(EPISODE, SIGN_OFF, SIGNS_OFF_EPISODE)
    return games.where(EPISODE.c.campaign_id == campaign.id, EPISODE.c.status == "played")


async def _has_status(
    connection: AsyncConnection, campaign: CampaignRef, statuses: Collection[ReviewStatus]
) -> ColumnElement[bool]:
    """Return the condition that a game has one of these statuses."""
    must_tell_apart = ("approved" in statuses) != ("changed" in statuses)
    changed = EPISODE.c.number.in_(await changed_games(connection, campaign) if must_tell_apart else ())
    conditions = {
        "unreviewed": SIGN_OFF.c.verdict.is_(None),
        "approved": and_(SIGN_OFF.c.verdict == "approved", ~changed),
        "queried": SIGN_OFF.c.verdict == "queried",
        "changed": changed,
    }
    return or_(*(conditions[status] for status in set(statuses)))
