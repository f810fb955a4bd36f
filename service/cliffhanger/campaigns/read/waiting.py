"""A member's teams across a club's campaigns, and what is waiting for them or for the organisers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import and_, bindparam, exists, or_, true
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.game import Game
from cliffhanger.campaigns.read.onsets import waiting_since
from cliffhanger.campaigns.read.people import PLAYS_TEAM
from cliffhanger.campaigns.ref import SELECT_REF, CampaignRef
from cliffhanger.campaigns.rules.episodes import upcoming_episodes
from cliffhanger.campaigns.rules.records import Episode, Settings, Team
from cliffhanger.campaigns.rules.state import CAMPAIGN as WHOLE_CAMPAIGN
from cliffhanger.campaigns.rules.state import Key, State
from cliffhanger.campaigns.rules.tasks import Task, assigned, games_of_team, left_to_organisers
from cliffhanger.campaigns.tables import APPEARANCE, CAMPAIGN, SETTINGS, TEAM
from cliffhanger.clubs.tables import MEMBER
from cliffhanger.core import days
from cliffhanger.core.ids import public_id
from cliffhanger.schemas.campaigns import OwnTeam, Waiting
from cliffhanger.schemas.reminders import OVERDUE_AFTER

ABANDONED = and_(
    TEAM.c.kind == "player", exists().where(PLAYS_TEAM, MEMBER.c.status == "retired").correlate_except(MEMBER)
)
"""Whether a team's player has left the club."""
_HAS_GAMES_LEFT = exists().where(
    APPEARANCE.c.campaign_id == TEAM.c.campaign_id, APPEARANCE.c.team == TEAM.c.number, APPEARANCE.c.upcoming == true()
)
_RETIRED = TEAM.c.status == "retired"

_CLUBS_TEAMS = (
    SELECT_REF.add_columns(TEAM.c.number, TEAM.c.name, TEAM.c.status)
    .join(TEAM)
    .where(CAMPAIGN.c.club_id == bindparam("club"))
    .order_by(CAMPAIGN.c.number, TEAM.c.number)
)
_OWN = TEAM.c.seat == CAMPAIGN.c.first_seat + bindparam("member")
_OWN_TEAMS = _CLUBS_TEAMS.where(_OWN)

_TEAMS_IN_PLAY = _CLUBS_TEAMS.add_columns(_OWN.label("own"), ABANDONED.label("abandoned"), CAMPAIGN.c.head_hash).where(
    exists().where(SETTINGS.c.campaign_id == CAMPAIGN.c.id, SETTINGS.c.status == "active").correlate(CAMPAIGN)
)
_TEAMS_FOR_A_PLAYER = _TEAMS_IN_PLAY.where(or_(and_(~_RETIRED, _OWN), and_(_RETIRED, _HAS_GAMES_LEFT)))
_TEAMS_FOR_AN_ORGANISER = _TEAMS_IN_PLAY.where(or_(_OWN, _RETIRED, ABANDONED, _HAS_GAMES_LEFT))


async def owned_by(connection: AsyncConnection, club_id: str, member: int) -> Sequence[AnyRow]:
    """Return a row for each of a member's teams, with its campaign's `SELECT_REF` columns."""
    return (await connection.execute(_OWN_TEAMS, {"club": club_id, "member": member})).all()


def own_team(row: AnyRow) -> OwnTeam:
    return OwnTeam(
        id=public_id(row.id, row.number), campaign_id=row.id, name=row.name, status=row.status, game=row.game
    )


def tasks_in(game: Game, state: State, abandoned: Collection[int]) -> Iterator[Task]:
    """Yield what the teams in a state have still to do, and what their games leave to the organisers.

    `abandoned` are the teams whose players have left the club. The state must hold any retired opponents.
    """
    if state.need(Settings).status != "active":
        return
    for team in state.of(Team, WHOLE_CAMPAIGN):
        if team.status == "active" and team.number not in abandoned:
            yield from games_of_team(state, team.number)
        yield from assigned(team, game.waiting(state, team), abandoned=team.number in abandoned)
    for episode in upcoming_episodes(state):
        yield from left_to_organisers(state, episode, abandoned)


@dataclass(frozen=True, slots=True)
class _Found:
    """A task as `/v1/me` shows it, with the game that it asks to have reported or confirmed, if any."""

    item: Waiting
    task: Task
    game: Episode | None

    @classmethod
    def of(cls, campaign: CampaignRef, state: State, task: Task) -> "_Found":
        ids = {"team_id": campaign.public_id_or_none(task.team), "id": campaign.public_id(*task.subject)}
        item = Waiting(kind=task.kind, campaign_id=campaign.id, detail=task.detail, **ids)
        return cls(item, task, state.get(Episode, *task.subject))

    def worded(self, detail: str) -> "_Found":
        return replace(self, item=self.item.model_copy(update={"detail": detail}))


async def waiting_for(
    connection: AsyncConnection, games: Mapping[str, Game], club_id: str, member: int, *, organiser: bool
) -> list[Waiting]:
    """Return what a member's teams have still to do.

    For an organiser, there follows what no player can settle, and the other players' games that are overdue. It takes
    a query for each game that the club plays, and at most two more.
    """
    query = _TEAMS_FOR_AN_ORGANISER if organiser else _TEAMS_FOR_A_PLAYER
    teams = defaultdict[str, list[AnyRow]](list)
    for row in await connection.execute(query, {"club": club_id, "member": member}):
        if row.game in games:
            teams[row.id].append(row)
    concerned = {each: rows for each, rows in teams.items() if organiser or any(row.own for row in rows)}
    states, today = await _states(connection, games, concerned), days.today()
    as_player, as_organiser, unreported = list[_Found](), list[_Found](), list[_Found]()
    for campaign_id, rows in concerned.items():
        campaign, state = CampaignRef.from_row(rows[0], games), states[campaign_id]
        own = {row.number for row in rows if row.own}
        tasks = list(tasks_in(campaign.game, state, {row.number for row in rows if row.abandoned}))
        for_own = [task for task in tasks if task.team in own and not task.for_organisers]
        as_player += (_Found.of(campaign, state, task) for task in for_own)
        if organiser:
            left = [task for task in tasks if task.for_organisers]
            as_organiser += (_Found.of(campaign, state, task) for task in left)
            listed = {task.subject for task in (*for_own, *left)}
            unreported += (_Found.of(campaign, state, task) for task in _unreported(tasks, listed, today))
    as_organiser += await _overdue(connection, unreported, today)
    settled_as_organiser = {found.item.id for found in as_organiser}
    as_player = [found for found in as_player if found.item.id not in settled_as_organiser]
    return [*_games_first(as_player), *_games_first(as_organiser)]


async def _states(
    connection: AsyncConnection, games: Mapping[str, Game], teams: Mapping[str, Sequence[AnyRow]]
) -> dict[str, State]:
    """Load these teams. Both they and the result are keyed by their campaign's id."""
    heads, states = {each: rows[0].head_hash for each, rows in teams.items()}, dict[str, State]()
    for game_id, game in games.items():
        numbers = {each: [row.number for row in rows] for each, rows in teams.items() if rows[0].game == game_id}
        states |= await game.storage.load_teams(connection, numbers, heads)
    return states


def _unreported(tasks: Iterable[Task], listed: Collection[Key], today: str) -> Iterable[Task]:
    """Return one task for each game whose result is due, other than those `listed`."""
    unreported = dict[Key, Task]()
    for task in tasks:
        if task.kind == "result" and task.is_due(today) and task.subject not in listed:
            unreported.setdefault(task.subject, task)
    return unreported.values()


async def _overdue(connection: AsyncConnection, unreported: Sequence[_Found], today: str) -> Iterator[_Found]:
    """Return the games that have waited `OVERDUE_AFTER` for their results, worded to say so."""
    times = await waiting_since(connection, [(each.item.campaign_id, each.task) for each in unreported], today)
    return (
        found.worded(f"{found.game.title} has waited for its result since {since[:10]}.")
        for found, since in zip(unreported, times, strict=True)
        if found.game and datetime.now(UTC) - datetime.fromisoformat(since) >= OVERDUE_AFTER
    )


def _games_first(found: Iterable[_Found]) -> list[Waiting]:
    """Return the items with the games first, by date, and the undated games after those."""

    def place(each: _Found) -> tuple[bool, bool, str]:
        day = each.game.played_on if each.game else None
        return each.game is None, day is None, day or ""

    return [each.item for each in sorted(found, key=place)]
