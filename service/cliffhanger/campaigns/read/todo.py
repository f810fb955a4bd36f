"""A campaign's to-do list: who owes what, and since when. It takes a fixed number of queries.

To add a kind of task, write a function like `_disputes` and list it in `_SOURCES`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any

from sqlalchemy import and_, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.read.attendance import unanswered
from cliffhanger.campaigns.read.onsets import waiting_since
from cliffhanger.campaigns.read.people import PLAYS_TEAM
from cliffhanger.campaigns.read.review_queue import games_to_review, open_queries
from cliffhanger.campaigns.read.waiting import ABANDONED, tasks_in
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.episodes import upcoming_episodes
from cliffhanger.campaigns.rules.fixed_tables import finished_over
from cliffhanger.campaigns.rules.records import Settings, Team
from cliffhanger.campaigns.rules.review_tasks import query_task, review_tasks
from cliffhanger.campaigns.rules.state import CAMPAIGN as WHOLE_CAMPAIGN
from cliffhanger.campaigns.rules.tasks import Task, disputes
from cliffhanger.campaigns.rulesets import is_large
from cliffhanger.campaigns.tables import APPEARANCE, CAMPAIGN, TEAM
from cliffhanger.clubs.tables import MEMBER
from cliffhanger.core import days
from cliffhanger.schemas.todo import TodoItem

_TEAMS = (
    select(TEAM.c.number, TEAM.c.name, TEAM.c.status, TEAM.c.seat, CAMPAIGN.c.head_hash, ABANDONED.label("abandoned"))
    .add_columns(MEMBER.c.name.label("player_name"), MEMBER.c.status.label("player_status"))
    .join_from(CAMPAIGN, TEAM)
    .outerjoin(MEMBER, PLAYS_TEAM)
    .where(CAMPAIGN.c.id == bindparam("campaign"))
)
_LAST_GAMES = (
    select(APPEARANCE.c.team, APPEARANCE.c.episode)
    .join(TEAM, and_(TEAM.c.campaign_id == APPEARANCE.c.campaign_id, TEAM.c.number == APPEARANCE.c.team))
    .where(TEAM.c.campaign_id == bindparam("campaign"), TEAM.c.status == "active")
    .where(APPEARANCE.c.ordinal == TEAM.c.played)
)
_TASK_BYTES = 1000


@dataclass(frozen=True, slots=True)
class Owed:
    """A task that is owed now, and the time at which it began to wait."""

    task: Task
    since: str


_OWED_CACHE = HeadCache[list[Owed]](capacity=1_500_000)


@dataclass(frozen=True, slots=True)
class TodoList:
    """What is owed, oldest first, with the teams and their players as one caller may see them."""

    campaign: CampaignRef
    owed: Sequence[Owed]
    teams: Mapping[int, AnyRow]
    names_people: bool

    def player_name(self, team: int) -> str | None:
        return self.teams[team].player_name if self.names_people else None

    def item(self, owed: Owed) -> TodoItem:
        """Return the API's model of a task. It waits on the organisers unless an active member plays its team."""
        campaign, task = self.campaign, owed.task
        team = self.teams[task.team] if task.team else None
        player = team if team and team.player_status == "active" and not task.for_organisers else None
        return TodoItem(
            kind=task.kind,
            id=campaign.public_id(*task.subject),
            team_id=campaign.public_id_or_none(task.team),
            team_name=team.name if team else None,
            member_id=campaign.member_id(player.seat) if player and self.names_people else None,
            member_name=self.player_name(player.number) if player else None,
            episode_id=campaign.public_id_or_none(task.episode),
            since=owed.since,
            detail=task.detail,
            count=task.count,
        )


async def read_todo(connection: AsyncConnection, access: CampaignAccess) -> TodoList:
    """Read a campaign's to-do list, through a snapshot."""
    campaign, today = access.campaign, days.today()
    teams = (await connection.execute(_TEAMS, {"campaign": campaign.id})).all()
    owed = list[Owed]()
    if teams:
        # The date changes, and members leave, without the journal's head moving.
        abandoned = frozenset(team.number for team in teams if team.abandoned)

        async def survey() -> list[Owed]:
            ctx = await access.load_rule_context(connection, [EVERY_TEAM])
            return await _owed(_Survey(connection, campaign, ctx, abandoned, today))

        key, head = (campaign.id, today, abandoned), teams[0].head_hash
        owed = await _OWED_CACHE.get_or_make(key, head, survey, lambda made: (len(made) + 1) * _TASK_BYTES)
    return TodoList(campaign, owed, {team.number: team for team in teams}, access.caller.role != "spectator")


@dataclass(frozen=True, slots=True)
class _Survey:
    """All that a source of tasks may depend on. `ctx` holds every team."""

    connection: AsyncConnection
    campaign: CampaignRef
    ctx: RuleContext[Any]
    abandoned: Collection[int]
    today: str


async def _owed(survey: _Survey) -> list[Owed]:
    if survey.ctx.state.need(Settings).status != "active":
        return []
    tasks = [task for source in _SOURCES for task in await source(survey)]
    times = await waiting_since(survey.connection, [(survey.campaign.id, task) for task in tasks], survey.today)
    return sorted(map(Owed, tasks, times), key=lambda owed: owed.since)


async def _games_and_what_follows(survey: _Survey) -> Iterable[Task]:
    """Return the results, confirmations and after-game tasks that are due, and that the rules allow now."""
    rows = await survey.connection.execute(_LAST_GAMES, {"campaign": survey.campaign.id})
    last_games = {row.team: row.episode for row in rows}
    tasks = await in_thread_if(is_large(survey.ctx.state), _due_and_possible, survey)
    return (replace(task, episode=last_games.get(task.team)) if task.after_last_game else task for task in tasks)


def _due_and_possible(survey: _Survey) -> list[Task]:
    tasks = tasks_in(survey.campaign.game, survey.ctx.state, survey.abandoned)
    return [task for task in tasks if task.is_due(survey.today) and task.possible(survey.ctx)]


async def _disputes(survey: _Survey) -> Iterable[Task]:
    state = survey.ctx.state
    games = (game for game in upcoming_episodes(state) if not finished_over(state, game.storyline))
    return (task for game in games for task in disputes(game))


async def _attendance(survey: _Survey) -> Iterable[Task]:
    if survey.ctx.state.need(Settings).ending:
        return ()
    teams = [
        team
        for team in survey.ctx.state.of(Team, WHOLE_CAMPAIGN)
        if (team.kind, team.status) == ("player", "active") and team.number not in survey.abandoned
    ]
    return await unanswered(survey.connection, survey.campaign.id, teams, survey.today)


async def _reviews(survey: _Survey) -> Iterable[Task]:
    return review_tasks(*await games_to_review(survey.connection, survey.campaign))


async def _queries(survey: _Survey) -> Iterable[Task]:
    return starmap(query_task, await open_queries(survey.connection, survey.campaign))


_SOURCES = (_games_and_what_follows, _disputes, _attendance, _queries, _reviews)
