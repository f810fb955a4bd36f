"""The caller, and what is waiting for them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from fastapi import Query
from sqlalchemy import and_, bindparam, exists
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.context import Db
from cliffhanger.api.paging import AnyRow
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.access import HEADER, Header
from cliffhanger.campaigns.game import Game, Games
from cliffhanger.campaigns.people import SITE_ADMIN_NAME
from cliffhanger.campaigns.rules.records import Appearance, Episode, Settings, Team
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import APPEARANCE, CAMPAIGN, EPISODE, SETTINGS, TEAM
from cliffhanger.clubs.authentication import Authenticated
from cliffhanger.clubs.clubs import read_club
from cliffhanger.clubs.members import find_member
from cliffhanger.core.ids import public_id
from cliffhanger.schemas.campaigns import Me, OwnTeam, Waiting

router = api_router("Clubs")

_OWN_TEAMS = (
    HEADER.add_columns(TEAM.c.number, TEAM.c.name, TEAM.c.status)
    .join(TEAM)
    .where(CAMPAIGN.c.club_id == bindparam("club"), TEAM.c.seat == CAMPAIGN.c.first_seat + bindparam("member"))
    .order_by(CAMPAIGN.c.number, TEAM.c.number)
)


@router.get("/me")
async def get_me(
    caller: Authenticated,
    database: Db,
    games: Games,
    brief: Annotated[bool, Query(description="Leave `waiting` empty, which is much quicker.")] = False,
) -> Me:
    """The caller (or the member that a bot acts for), their club, their teams and what is waiting for them."""
    member, club, teams, waiting = None, None, list[OwnTeam](), list[Waiting]()
    if caller.club_id and caller.member:
        async with database.reading() if brief else database.snapshot() as connection:
            member = await find_member(connection, caller.club_id, caller.member)
            club = await read_club(connection, caller.club_id)
            owned = (await connection.execute(_OWN_TEAMS, {"club": caller.club_id, "member": caller.member})).all()
            teams = [
                OwnTeam(id=public_id(row.id, row.number), campaign_id=row.id, name=row.name, status=row.status)
                for row in owned
            ]
            if not brief:
                waiting = await _waiting_for_teams(connection, games, owned)
            if not brief and caller.role == "organiser":
                waiting += await _left_to_organisers(connection, games, caller.club_id)
    return Me(
        id=member.id if member else None,
        name=member.name if member else SITE_ADMIN_NAME if caller.role == "admin" else "Spectator",
        role=caller.role,
        club_id=caller.club_id,
        member=member,
        club=club,
        campaign_id=caller.shared_campaign_id,
        teams=teams,
        waiting=waiting,
    )


async def _waiting_for_teams(
    connection: AsyncConnection, games: Mapping[str, Game], owned: Sequence[AnyRow]
) -> list[Waiting]:
    waiting: list[Waiting] = []
    for _, group in groupby((row for row in owned if row.status == "active" and row.game in games), attrgetter("id")):
        rows = list(group)
        campaign = Header.of(rows[0], games)
        state = await campaign.game.storage.load(connection, campaign.id, [row.number for row in rows])
        for team in (state.need(Team, row.number) for row in rows if state.need(Settings).status == "active"):
            waiting += [*_episodes_waiting(campaign, state, team), *campaign.game.waiting(campaign.id, state, team)]
    return waiting


async def _left_to_organisers(connection: AsyncConnection, games: Mapping[str, Game], club_id: str) -> list[Waiting]:
    """Pending results that no other player can confirm, such as a solo game's. Each is listed under its first team."""
    any_part = APPEARANCE.alias()
    awaits_a_team = exists().where(
        any_part.c.campaign_id == CAMPAIGN.c.id, any_part.c.episode == EPISODE.c.number, any_part.c.awaited
    )
    rows = await connection.execute(
        HEADER.add_columns(EPISODE.c.title, APPEARANCE.c.episode, APPEARANCE.c.team)
        .join(EPISODE, EPISODE.c.campaign_id == CAMPAIGN.c.id)
        .join(APPEARANCE, and_(APPEARANCE.c.campaign_id == CAMPAIGN.c.id, APPEARANCE.c.episode == EPISODE.c.number))
        .where(
            CAMPAIGN.c.club_id == club_id,
            exists().where(SETTINGS.c.campaign_id == CAMPAIGN.c.id, SETTINGS.c.status == "active"),
            EPISODE.c.status == "pending",
            APPEARANCE.c.position == 0,
            ~awaits_a_team,
        )
        .order_by(CAMPAIGN.c.number, EPISODE.c.number)
    )
    return [_confirmation(Header.of(row, games), row.team, row.episode, row.title) for row in rows if row.game in games]


def _confirmation(campaign: Header, team: int, episode: int, title: str) -> Waiting:
    ids = {"campaign_id": campaign.id, "team_id": campaign.public(team), "id": campaign.public(episode)}
    return Waiting(kind="confirmation", detail=f"Confirm or dispute the result of {title}.", **ids)


def _episodes_waiting(campaign: Header, state: State, team: Team) -> Iterator[Waiting]:
    for part in state.of(Appearance, team.number):
        episode = state.need(Episode, part.episode)
        ids = {"campaign_id": campaign.id, "team_id": campaign.public(team.number), "id": campaign.public(part.episode)}
        if part.awaited:
            yield _confirmation(campaign, team.number, episode.number, episode.title)
        elif episode.status == "planned":
            yield Waiting(kind="result", detail=f"Play {episode.title}, and report the result.", **ids)
