"""`GamePages`, with which a game plugs its pages in to the shared ones.

A game's package, `web/games/<folder>/`, holds its routes, `static/` (served at `/static/<folder>/`) and `templates/`
(named `<folder>/...`). The shared pages look for these among those templates: `news.html`, the body of a
campaign's front page; `setup.html`, if starting a campaign asks for more than a name; `round_terms.html`, if a club
night can set a scenario or a grade limit; and a template with the name of any shared page, which is shown in its place
and usually extends it.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, Protocol, Self, TypeVar

from fastapi import APIRouter
from pydantic import BaseModel

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.clubs import Status
from cliffhanger.schemas.common import Receipt
from cliffhanger.schemas.games import Campaign, Standing
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.questions import Write
from cliffhanger.web.templating import Context


class AnyTeam(Protocol):
    """The fields that a team has in every game, whether the game calls it a team, a party or an adventure."""

    id: str
    campaign_id: str
    name: str
    status: Status
    player_id: str | None


class AnyModel(Protocol):
    """The fields that one of a team's models has in every game."""

    id: str
    name: str


class AnyEpisode(Protocol):
    """The fields that an episode has in every game that has episodes, whatever the game calls it."""

    id: str
    title: str
    status: EpisodeStatus
    storyline_id: str | None
    result_seq: int | None
    round_id: str | None
    forfeited_by: str | None

    @property
    def played_on(self) -> date | str | None: ...


class AnyLiveGame(Protocol):
    """What the shared pages know of an episode's live game."""

    @property
    def begun(self) -> bool: ...


TeamWrite = Write[Receipt]
"""A method of the client that changes one team or episode, such as `update_party` or `adjust_ledger`."""


EpisodeT_co = TypeVar("EpisodeT_co", covariant=True)


class ListEpisodes(Protocol[EpisodeT_co]):
    """A method of the client that lists a campaign's episodes, or only those with these ids."""

    def __call__(self, campaign_id: str, /, *, id: Sequence[str] | None = None) -> Awaitable[Sequence[EpisodeT_co]]: ...


async def _none(*_: object, **__: object) -> Sequence[Any]:
    return []


@dataclass(frozen=True)
class EpisodeWrites:
    """The client's methods that read and change an episode. A game whose results never wait has no `confirm`."""

    read: Callable[[str], Awaitable[AnyEpisode]]
    update: TeamWrite
    teams_field: str
    """The field of `update`'s body that lists the episode's teams."""
    confirm: TeamWrite | None = None
    dispute: TeamWrite | None = None


@dataclass(frozen=True)
class GameOperations:
    """The client's methods for one game's teams and episodes, under the names that the shared pages call."""

    list_teams: Callable[[str], Awaitable[Sequence[AnyTeam]]]
    get_team: Callable[[str], Awaitable[AnyTeam]]
    update_team: TeamWrite
    list_episodes: ListEpisodes[AnyEpisode] = _none
    list_episodes_of_team: Callable[[AnyTeam], Awaitable[Sequence[AnyEpisode]]] = _none
    episode_writes: EpisodeWrites | None = None
    get_live_game: Callable[[str], Awaitable[AnyLiveGame]] | None = None
    list_scenarios: Callable[[str], Awaitable[Sequence[BaseModel]]] = _none


@dataclass(frozen=True)
class Noun:
    """A game's word for a team or an episode, in the singular and the plural. The page of one is `/<many>/{id}`."""

    one: str
    many: str


@dataclass(frozen=True)
class Link:
    """A link that a game adds to a shared page. `path` may hold `{campaign_id}`; a task's, `{id}` and `{team_id}`."""

    text: str
    path: str
    shown_to: Literal["readers", "players", "organisers"] = "readers"

    def to(self, **ids: str | None) -> Self:
        """Return a copy whose path holds these ids."""
        return replace(self, path=self.path.format_map(ids))


@dataclass(frozen=True)
class TablePaths:
    """The addresses at which the game at a club night's table is played and reported. `{id}` is its episode's."""

    live: str
    report: str


@dataclass(frozen=True)
class NewsRequest:
    """A request for a game's part of a campaign's front page, with what the shared page has already read."""

    api: AsyncClient
    campaign: Campaign
    standings: list[Standing]
    storyline_id: str
    """The storyline to show, or an empty string for all of them."""
    page: int


def _no_fields(_: Form) -> Body:
    return {}


@dataclass(frozen=True)
class GamePages:
    """A game's routers, and all that the shared pages need to know about the game."""

    id: str
    name: str
    routers: tuple[APIRouter, ...]
    operations: Callable[[AsyncClient], GameOperations]
    """Picks the game's own methods from a client."""
    news: Callable[[NewsRequest], Awaitable[Context]]
    """Returns the variables of `news.html`. All visitors get the same until the next journal entry, so whatever
    depends on the visitor is left to the template, which has `visitor` and the ids of their `own` teams."""
    rules_path: str
    """The address of the rules reference, which anyone may read."""
    house_rules: type[BaseModel]
    """The model of the house rules. The desk makes a form of its flags, numbers and choices, hinted by description."""
    team: Noun
    found: Link
    """The link to the page that founds a team."""
    episode: Noun | None = None
    """None for a game without episodes, which then has no storylines or statements."""
    models_of: Callable[[Any], Sequence[AnyModel]] | None = None
    """Gives a team's models, the fallen included. A game without this has no notes or pictures."""
    play: Link | None = None
    """The home page's button for someone who has a team."""
    table: TablePaths | None = None
    """None for a game without episodes, which then has no club nights."""
    campaign_rules_path: str | None = None
    """The address of the reference as a campaign plays it. None if house rules change nothing that it says."""
    career_path: str | None = None
    """The address of a model's career. None if results do not say what each model did."""
    house_rule_labels: Mapping[str, str] = field(default_factory=dict)
    """Labels for those house rules, and their parts and values, whose names would not read well."""
    entry_names: Callable[[AsyncClient, str], Awaitable[Mapping[str, str]]] | None = None
    """Reads the names of the entries that a campaign's house rules can change, by id."""
    routine: Mapping[str, str] = field(default_factory=dict)
    """The kinds of journal entry that the history folds away, each with what to call several of them."""
    has_luck: bool = False
    """Whether dice are rolled to spend points, so that the Audit tab lists the page of luck."""
    front_tab: str = "Standings"
    """The name of the tab that leads to a campaign's front page."""
    tabs: tuple[Link, ...] = ()
    """The tabs that the game adds to a campaign's pages."""
    desk_sections: tuple[Link, ...] = ()
    """The entries that the game adds to the menu of a campaign's desk. Their paths are relative to the desk."""
    tasks: Mapping[str, tuple[Link, ...]] = field(default_factory=dict)
    """The buttons for each kind of `waiting` task, the usual one last. Any other kind links to its team."""
    setup: Callable[[Form], Body] = _no_fields
    """Reads the fields of `setup.html` into a new campaign's body."""
    settings: Callable[[Form], Body] = _no_fields
    """Reads the fields that the game adds to `desk/settings.html`."""
    team_at_desk: Callable[[AsyncClient, Campaign], Awaitable[Context]] | None = None
    """Returns any further variables that the game's `desk/team.html` needs."""
    filters: Mapping[str, Callable[..., str]] = field(default_factory=dict)
    """The Jinja filters that the game's templates use, besides the shared ones."""

    def rules_of(self, campaign: Campaign | None) -> str:
        """Return the address of the rules reference: the campaign's own, or else the book's."""
        if campaign and self.campaign_rules_path:
            return self.campaign_rules_path.format(campaign_id=campaign.id)
        return self.rules_path

    def episode_path(self, episode_id: str) -> str:
        """Return the address of an episode's own page."""
        return f"/{self.episode.many if self.episode else 'episodes'}/{episode_id}"

    @property
    def folder(self) -> str:
        """The name of the game's package, which also prefixes its templates and static files."""
        return self.id.replace("-", "_")
