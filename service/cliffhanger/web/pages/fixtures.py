"""An episode's plan as the pages of every game show and change it: its teams, date, storyline and round."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from fastapi import Response

from cliffhanger.client import AsyncClient
from cliffhanger.core.faults import Advice
from cliffhanger.core.ids import parent_of
from cliffhanger.core.words import versus
from cliffhanger.schemas.campaigns import Storyline
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.rounds import Round
from cliffhanger.web.editing import save_changes
from cliffhanger.web.errors import no_such_page, refused_because
from cliffhanger.web.forms import Body
from cliffhanger.web.game import AnyEpisode, AnyTeam, EpisodeWrites, TeamWrite
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.storylines import finished_story
from cliffhanger.web.visitor import Visitor


def default_title(teams: Sequence[AnyTeam], team_ids: Sequence[str]) -> str:
    """Return the title of a game that nobody has named. `teams` are the campaign's."""
    known = by_id(teams)
    return versus(known[team_id].name for team_id in team_ids if team_id in known)


def default_storyline_id(running: Sequence[Storyline]) -> str | None:
    """Return the storyline that a new game joins unless told otherwise: the running one, if there is only one."""
    return running[0].id if len(running) == 1 else None


def no_more_games(visitor: Visitor, campaign: Campaign) -> Response:
    """Lead to a finished campaign's front page, in place of a form that would plan a game in it."""
    notice = f"{campaign.name} has finished, so it takes no more games."
    return visitor.redirect(f"/campaigns/{campaign.id}", notice, good_news=False)


def episode_writes(visitor: Visitor, campaign: Campaign) -> EpisodeWrites:
    if (writes := visitor.operations(campaign).episode_writes) is None:
        raise no_such_page()
    return writes


@dataclass(frozen=True)
class Fixture:
    """An episode of any game, as a visitor sees it. `teams` are the campaign's, and `names` tell them apart, by id."""

    visitor: Visitor
    campaign: Campaign
    episode: AnyEpisode
    round: Round | None
    teams: Sequence[AnyTeam]
    names: dict[str, str]
    finished: Campaign | Storyline | None
    """Its campaign or storyline, if that has finished."""

    @classmethod
    async def load(cls, visitor: Visitor, episode_id: str) -> Self:
        api = visitor.api
        campaign = await api.get_campaign(parent_of(episode_id))
        episode = await episode_writes(visitor, campaign).read(episode_id)
        round_ = await api.get_round(episode.round_id) if episode.round_id else None
        teams = await visitor.operations(campaign).list_teams(campaign.id)
        finished = await finished_story(api, campaign, episode.storyline_id)
        return cls(visitor, campaign, episode, round_, teams, await names_of(api, campaign, teams), finished)

    @property
    def writes(self) -> EpisodeWrites:
        return episode_writes(self.visitor, self.campaign)

    @property
    def team_ids(self) -> list[str]:
        return list(getattr(self.episode, self.writes.teams_field))

    @property
    def path(self) -> str:
        """The address of the episode's own page."""
        return self.visitor.game_pages(self.campaign.game).episode_path(self.episode.id)

    @property
    def board_path(self) -> str | None:
        """The address of its round's board, if it is a round's table."""
        return f"/rounds/{self.round.id}" if self.round else None

    @property
    def may_replan(self) -> bool:
        """Whether the visitor may change its plan or call it off. At a round's table, only an organiser may."""
        plays = any(self.visitor.may_change(team) for team in self.teams if team.id in self.team_ids)
        return self.campaign.status == "active" and (self.visitor.organises or (plays and self.round is None))

    @property
    def may_change_storyline(self) -> bool:
        """Whether the visitor may move it. Only an organiser may take a game, unplayed, from a finished storyline."""
        rescues = self.visitor.organises and self.episode.status != "played" and not self.campaign.finale
        return self.may_replan and (rescues or not self.finished)

    @property
    def team_options(self) -> list[tuple[str, str]]:
        """The teams that it may be given. Its own come first, so that an untouched form sends them in their order."""
        others = [team.id for team in self.teams if team.status == "active" and team.id not in self.team_ids]
        return [(team_id, self.names[team_id]) for team_id in (*self.team_ids, *others)]

    async def save_plan(self, typed: Body) -> list[Advice]:
        """Save what the visitor changed, of `typed` and of the fields in `parts/fixture.html` that the form had."""
        form, field = self.visitor.form, self.writes.teams_field
        shown = form.shown or {}
        typed = typed | {name: form.text(name) or None for name in ("played_on", "storyline_id") if form.flag(name)}
        if form.flag("sets_teams"):
            if not (team_ids := form.all(field)):
                raise refused_because("Tick who plays.", pointer=f"/{field}")
            typed[field] = team_ids
            unnamed = default_title(self.teams, self.team_ids)
            if team_ids != shown.get(field) and self.episode.title == typed.get("title", unnamed) == unnamed:
                typed["title"] = default_title(self.teams, team_ids)

        def methods(api: AsyncClient) -> tuple[Callable[[str], Awaitable[AnyEpisode]], TeamWrite]:
            writes = episode_writes(replace(self.visitor, api=api), self.campaign)
            return writes.read, writes.update

        return await save_changes(self.visitor, methods, self.episode.id, typed)
