"""A live game as its pages need it, and what can be done in one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import newest_entry
from cliffhanger.web.visitor import Visitor


@dataclass(frozen=True)
class Table:
    """Each game has a subclass. `live` is the API's view of the game. `may_play` only chooses what to show.

    `campaign_seq` was the campaign's newest entry just before `live` was read, so the game's end comes after it.
    """

    campaign: Json
    episode: Json
    campaign_seq: int
    live: Json
    may_play: bool

    page_at: ClassVar[str]
    """Each path holds `{episode_id}`. The others are the API's."""
    episode_at: ClassVar[str]
    live_at: ClassVar[str]
    play_at: ClassVar[str]
    """What `/steps` and `/odds` are below."""
    teams_field: ClassVar[str]
    """Where the episode lists who takes part."""

    @classmethod
    async def seen_by(cls, visitor: Visitor, episode_id: str) -> Self:
        episode = await visitor.api.get(cls.episode_at.format(episode_id=episode_id))
        campaign = await visitor.api.get(f"campaigns/{episode['campaign_id']}")
        latest = await newest_entry(visitor, campaign["id"])
        live = await visitor.api.get(cls.live_at.format(episode_id=episode_id))
        own = {team["id"] for team in visitor.me["teams"]} if visitor.me else set()
        takes_part = visitor.organises or (visitor.plays and not own.isdisjoint(episode[cls.teams_field]))
        return cls(campaign, episode, latest["seq"], live, takes_part and live["status"] == "planned")

    @property
    def path(self) -> str:
        return self.page_at.format(episode_id=self.episode["id"])

    @property
    def api_path(self) -> str:
        return self.play_at.format(episode_id=self.episode["id"])

    @property
    def stream(self) -> str:
        """The API has every game's `/journal` and `/events` below this."""
        return f"episodes/{self.episode['id']}/live"


TableT = TypeVar("TableT", bound=Table)


@dataclass(frozen=True)
class Action(Generic[TableT]):
    """A step that has a form. `subject` is the field for the thing in whose menu it is offered, if `when` holds.

    With `usual`, only those fields and the required ones are in plain view. Those in `always` open with a value, and
    cannot be left blank.
    """

    kind: str
    title: str
    subject: str | None = None
    when: Callable[[TableT, Json], object] = lambda game, subject: True
    usual: tuple[str, ...] | None = None
    has_odds: bool = False
    always: tuple[str, ...] = ()
