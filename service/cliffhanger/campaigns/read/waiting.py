"""A member's teams across a club's campaigns, and what is waiting for them or for the organisers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from operator import attrgetter
from typing import NamedTuple, Self

from sqlalchemy import String, and_, bindparam, cast, exists, func, or_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.cache import HeadCache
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

_OF_CLUB = CAMPAIGN.c.club_id == bindparam("club")
_OWN = TEAM.c.seat == CAMPAIGN.c.first_seat + bindparam("member")
_OWN_TEAMS = (
    select(CAMPAIGN.c.id, CAMPAIGN.c.game, TEAM.c.number, TEAM.c.name, TEAM.c.status)
    .join(TEAM)
    .where(_OF_CLUB, _OWN)
    .order_by(CAMPAIGN.c.number, TEAM.c.number)
)

_LEAVERS = select(func.aggregate_strings(cast(MEMBER.c.number, String), " ")).where(
    MEMBER.c.club_id == bindparam("club"), MEMBER.c.status == "retired"
)
_ACTIVE_CAMPAIGNS = (
    select(CAMPAIGN.c.id, CAMPAIGN.c.game, CAMPAIGN.c.head_hash, _LEAVERS.scalar_subquery())
    .join(SETTINGS)
    .where(_OF_CLUB, SETTINGS.c.status == "active")
    .order_by(CAMPAIGN.c.number)
)
_TEAMS = (
    SELECT_REF.add_columns(TEAM.c.number, _OWN.label("own"), ABANDONED.label("abandoned"))
    .join(TEAM)
    .where(CAMPAIGN.c.id.in_(bindparam("campaigns", expanding=True)))
)
_TEAMS_FOR_A_PLAYER = _TEAMS.where(or_(and_(~_RETIRED, _OWN), and_(_RETIRED, _HAS_GAMES_LEFT)))
_TEAMS_FOR_AN_ORGANISER = _TEAMS.where(or_(_OWN, _RETIRED, ABANDONED, _HAS_GAMES_LEFT))


async def owned_by(connection: AsyncConnection, club_id: str, member: int) -> list[OwnTeam]:
    """Return a member's teams, in all the club's campaigns."""
    rows = await connection.execute(_OWN_TEAMS, {"club": club_id, "member": member})
    return [
        OwnTeam(id=public_id(campaign_id, number), campaign_id=campaign_id, name=name, status=status, game=game)
        for campaign_id, game, number, name, status in rows.all()
    ]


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


class _Item(NamedTuple):
    """A task as `/v1/me` shows it. Items are sorted by `place`: the games by date, the undated games, and the rest."""

    place: tuple[bool, bool, str]
    waiting: Waiting

    @classmethod
    def of(cls, campaign: CampaignRef, state: State, task: Task) -> Self:
        ids = {"team_id": campaign.public_id_or_none(task.team), "id": campaign.public_id(*task.subject)}
        game = state.get(Episode, *task.subject)
        day = game.played_on if game else None
        waiting = Waiting(kind=task.kind, campaign_id=campaign.id, detail=task.detail, **ids)
        return cls((game is None, day is None, day or ""), waiting)


@dataclass(slots=True)
class _InCampaign:
    """What waits on one member in one campaign."""

    as_player: list[_Item] = field(default_factory=list)
    as_organiser: list[_Item] = field(default_factory=list)
    unreported: list[tuple[datetime, _Item]] = field(default_factory=list)
    """The other players' games, each with the time from which it is overdue."""

    def size(self) -> int:
        return (1 + len(self.as_player) + len(self.as_organiser) + len(self.unreported)) * _ITEM_BYTES


_ITEM_BYTES = 1000
_CACHE = HeadCache[_InCampaign](capacity=4_000_000)


async def waiting_for(
    connection: AsyncConnection, games: Mapping[str, Game], club_id: str, member: int, *, organiser: bool
) -> list[Waiting]:
    """Return what a member's teams have still to do. Use a snapshot.

    For an organiser, there follows what no player can settle, and the other players' games that are overdue. Only the
    campaigns that have changed are read again, in a query for each game that they play and at most two more.
    """
    today, now = days.today(), datetime.now(UTC)
    rows = await connection.execute(_ACTIVE_CAMPAIGNS, {"club": club_id})
    # The date changes, and members leave, without the journal's head moving.
    versions = {campaign_id: f"{head} {today} {leavers}" for campaign_id, game, head, leavers in rows if game in games}
    found = {each: _CACHE.get((each, member, organiser), version) for each, version in versions.items()}
    if changed := [each for each in found if found[each] is None]:
        for each, read in (await _read(connection, games, changed, member, today, organiser=organiser)).items():
            _CACHE.put((each, member, organiser), versions[each], read, read.size())
            found[each] = read
    campaigns = list(filter(None, found.values()))
    as_organiser = [item for each in campaigns for item in each.as_organiser]
    as_organiser += (item for each in campaigns for overdue_at, item in each.unreported if overdue_at <= now)
    as_player = [item for each in campaigns for item in each.as_player]
    return [item.waiting for items in (as_player, as_organiser) for item in sorted(items, key=attrgetter("place"))]


async def _read(
    connection: AsyncConnection,
    games: Mapping[str, Game],
    campaign_ids: Sequence[str],
    member: int,
    today: str,
    *,
    organiser: bool,
) -> dict[str, _InCampaign]:
    """Return what waits on a member in each of these campaigns, by its id."""
    query = _TEAMS_FOR_AN_ORGANISER if organiser else _TEAMS_FOR_A_PLAYER
    teams = defaultdict[str, list[AnyRow]](list)
    for row in await connection.execute(query, {"campaigns": campaign_ids, "member": member}):
        teams[row.id].append(row)
    concerned = {each: rows for each, rows in teams.items() if organiser or any(row.own for row in rows)}
    states, found = await _states(connection, games, concerned), {each: _InCampaign() for each in campaign_ids}
    unreported = list[tuple[CampaignRef, Task]]()
    for campaign_id, rows in concerned.items():
        campaign, state = CampaignRef.from_row(rows[0], games), states[campaign_id]
        tasks = list(tasks_in(campaign.game, state, {row.number for row in rows if row.abandoned}))
        left = [task for task in tasks if organiser and task.for_organisers]
        own, listed = {row.number for row in rows if row.own}, {task.subject for task in left}
        for_own = [
            task for task in tasks if task.team in own and not task.for_organisers and task.subject not in listed
        ]
        found[campaign_id].as_player += (_Item.of(campaign, state, task) for task in for_own)
        found[campaign_id].as_organiser += (_Item.of(campaign, state, task) for task in left)
        if organiser:
            listed |= {task.subject for task in for_own}
            unreported += ((campaign, task) for task in _unreported(tasks, listed, today))
    times = await waiting_since(connection, [(campaign.id, task) for campaign, task in unreported], today)
    for (campaign, task), since in zip(unreported, times, strict=True):
        found[campaign.id].unreported.append(_overdue(campaign, states[campaign.id], task, since))
    return found


async def _states(
    connection: AsyncConnection, games: Mapping[str, Game], teams: Mapping[str, Sequence[AnyRow]]
) -> dict[str, State]:
    """Load these teams. Both they and the result are keyed by their campaign's id."""
    states = dict[str, State]()
    for game_id, game in games.items():
        numbers = {each: [row.number for row in rows] for each, rows in teams.items() if rows[0].game == game_id}
        states |= await game.storage.load_teams(connection, numbers)
    return states


def _unreported(tasks: Iterable[Task], listed: Collection[Key], today: str) -> Iterable[Task]:
    """Return one task for each game whose result is due, other than those `listed`."""
    unreported = dict[Key, Task]()
    for task in tasks:
        if task.kind == "result" and task.is_due(today) and task.subject not in listed:
            unreported.setdefault(task.subject, task)
    return unreported.values()


def _overdue(campaign: CampaignRef, state: State, task: Task, since: str) -> tuple[datetime, _Item]:
    """Return the time from which a game's result is overdue, and the item that then says so."""
    detail = f"{state.need(Episode, *task.subject).title} has waited for its result since {since[:10]}."
    return datetime.fromisoformat(since) + OVERDUE_AFTER, _Item.of(campaign, state, replace(task, detail=detail))
