"""The roll of honour of the fallen, in a fixed number of queries."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import MANY_RECORDS, in_thread_if
from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.played import GameSummary, played_games
from cliffhanger.campaigns.read.summaries import SummaryCache
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import EVERY_TEAM
from cliffhanger.campaigns.rules.deaths import Credit, Death, epitaph
from cliffhanger.campaigns.rules.records import Team
from cliffhanger.campaigns.rules.state import CAMPAIGN, State
from cliffhanger.schemas.careers import Fallen, Foe

_CACHE = SummaryCache[Fallen](row_bytes=2000)


async def read_fallen(access: CampaignAccess, storyline: int | None = None) -> list[Fallen]:
    """Return the dead of the players' teams in the order in which they fell, or those who fell in one storyline."""

    async def work_out(connection: AsyncConnection) -> list[Fallen]:
        state, played = await access.load(connection, [EVERY_TEAM]), await played_games(connection, access.campaign)
        games = {game.episode: game for game in played if game.forfeited_by is None}
        return await in_thread_if(len(games) > MANY_RECORDS, _roll, access.campaign, state, games, storyline)

    return await _CACHE.read(access, storyline, work_out)


def foe_view(campaign: CampaignRef, credit: Credit) -> Foe:
    return Foe(team_id=campaign.public_id(credit.team), character_id=campaign.public_id_or_none(credit.model))


def _roll(campaign: CampaignRef, state: State, games: Mapping[int, GameSummary], storyline: int | None) -> list[Fallen]:
    results = {number: game.result for number, game in games.items()}
    deaths = campaign.game.require_episodes().deaths(state, results)
    places: dict[int | None, int] = {
        number: place for place, (number, game) in enumerate(games.items()) if storyline in (None, game.storyline)
    }
    names = _names(campaign, state)
    return [
        _view(campaign, death, games.get(death.episode or 0), names)
        for death in sorted(deaths, key=lambda death: (places.get(death.episode, -1), death.model))
        if state.need(Team, death.team).kind == "player" and (storyline is None or death.episode in places)
    ]


def _names(campaign: CampaignRef, state: State) -> dict[int, str]:
    """Return the name of every team and model, by number."""
    teams, kind = state.of(Team, CAMPAIGN), campaign.game.engine.model
    models: list[Any] = [model for team in teams for model in state.of(kind, team.number)] if kind else []
    return {each.number: each.name for each in (*teams, *models)}


def _view(campaign: CampaignRef, death: Death, game: GameSummary | None, names: Mapping[int, str]) -> Fallen:
    title = game.title if game else None
    return Fallen(
        character_id=campaign.public_id(death.model),
        name=names[death.model],
        team_id=campaign.public_id(death.team),
        team_name=names[death.team],
        episode_id=campaign.public_id_or_none(death.episode),
        episode_title=title,
        played_on=game.played_on if game else None,
        games=death.games,
        takedowns=death.takedowns,
        felled_by=[foe_view(campaign, credit) for credit in death.felled_by],
        epitaph=epitaph(death, title, names),
    )
