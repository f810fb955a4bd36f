"""Pages of teams and of episodes, which each game shows in its own way."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, TypeVar

from fastapi import Query
from sqlalchemy import ColumnElement, Integer, cast, extract, func, select

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.api.paging import MAX_PAGE, Paginator
from cliffhanger.campaigns.access import CampaignAccess, where_given
from cliffhanger.campaigns.read.awards import EpisodeView, with_awards
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.records import Episode, Team
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.tables import APPEARANCE, EPISODE, TEAM
from cliffhanger.schemas.campaigns import EpisodeSort, EpisodeStatus, TeamKind
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Day, Output, Page

ViewT = TypeVar("ViewT", bound=Output)
Sorting = Annotated[
    EpisodeSort, Query(description="`entry` lists them as they were planned, and `date` by date, the undated last.")
]
Since = Annotated[Day | None, Query(description="Only those dated on or after this day, and so none of the undated.")]
Until = Annotated[Day | None, Query(description="Only those dated on or before this day, and so none of the undated.")]
Ids = Annotated[
    list[str],
    Query(alias="id", default_factory=list, max_length=MAX_PAGE, description="Only these. May be repeated."),
]


def date_key(column: ColumnElement[Any]) -> ColumnElement[int]:
    """Return a date column as YYYYMMDD, with the undated last, since a cursor is made of integers."""
    year, month, day = (cast(extract(part, column), Integer) for part in ("year", "month", "day"))
    return func.coalesce(year * 10_000 + month * 100 + day, 99_999_999).label("date_key")


_DATE = date_key(EPISODE.c.played_on)


async def page_of_teams(
    access: CampaignAccess,
    paginator: Paginator,
    view: Callable[[CampaignRef, RuleContext[Any], int], ViewT],
    *,
    status: Status | None,
    player_id: str | None,
    kind: TeamKind | None = None,
) -> Page[ViewT]:
    """Return a page of the campaign's teams, each shown by the game's `view`."""
    campaign = access.campaign
    wanted = where_given(
        TEAM, status=status, kind=kind, seat=None if player_id is None else campaign.seat_of(player_id)
    )
    async with access.database.snapshot() as connection:
        teams, following = await access.records(connection, Team, paginator, *wanted)
        ctx = await access.load_rule_context(connection, [team.number for team in teams])
    items = await in_thread_if(is_large(ctx.state), lambda: [view(campaign, ctx, team.number) for team in teams])
    return Page(items=items, next=following)


async def page_of_episodes(
    access: CampaignAccess,
    paginator: Paginator,
    view: EpisodeView[ViewT],
    *,
    status: EpisodeStatus | None,
    team_id: str | None,
    sort: EpisodeSort,
    round_id: str | None,
    since: date | None,
    until: date | None,
    ids: Sequence[str],
    storyline_id: str | None = None,
) -> Page[ViewT]:
    """Return a page of the campaign's episodes, each shown by the game's `view`."""
    campaign = access.campaign
    wanted = where_given(
        EPISODE,
        campaign_id=campaign.id,
        status=status,
        storyline=campaign.number_or_none(storyline_id),
        round=campaign.number_or_none(round_id),
    )
    if team_id is not None:
        parts = where_given(APPEARANCE, campaign_id=campaign.id, team=campaign.number(team_id))
        wanted.append(EPISODE.c.number.in_(select(APPEARANCE.c.episode).where(*parts)))
    if ids:
        wanted.append(EPISODE.c.number.in_([campaign.number(each) for each in ids]))
    if since is not None:
        wanted.append(EPISODE.c.played_on >= since.isoformat())
    if until is not None:
        wanted.append(EPISODE.c.played_on <= until.isoformat())
    key = [_DATE, EPISODE.c.number] if sort == "date" else [EPISODE.c.number]
    async with access.database.snapshot() as connection:
        episodes, following = await paginator.fetch(connection, select(*key).where(*wanted), *key)
        numbers = [episode.number for episode in episodes]
        items = await with_awards(view, connection, campaign, await access.load_games(connection, numbers), numbers)
    return Page(items=items, next=following)


async def show_episode(access: CampaignAccess, view: EpisodeView[ViewT]) -> ViewT:
    """Return the episode in the request's path, shown by the game's `view`."""
    numbers = [access.path_number]
    state = await access.state(*numbers)
    if state.need(Episode, *numbers).status != "played":
        return view(access.campaign, state, access.path_number, [])
    # The awards must be read as of the same moment as the result.
    async with access.database.snapshot() as connection:
        (episode,) = await with_awards(
            view, connection, access.campaign, await access.load(connection, numbers), numbers
        )
    return episode
