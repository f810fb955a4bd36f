"""What the pages that report and amend a result both need to know of its game."""

from dataclasses import dataclass

from fastapi import Response

from cliffhanger.schemas.campaigns import Storyline
from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.schemas.fantastic_worlds.teams import Team
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.forms import digest_of
from cliffhanger.web.games.fantastic_worlds.lookups import characters_by_id, scenario_of
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.storylines import finished_story
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class GameToReport:
    """An episode with its campaign, its scenario and its teams."""

    campaign: Campaign
    episode: Episode
    scenario: Scenario | None
    teams: list[Team]
    """The teams by which a result is judged: as they are now or, once the game is played, as they stood before it."""
    finished: Campaign | Storyline | None
    """The campaign or storyline, if that has finished."""

    @classmethod
    async def load(cls, visitor: Visitor, episode_id: str) -> "GameToReport":
        api, episode = visitor.api, await visitor.api.get_episode(episode_id)
        campaign, teams = await api.get_campaign(episode.campaign_id), await api.list_episode_teams(episode_id)
        finished = await finished_story(api, campaign, episode.storyline_id)
        return cls(campaign, episode, await scenario_of(visitor, episode), teams, finished)

    async def page(self, visitor: Visitor, template: str, **context: object) -> Response:
        """Render one of the templates in `after_game/`, with the variables that `result_fields.html` needs."""
        return visitor.page(
            f"fantastic_worlds/after_game/{template}",
            status=None,
            campaign=self.campaign,
            finished=self.finished,
            episode=self.episode,
            scenario=self.scenario,
            teams=self.teams,
            team_names=await names_of(visitor.api, self.campaign, self.teams),
            cast=characters_by_id(self.teams),
            result_digest=digest_of(self.episode.result),
            **context,
        )
