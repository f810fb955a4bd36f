"""A finale, worked out from the record in a fixed number of queries."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.campaigns.access import NOBODY, CampaignAccess
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.read.played import GameSummary, played_games
from cliffhanger.campaigns.read.standings import standings_in
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.context import RuleContext
from cliffhanger.campaigns.rules.finales import Awarded, Ending, Tale, ending_of, recipient_in
from cliffhanger.campaigns.rules.honours import Earned, Showing, honours_earned
from cliffhanger.campaigns.rules.records import Storyline, Team
from cliffhanger.campaigns.rulesets import resolver_for
from cliffhanger.core.words import listed
from cliffhanger.schemas.finales import Finale, Honour
from cliffhanger.schemas.standings import Standing

_ROW_BYTES = 2000
_CACHE = HeadCache[Finale](capacity=2_000_000)


async def current_finale(access: CampaignAccess, tale: Tale) -> Finale | None:
    """Do as `read_finale` does, and take a connection only if there is something to work out."""
    if tale.ending is None:
        return None
    if finale := _CACHE.get((access.campaign.id, tale.key), access.head_hash):
        return finale
    async with access.database.snapshot() as connection:
        return await read_finale(connection, access.campaign, tale, access.head_hash)


async def read_finale(
    connection: AsyncConnection, campaign: CampaignRef, tale: Tale, head: str | None = None
) -> Finale | None:
    """Return the finale of a campaign or a storyline, if it has finished. It is cached under the journal's `head`."""
    if (ending := ending_of(tale)) is None:
        return None
    if head and (finale := _CACHE.get((campaign.id, tale.key), head)):
        return finale
    finale = await finale_of(connection, campaign, tale, ending)
    if head:
        _CACHE.put((campaign.id, tale.key), head, finale, (len(finale.standings) + len(finale.honours)) * _ROW_BYTES)
    return finale


async def finale_of(connection: AsyncConnection, campaign: CampaignRef, tale: Tale, ending: Ending) -> Finale:
    """Return the finale that this ending gives a campaign or a storyline. The ending need not have been stored."""
    game, storyline = campaign.game, tale.number if isinstance(tale, Storyline) else None
    state = await game.storage.load(connection, campaign.id, [EVERY_TEAM])
    ctx = (await resolver_for(connection, game, state)).rule_context(state, NOBODY)
    rows = await standings_in(connection, campaign, ctx, storyline, ending)
    games = await played_games(connection, campaign, storyline)
    earned = honours_earned(
        [finalist.team for finalist in ending.finalists],
        [each.match() for each in games],
        await _showings(campaign, games),
    )
    awarded = (awarded_view(campaign, ctx, each) for each in ending.honours)
    best = min((row.rank for row in rows if row.played), default=None)
    winners = [row for row in rows if row.played and row.rank == best]
    return Finale(
        seq=ending.seq,
        winner_ids=[row.team_id for row in winners],
        headline=_headline(tale, winners),
        ranking=ending.ranking,
        standings=rows,
        honours=[*(_earned_view(campaign, ctx, each) for each in earned), *filter(None, awarded)],
    )


async def _showings(campaign: CampaignRef, games: Iterable[GameSummary]) -> list[Showing]:
    if (showings := campaign.game.require_episodes().showings) is None:
        return []
    results = [game.result for game in sorted(games, key=attrgetter("episode")) if game.forfeited_by is None]
    return await in_thread_if(len(results) > MANY_RECORDS, list, (each for one in results for each in showings(one)))


def _headline(tale: Tale, winners: list[Standing]) -> str:
    names = listed(row.name for row in winners)
    if not winners:
        return f"{tale.name} ends with no game played, and no winner."
    return f"{tale.name} ends in {'a shared ' if len(winners) > 1 else ''}victory for {names}!"


def _earned_view(campaign: CampaignRef, ctx: RuleContext[Any], earned: Earned) -> Honour:
    model = recipient_in(ctx.state, ctx.engine, earned.model or 0)
    return Honour(
        kind=earned.kind,
        title=earned.title,
        recipient=model[1] if model else " v ".join(ctx.state.need(Team, team).name for team in earned.teams),
        team_ids=[campaign.public_id(team) for team in earned.teams],
        character_id=campaign.public_id_or_none(earned.model),
        detail=earned.detail,
        seq=None,
    )


def awarded_view(campaign: CampaignRef, ctx: RuleContext[Any], awarded: Awarded) -> Honour | None:
    """Return an organiser's honour, or None if a correction has taken its recipient out of the campaign."""
    if (found := recipient_in(ctx.state, ctx.engine, awarded.recipient)) is None:
        return None
    team, name = found
    return Honour(
        kind="awarded",
        title=awarded.title,
        recipient=name,
        team_ids=[campaign.public_id(team.number)],
        character_id=None if awarded.recipient == team.number else campaign.public_id(awarded.recipient),
        detail=awarded.detail or "",
        seq=awarded.seq,
    )
