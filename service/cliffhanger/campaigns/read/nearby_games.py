"""Reading the games that a game under review could be a duplicate of."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import cast

from sqlalchemy import Subquery, and_, func, select, true, union
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.bylines import ENTRY_OPENING, day_in
from cliffhanger.campaigns.read.journal import journal_of
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.flags.results import NearbyGame
from cliffhanger.campaigns.rules.periods import GamePeriod
from cliffhanger.campaigns.rules.records import Episode
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, JOURNAL

_GAMES_BACK = 3
_IS_PART = and_(APPEARANCE.c.campaign_id == EPISODE.c.campaign_id, APPEARANCE.c.episode == EPISODE.c.number)


async def read_nearby_games(
    connection: AsyncConnection, campaign: CampaignRef, periods: Sequence[GamePeriod]
) -> dict[int, list[NearbyGame]]:
    """Return, by each period's episode, the games that its first team played just before it or has still to play."""
    mapping = campaign.game.storage.mapping_of(Episode)
    near = _near(campaign.id, [period.episode.number for period in periods])
    report = JOURNAL.c.seq == func.coalesce(EPISODE.c.reported_seq, EPISODE.c.result_seq)
    opening = journal_of(campaign.id).with_only_columns(ENTRY_OPENING).where(report).scalar_subquery()
    rows = await connection.execute(
        mapping.rows_of(campaign.id)
        .add_columns(opening, near.c.reviewed, APPEARANCE.c.team)
        .select_from(near.join(EPISODE, EPISODE.c.number == near.c.episode).join(APPEARANCE, _IS_PART))
        .order_by(near.c.reviewed, near.c.episode)
    )
    games = defaultdict[int, list[NearbyGame]](list)
    for (*columns, its_opening, reviewed), parts in groupby(rows, lambda row: row[:-1]):
        episode = cast(Episode, mapping.record_from(columns))
        games[reviewed].append(NearbyGame(episode, frozenset(part.team for part in parts), day_in(its_opening)))
    return games


def _near(campaign_id: str, episodes: Sequence[int]) -> Subquery:
    """Build the query for the pairs of a reviewed episode and a nearby one. Each half is read from an index."""
    own, other = APPEARANCE.alias("own"), APPEARANCE.alias("other")
    pairs = (
        select(own.c.episode.label("reviewed"), other.c.episode)
        .join_from(own, other, and_(other.c.campaign_id == own.c.campaign_id, other.c.team == own.c.team))
        .where(own.c.campaign_id == campaign_id, own.c.episode.in_(episodes), own.c.position == 0)
    )
    just_before = other.c.ordinal.between(own.c.ordinal - _GAMES_BACK, own.c.ordinal - 1)
    return union(pairs.where(just_before), pairs.where(other.c.upcoming == true())).subquery("near")
