"""Who holds each prize, worked out from the results in a fixed number of queries."""

from collections.abc import Sequence
from typing import cast

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.left_out import LEFT_OUT
from cliffhanger.campaigns.read.played import played_games
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules import records
from cliffhanger.campaigns.rules.state import State
from cliffhanger.campaigns.tables import EPISODE, STAKE, TEAM
from cliffhanger.schemas.prizes import Holder, Prize, Stake


async def read_prizes(
    connection: AsyncConnection, campaign: CampaignRef, prizes: Sequence[records.Prize]
) -> list[Prize]:
    """Return these prizes, with their stored stakes and their holders."""
    if not prizes:
        return []
    mapping = campaign.game.storage.mapping_of(records.Stake)
    rows = await connection.execute(mapping.rows_of(campaign.id).where(STAKE.c.prize.in_(p.number for p in prizes)))
    return await _views(connection, campaign, prizes, [cast(records.Stake, mapping.record_from(row)) for row in rows])


async def prize_in(connection: AsyncConnection, campaign: CampaignRef, state: State, number: int) -> Prize:
    """Return a prize with the stakes that it has in a state, which need not have been stored."""
    prize = state.need(records.Prize, number)
    return (await _views(connection, campaign, [prize], state.of(records.Stake, number)))[0]


async def _views(
    connection: AsyncConnection, campaign: CampaignRef, prizes: Sequence[records.Prize], stakes: Sequence[records.Stake]
) -> list[Prize]:
    names = await connection.execute(select(TEAM.c.number, TEAM.c.name).where(TEAM.c.campaign_id == campaign.id))
    teams = {number: Holder(team_id=campaign.public_id(number), name=name) for number, name in names}
    games = await _games(connection, campaign, {stake.episode for stake in stakes}, teams) if stakes else {}
    staked = {stake.key for stake in stakes}

    def view(prize: records.Prize) -> Prize:
        its_games = [game for episode, game in games.items() if (prize.number, episode) in staked]
        first = [teams[prize.first_holder]] if prize.first_holder in teams else []
        return Prize(
            id=campaign.public_id(prize.number),
            campaign_id=campaign.id,
            name=prize.name,
            description=prize.description,
            status=prize.status,
            first_holder_id=first[0].team_id if first else None,
            holders=next((game.winners for game in reversed(its_games) if game.winners), first),
            stakes=its_games,
        )

    return [view(prize) for prize in prizes]


async def _games(
    connection: AsyncConnection, campaign: CampaignRef, episodes: set[int], teams: dict[int, Holder]
) -> dict[int, Stake]:
    """Return those of these games that count, by number: the played in order, and then those that can be played."""
    rows = await connection.execute(
        select(EPISODE.c.number, EPISODE.c.title)
        .where(EPISODE.c.campaign_id == campaign.id, EPISODE.c.number.in_(episodes), EPISODE.c.status != "retired")
        .where(~LEFT_OUT)
        .order_by(EPISODE.c.played_on.nulls_last(), EPISODE.c.number)
    )
    titles: dict[int, str] = {row.number: row.title for row in rows}
    matches = {
        each.episode: each.match() for each in await played_games(connection, campaign) if each.episode in titles
    }

    def game(episode: int) -> Stake:
        outcomes = matches[episode].outcomes if episode in matches else {}
        winners = [teams[team] for team in sorted(outcomes) if outcomes[team] == "win"]
        return Stake(
            episode_id=campaign.public_id(episode), title=titles[episode], played=episode in matches, winners=winners
        )

    in_order = [*matches, *(each for each in titles if each not in matches)]
    return {episode: game(episode) for episode in in_order}
