"""The league table: reading what the teams are ranked by, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess, where_given
from cliffhanger.campaigns.read.people import player_names
from cliffhanger.campaigns.read.played import GameSummary, counted_matches, played_games
from cliffhanger.campaigns.read.summaries import SummaryCache
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.finales import Ending, Finalist, ending_of
from cliffhanger.campaigns.rules.fixed_tables import finished_over
from cliffhanger.campaigns.rules.ranking import Entrant, ranked, tally
from cliffhanger.campaigns.rules.records import Settings, Team
from cliffhanger.campaigns.rules.settings import ranking_of
from cliffhanger.campaigns.rules.state import CAMPAIGN
from cliffhanger.campaigns.tables import BYE, ROUND
from cliffhanger.schemas.games import Standing

_CACHE = SummaryCache[Standing](row_bytes=2000)


async def cached_standings(access: CampaignAccess, storyline: int | None = None) -> list[Standing]:
    """Return the `standings`, which are worked out again only once the campaign has changed."""
    return await _CACHE.read(access, storyline, lambda connection: standings(connection, access, storyline))


async def with_player_names(access: CampaignAccess, rows: list[Standing]) -> list[Standing]:
    """Return the rows with their players' names, unless the caller holds a share token."""
    if access.caller.role == "spectator":
        return rows
    async with access.database.reading() as connection:
        names = await player_names(connection, access.campaign)
    return [row.model_copy(update={"player_name": names.get(row.team_id)}) for row in rows]


async def standings(
    connection: AsyncConnection, access: CampaignAccess, storyline: int | None, *, less_byes_of: int | None = None
) -> list[Standing]:
    """Return the ranked rows of the players' teams, for the whole campaign or one storyline. They name no person.

    `less_byes_of` is a round that is being paired again, whose byes may yet go to other teams.
    """
    ctx = await access.load_rule_context(connection, [EVERY_TEAM])
    ending = ending_of(tale) if (tale := finished_over(ctx.state, storyline)) else None
    return await standings_in(connection, access.campaign, ctx, storyline, ending, less_byes_of)


async def standings_in(
    connection: AsyncConnection,
    campaign: CampaignRef,
    ctx: RuleContext[Any],
    storyline: int | None,
    ending: Ending | None,
    less_byes_of: int | None = None,
) -> list[Standing]:
    """Like `standings`, given every team. An `ending` fixes the teams that are ranked, and how."""
    game, state = campaign.game, ctx.state
    ranking = ending.ranking if ending else ranking_of(state.need(Settings))
    field = {each.team: each for each in (ending.finalists if ending else present_field(campaign, ctx))}
    scores = game.scores(state) if game.scores else {}
    games = await played_games(connection, campaign, storyline)
    matches, earned = counted_matches(games), _earnings(games)
    byes = await _byes(connection, campaign, storyline, less_byes_of)

    entrants = [
        Entrant(
            team,
            retired=field[team].status == "retired",
            earned={ledger: earned.get((team, ledger), 0) for ledger in game.engine.ledgers},
            scores=scores.get(team, {}),
            outcomes=Counter({"bye": byes[team]}),
        )
        for team in field
    ]
    tally(entrants, matches, ranking)
    return [
        Standing(
            rank=rank,
            team_id=campaign.public_id(entrant.number),
            name=state.need(Team, entrant.number).name,
            status="retired" if entrant.retired else "active",
            played=entrant.played,
            victories=entrant.victories,
            scores=dict(entrant.scores),
            earned=dict(entrant.earned),
            wins=entrant.outcomes["win"],
            draws=entrant.outcomes["draw"],
            losses=entrant.outcomes["loss"],
            byes=entrant.outcomes["bye"],
            points=entrant.points(ranking) if ranking else None,
            strength=field[entrant.number].strength,
            **{f"{ledger}_earned": points for ledger, points in entrant.earned.items()},
        )
        for rank, entrant in ranked(entrants, matches, ranking)
    ]


def present_field(campaign: CampaignRef, ctx: RuleContext[Any]) -> list[Finalist]:
    """Return the players' teams as they are now."""
    strength = campaign.game.strength
    return [
        Finalist(team=team.number, status=team.status, strength=strength(ctx, team.number) if strength else None)
        for team in ctx.state.of(Team, CAMPAIGN)
        if team.kind == "player"
    ]


def _earnings(games: Iterable[GameSummary]) -> dict[tuple[int, str], int]:
    """Return the points that these games paid, by team and ledger."""
    earned = defaultdict[tuple[int, str], int](int)
    for game in games:
        for team, ledger, points in game.earnings:
            earned[team, ledger] += points
    return earned


async def _byes(
    connection: AsyncConnection, campaign: CampaignRef, storyline: int | None, left_out: int | None
) -> Counter[int]:
    query = select(BYE.c.team).join(ROUND).where(*where_given(ROUND, campaign_id=campaign.id, storyline=storyline))
    return Counter(
        await connection.scalars(query.where(ROUND.c.status != "cancelled", ROUND.c.number != (left_out or 0)))
    )
