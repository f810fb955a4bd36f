"""What is left open in each of a club's campaigns, in one query."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, FromClause, and_, case, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow, Paginator
from cliffhanger.campaigns.read.bylines import ENTRY_OPENING, day_in
from cliffhanger.campaigns.read.verdicts import SIGNS_OFF_EPISODE
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.tables import CAMPAIGN, EPISODE, JOURNAL, ROUND, SETTINGS, SIGN_OFF
from cliffhanger.core.rounds import UNFINISHED
from cliffhanger.schemas.activity import CORRECTION_KINDS
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.todo import Outstanding


def _count(rows: FromClause, *which: ColumnElement[bool]) -> ColumnElement[int]:
    counted = select(func.count()).select_from(rows).where(*which).scalar_subquery()
    return case((SETTINGS.c.status == "active", counted), else_=0)


def _games(which: ColumnElement[bool]) -> ColumnElement[int]:
    return _count(EPISODE.outerjoin(SIGN_OFF, SIGNS_OFF_EPISODE), EPISODE.c.campaign_id == CAMPAIGN.c.id, which)


_PLAYED = EPISODE.c.status == "played"
_DISPUTED = and_(EPISODE.c.status == "planned", EPISODE.c.dispute.is_not(None))
_COUNTS = {
    "unfinished_rounds": _count(ROUND, ROUND.c.campaign_id == CAMPAIGN.c.id, ROUND.c.status.in_(UNFINISHED)),
    "unsettled_results": _games(or_(EPISODE.c.status == "pending", _DISPUTED)),
    "unreviewed_games": _games(and_(_PLAYED, SIGN_OFF.c.verdict.is_(None))),
    "queried_games": _games(and_(_PLAYED, SIGN_OFF.c.verdict == "queried")),
    "approved_games": _games(and_(_PLAYED, SIGN_OFF.c.verdict == "approved")),
}
_ENTRIES = (
    select(JOURNAL.c.seq)
    .where(JOURNAL.c.campaign_id == CAMPAIGN.c.id, JOURNAL.c.stream == CAMPAIGN_STREAM)
    .correlate(CAMPAIGN)
)
# With a bare `max(seq)`, the databases walk the journal back from its head rather than use the index of kinds.
_LAST_CORRECTION = _ENTRIES.with_only_columns(func.max(JOURNAL.c.seq + 0)).where(JOURNAL.c.kind.in_(CORRECTION_KINDS))
_ITS_OPENING = _ENTRIES.with_only_columns(ENTRY_OPENING).where(JOURNAL.c.seq == _LAST_CORRECTION.scalar_subquery())
_CAMPAIGNS = select(
    CAMPAIGN.c.id,
    CAMPAIGN.c.number,
    _ITS_OPENING.scalar_subquery().label("correction"),
    *(count.label(name) for name, count in _COUNTS.items()),
).join_from(CAMPAIGN, SETTINGS)


async def page_of_outstanding(
    connection: AsyncConnection, club_id: str, game_ids: Collection[str], paginator: Paginator
) -> Page[Outstanding]:
    """Return a page of the club's campaigns of these games, each with what is left open in it."""
    query = _CAMPAIGNS.where(CAMPAIGN.c.club_id == club_id, CAMPAIGN.c.game.in_(game_ids))
    return await paginator.page(connection, query, [CAMPAIGN.c.number], _view)


def _view(row: AnyRow) -> Outstanding:
    counts = {name: getattr(row, name) for name in _COUNTS}
    return Outstanding(campaign_id=row.id, corrected_on=day_in(row.correction), **counts)
