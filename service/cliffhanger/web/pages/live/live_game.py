"""`LiveGame`: an episode with its live state, which each game that is played live subclasses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from pydantic import BaseModel

from cliffhanger.client import AsyncClient
from cliffhanger.core.faults import Advice
from cliffhanger.schemas.campaigns import EpisodeStatus, Storyline
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.live import TakenStep
from cliffhanger.schemas.rounds import Round
from cliffhanger.web.forms import Body
from cliffhanger.web.pages.lookups import newest_entry
from cliffhanger.web.pages.storylines import finished_story
from cliffhanger.web.visitor import Visitor


class EpisodeRef(Protocol):
    """The fields of an episode that the shared live pages read."""

    id: str
    campaign_id: str
    storyline_id: str | None
    round_id: str | None


class LiveState(Protocol):
    """The fields of a game's live state that the shared live pages read."""

    status: EpisodeStatus
    begun: bool
    step: TakenStep | None
    warnings: list[Advice]


def is_redraw(visitor: Visitor) -> bool:
    """Return whether the page's script is asking, which needs only the parts of the page that it replaces."""
    return visitor.request.headers.get("X-Requested-With") == "redraw"


EpisodeT_co = TypeVar("EpisodeT_co", bound=EpisodeRef, covariant=True)
StateT_co = TypeVar("StateT_co", bound=LiveState, covariant=True)


@dataclass(frozen=True)
class LiveGame(ABC, Generic[EpisodeT_co, StateT_co]):
    """An episode with its live state, as one visitor sees it. A subclass makes its own game's calls to the API."""

    visitor: Visitor
    campaign: Campaign
    episode: EpisodeT_co
    campaign_seq: int | None
    """The campaign's newest entry just before `live` was read, so the entry that ends the game comes after it.

    It is None in a redraw, whose page already follows the campaign.
    """
    live: StateT_co
    round: Round | None = None
    """The episode's round, which is not shown, and so not read, while the game is in play."""
    finished: Campaign | Storyline | None = None
    """The episode's campaign or storyline, if that has finished."""

    path_template: ClassVar[str]
    """The address of the game's page, with `{episode_id}` in it."""

    @staticmethod
    @abstractmethod
    async def get_episode(api: AsyncClient, episode_id: str) -> EpisodeT_co: ...

    @staticmethod
    @abstractmethod
    async def get_state(api: AsyncClient, episode_id: str) -> StateT_co: ...

    @staticmethod
    @abstractmethod
    async def take_step(api: AsyncClient, episode_id: str, step: Body, idempotency_key: str | None) -> StateT_co: ...

    @abstractmethod
    async def compute_odds(self, step: Body) -> BaseModel:
        """Return the odds of an attack, for the game's `live/odds.html` to show."""

    @property
    @abstractmethod
    def team_ids(self) -> list[str]:
        """The teams that take part."""

    @classmethod
    async def load(cls, visitor: Visitor, episode_id: str, live: StateT_co | None = None) -> Self:
        """Read an episode and its game. `live` is the game's state, if a step's reply has just given it."""
        episode = await cls.get_episode(visitor.api, episode_id)
        campaign = await visitor.api.get_campaign(episode.campaign_id)
        campaign_seq = None if is_redraw(visitor) else (await newest_entry(visitor.api, campaign.id)).seq
        live = live or await cls.get_state(visitor.api, episode_id)
        in_play = live.begun and live.status == "planned"
        round_ = await visitor.api.get_round(episode.round_id) if episode.round_id and not in_play else None
        finished = await finished_story(visitor.api, campaign, episode.storyline_id)
        return cls(visitor, campaign, episode, campaign_seq, live, round_, finished)

    @cached_property
    def may_play(self) -> bool:
        """Whether to show the visitor the controls. The API decides what is allowed."""
        own = {team.id for team in self.visitor.me.teams} if self.visitor.me else set()
        takes_part = self.visitor.organises or (self.visitor.plays and not own.isdisjoint(self.team_ids))
        running = self.campaign.status == "active" and not self.finished
        return takes_part and running and self.live.status == "planned"

    @property
    def path(self) -> str:
        """The address of the game's page."""
        return self.path_template.format(episode_id=self.episode.id)

    @property
    def stream_path(self) -> str:
        """The path in the API below which the page's script finds this game's `/events`."""
        return f"episodes/{self.episode.id}/live"
