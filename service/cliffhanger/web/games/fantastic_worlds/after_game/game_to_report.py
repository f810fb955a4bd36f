"""What the pages that report and amend a result both need to know of its game."""

from dataclasses import dataclass

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.fantastic_worlds.scenarios import Scenario
from cliffhanger.schemas.fantastic_worlds.teams import Team
from cliffhanger.web.forms import digest_of
from cliffhanger.web.games.fantastic_worlds.lookups import characters_by_id, scenario_of
from cliffhanger.web.pages.lookups import names_of
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class GameToReport:
    """An episode with its scenario and its teams."""

    episode: Episode
    scenario: Scenario | None
    teams: list[Team]
    """The teams by which a result is judged: as they are now or, once the game is played, as they stood before it."""

    @classmethod
    async def load(cls, visitor: Visitor, episode_id: str) -> "GameToReport":
        episode = await visitor.api.get_episode(episode_id)
        return cls(episode, await scenario_of(visitor, episode), await visitor.api.list_episode_teams(episode_id))

    async def page(self, visitor: Visitor, template: str, **context: object) -> Response:
        """Render one of the templates in `after_game/`, with the variables that `result_fields.html` needs."""
        campaign = await visitor.api.get_campaign(self.episode.campaign_id)
        return visitor.page(
            f"fantastic_worlds/after_game/{template}",
            status=None,
            campaign=campaign,
            episode=self.episode,
            scenario=self.scenario,
            teams=self.teams,
            team_names=await names_of(visitor.api, campaign, self.teams),
            cast=characters_by_id(self.teams),
            result_digest=digest_of(self.episode.result),
            **context,
        )
