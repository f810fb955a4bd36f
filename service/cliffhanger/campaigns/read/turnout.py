"""Reading what pairing needs: who is waiting for a seat at a round, their standings, and whom they have played."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.pairing.entrants import Entrant, Meetings
from cliffhanger.campaigns.pairing.seating import Table
from cliffhanger.campaigns.read.rounds import begun_tables
from cliffhanger.campaigns.read.standings import standings
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.records import Attendance, Round, Team, teams_in
from cliffhanger.campaigns.rules.rounds.attendance import answer_of
from cliffhanger.campaigns.rules.rounds.seating import tables_of
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import APPEARANCE, BYE, EPISODE, ROUND, TEAM
from cliffhanger.core.faults import Fault, Refusal, invalid


@dataclass(frozen=True, slots=True)
class Turnout:
    """A round's tables that are to stay, and the teams that are still to be seated."""

    kept: Sequence[Table]
    entrants: Sequence[Entrant]
    meetings: Meetings


async def turnout_of(
    connection: AsyncConnection, access: CampaignAccess, teams: Collection[int], byes: Collection[int]
) -> Turnout:
    """Return the turnout for the round in the path: these `teams`, or else all that attend, less the `byes`."""
    campaign, night = access.campaign, access.path_number
    state = await access.load(connection, [night, EVERY_TEAM])
    state.need(Round, night)
    under_way = await begun_tables(connection, campaign, state, night)
    begun = [tuple(teams_in(state, table.number)) for table in tables_of(state, night) if table.number in under_way]
    playing = {team for table in begun for team in table}
    if faults := [*_unpairable(state, "team_id", teams, ()), *_unpairable(state, "bye", byes, playing)]:
        raise Refusal(*faults)

    hosted = list(_gamemasters_tables(state, night, taken={*playing, *teams, *byes}))
    attending = (answer.team for answer in state.of(Attendance, night) if answer.attending)
    waiting = set(teams or attending).difference(playing, byes, *hosted)
    times_odd = await _times_odd(connection, campaign.id, night)
    side_of = campaign.game.require_episodes().allegiance
    entrants = [
        Entrant(team, row.rank, row.strength or 0, side_of(state, team) if side_of else None, times_odd[team])
        for row in await standings(connection, access, None, less_byes_of=night)
        if (team := campaign.number(row.team_id)) in waiting and row.status == "active"
    ]
    kept = [*(Table(each, "has begun") for each in begun), *(Table(each, "with a gamemaster") for each in hosted)]
    return Turnout(kept, entrants, await _meetings(connection, campaign.id, night))


def _gamemasters_tables(state: State, night: int, taken: Collection[int]) -> Iterator[tuple[int, ...]]:
    """Yield the teams of each table that still has a gamemaster and a player, less any that are gone or `taken`."""
    for table in tables_of(state, night):
        seated = (state.need(Team, number) for number in teams_in(state, table.number) if number not in taken)
        left = [
            team for team in seated if team.status == "active" and answer_of(state, night, team.number) is not False
        ]
        if {team.kind for team in left} == {"gamemaster", "player"}:
            yield tuple(team.number for team in left)


def _unpairable(state: State, parameter: str, teams: Collection[int], playing: Collection[int]) -> Iterator[Fault]:
    """Yield a fault for each team that a query parameter may not name."""
    for number in teams:
        if (team := state.get(Team, number)) is None:
            yield invalid("unknown-team", f"{parameter}: This campaign has no such team.", None)
        elif team.kind == "gamemaster":
            yield invalid("gamemaster-team", f"{parameter}: {team.name} is a gamemaster's team.", None)
        elif team.status == "retired":
            yield Fault("team-retired", f"{parameter}: {team.name} has retired.")
        elif number in playing:
            yield Fault("table-begun", f"{parameter}: {team.name} is at a table that has begun.")


def _games_outside(campaign_id: str, night: int) -> ColumnElement[bool]:
    """Return the condition for the games, played or planned, of all but this round. Nobody met in a forfeit."""
    return and_(
        EPISODE.c.campaign_id == campaign_id,
        EPISODE.c.round.is_distinct_from(night),
        EPISODE.c.status != "retired",
        EPISODE.c.forfeited_by.is_(None),
    )


async def _meetings(connection: AsyncConnection, campaign_id: str, night: int) -> Meetings:
    one, other = APPEARANCE.alias(), APPEARANCE.alias()
    shared = await connection.execute(
        select(one.c.team, other.c.team, func.count())
        .select_from(EPISODE.join(one))
        .join(other, and_(other.c.campaign_id == campaign_id, other.c.episode == one.c.episode))
        .where(_games_outside(campaign_id, night), one.c.team < other.c.team)
        .group_by(one.c.team, other.c.team)
    )
    return Meetings({(low, high): games for low, high, games in shared})


async def _times_odd(connection: AsyncConnection, campaign_id: str, night: int) -> Counter[int]:
    """Count each team's byes, and its seats at tables of three players, in the other rounds."""
    byes = (
        select(BYE.c.team)
        .join(ROUND)
        .where(BYE.c.campaign_id == campaign_id, BYE.c.round != night, ROUND.c.status != "cancelled")
    )
    seats = (
        select(APPEARANCE.c.team, func.count().over(partition_by=APPEARANCE.c.episode).label("players"))
        .select_from(APPEARANCE.join(EPISODE))
        .join(TEAM, and_(TEAM.c.campaign_id == campaign_id, TEAM.c.number == APPEARANCE.c.team))
        .where(_games_outside(campaign_id, night), EPISODE.c.round.is_not(None), TEAM.c.kind == "player")
        .subquery()
    )
    return Counter(await connection.scalars(byes.union_all(select(seats.c.team).where(seats.c.players == 3))))
