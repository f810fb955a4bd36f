"""A campaign's overview. It takes a fixed number of queries."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.rounds import current_round_number, round_view
from cliffhanger.campaigns.read.standings import cached_standings, with_player_names
from cliffhanger.campaigns.read.todo import TodoList, read_todo
from cliffhanger.campaigns.rules.records import Appearance, Episode, Settings, teams_in
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import CAMPAIGN, EPISODE
from cliffhanger.clubs.caller import Caller
from cliffhanger.core import days
from cliffhanger.schemas.overview import Overview, OverviewGame, OverviewTeam
from cliffhanger.schemas.todo import TodoItem


async def read_overview(access: CampaignAccess, games: int) -> Overview:
    """Return the campaign's overview, with at most `games` of the next games and as many of the latest."""
    campaign = access.campaign
    async with access.database.snapshot() as connection:
        head = (
            await connection.execute(select(CAMPAIGN.c.head_seq, CAMPAIGN.c.head_hash).filter_by(id=campaign.id))
        ).one()
        night = await current_round_number(connection, campaign.id, days.today())
        upcoming, latest = await _next_and_latest(connection, campaign.id, games)
        state = await access.load_games(connection, [*upcoming, *latest, *filter(None, [night])])
        todo = await read_todo(connection, access)
    # Cached standings must be no older than `seq`, or whoever follows the events from there would miss a change.
    standings = await cached_standings(replace(access, head_hash=head.head_hash))
    settings = state.need(Settings)
    return Overview(
        id=campaign.id,
        name=settings.name,
        game=campaign.game.engine.id,
        status=settings.status,
        seq=head.head_seq,
        standings=await with_player_names(access, standings),
        current_round=round_view(campaign, state, night) if night and settings.status == "active" else None,
        next_games=[_game_view(todo, state, number) for number in upcoming],
        latest_games=[_game_view(todo, state, number) for number in latest],
        todo=_waiting_on(access.caller, todo),
    )


async def _next_and_latest(connection: AsyncConnection, campaign_id: str, most: int) -> tuple[list[int], list[int]]:
    games = select(EPISODE.c.number).where(EPISODE.c.campaign_id == campaign_id).limit(most)
    upcoming = games.where(EPISODE.c.status == "planned").order_by(EPISODE.c.played_on.nulls_last(), EPISODE.c.number)
    latest = games.where(EPISODE.c.status.in_(("played", "pending"))).order_by(EPISODE.c.result_seq.desc())
    return list(await connection.scalars(upcoming)), list(await connection.scalars(latest))


def _game_view(todo: TodoList, state: State, number: int) -> OverviewGame:
    campaign, episode = todo.campaign, state.need(Episode, number)
    winners = {part.team for part in state.of(Appearance, number) if part.victory}
    return OverviewGame(
        id=campaign.public_id(number),
        title=episode.title,
        status=episode.status,
        played_on=episode.played_on,
        round_id=campaign.public_id_or_none(episode.round),
        table_number=episode.table_number,
        forfeited_by=campaign.public_id_or_none(episode.forfeited_by),
        teams=[
            OverviewTeam(id=campaign.public_id(team), name=todo.teams[team].name, victory=team in winners)
            for team in teams_in(state, number)
        ],
    )


def _waiting_on(caller: Caller, todo: TodoList) -> list[TodoItem]:
    campaign = todo.campaign
    own = campaign.member_id(campaign.seat(caller.member)) if caller.member else None
    return [
        item for item in map(todo.item, todo.owed) if (item.member_id == own if item.member_id else caller.organises)
    ]
