"""Reads and rearrangements of the API's lists that several pages need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, Protocol, TypeVar

from cliffhanger.client import AsyncClient
from cliffhanger.core.ids import parent_of
from cliffhanger.schemas.campaigns import Me, OwnTeam, Storyline
from cliffhanger.schemas.catch_up import CatchUp
from cliffhanger.schemas.clubs import Member
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.journal import JournalEntry
from cliffhanger.schemas.pictures import Picture
from cliffhanger.schemas.rounds import Round
from cliffhanger.schemas.story import Story
from cliffhanger.web.form_filters import options_of
from cliffhanger.web.game import AnyEpisode, AnyTeam, ListEpisodes

_MOST_PLAYED_BY_ONE = 3


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


class _Dated(Protocol):
    @property
    def played_on(self) -> object: ...


_DatedT = TypeVar("_DatedT", bound=_Dated)
_RecordT = TypeVar("_RecordT", bound=_HasId)
_EpisodeT = TypeVar("_EpisodeT", bound=AnyEpisode)


class Chapter(NamedTuple, Generic[_EpisodeT]):
    """A played episode with its place in the campaign's story, counted from 1."""

    number: int
    episode: _EpisodeT


def by_id(records: Iterable[_RecordT]) -> dict[str, _RecordT]:
    return {record.id: record for record in records}


def chapters_of(episodes: Iterable[_EpisodeT]) -> list[Chapter[_EpisodeT]]:
    """Return the played episodes, numbered in the order in which they were played.

    Dates decide, and then the order of the results. An undated episode follows all that were recorded before it.
    """
    recorded = sorted((each for each in episodes if each.status == "played"), key=lambda each: each.result_seq or 0)
    latest_days = accumulate(map(_day_of, recorded), max)
    days = {each.id: _day_of(each) or latest for each, latest in zip(recorded, latest_days, strict=True)}
    played = sorted(recorded, key=lambda each: days[each.id])
    return [Chapter(number, episode) for number, episode in enumerate(played, 1)]


async def episodes_by_id(
    list_episodes: ListEpisodes[_EpisodeT], campaign_id: str, ids: Iterable[str | None]
) -> dict[str, _EpisodeT]:
    """Read those of these episodes that still exist, in one call."""
    wanted = sorted({each for each in ids if each})
    return by_id(await list_episodes(campaign_id, id=wanted)) if wanted else {}


async def read_chapters(
    story: Story, list_episodes: ListEpisodes[_EpisodeT], campaign_id: str
) -> list[Chapter[_EpisodeT]]:
    """Read the episodes on a page of the story, less any that has been undone in the meantime."""
    episodes = await episodes_by_id(list_episodes, campaign_id, (each.episode_id for each in story.chapters))
    return [Chapter(each.number, episodes[each.episode_id]) for each in story.chapters if each.episode_id in episodes]


def by_date(episodes: Iterable[_DatedT]) -> list[_DatedT]:
    """Return coming episodes with the soonest first, and the undated last."""
    return sorted(episodes, key=lambda each: (each.played_on is None, _day_of(each)))


def _day_of(episode: _Dated) -> str:
    """Return an episode's date as ISO text, which sorts as dates do, or an empty string if it has none."""
    return str(episode.played_on or "")


def yet_to_say(teams: Sequence[AnyTeam], night: Round) -> list[str]:
    """Return the ids of the players' teams that owe a round an answer.

    A player's answer for one team does for their others, unless they hold everybody's.
    """
    answered = {*night.attending, *night.absent}
    held = Counter[str | None](team.player_id for team in teams if team.status == "active" and team.player_id)
    said = {team.player_id for team in teams if team.id in answered and 0 < held[team.player_id] <= _MOST_PLAYED_BY_ONE}
    return players_teams(team for team in teams if team.id not in answered and team.player_id not in said)


def players_teams(teams: Iterable[AnyTeam]) -> list[str]:
    """Return the ids of the teams that are asked whether they are coming: the active ones that are no gamemaster's."""
    return [team.id for team in teams if team.status == "active" and not is_gamemasters(team)]


def is_gamemasters(team: AnyTeam) -> bool:
    return getattr(team, "kind", None) == "gamemaster"


def own_teams(me: Me | None, campaign_id: str) -> list[OwnTeam]:
    """Return the active teams that someone plays in a campaign. An organiser who holds everybody's plays none."""
    own = [team for team in me.teams if team.campaign_id == campaign_id and team.status == "active"] if me else []
    holds_everybodys = me is not None and me.role == "organiser" and len(own) > _MOST_PLAYED_BY_ONE
    return [] if holds_everybodys else own


async def players_of(api: AsyncClient, campaign: Campaign) -> list[Member]:
    """Return the members who could own a team in this campaign."""
    return [member for member in await api.list_members(campaign.club_id, status="active") if member.role != "bot"]


async def names_of(api: AsyncClient, campaign: Campaign, teams: Sequence[AnyTeam]) -> dict[str, str]:
    """Return the teams' names by id, with the player's name added to any that two teams share."""
    clash = len({team.name.casefold() for team in teams}) < len(teams)
    return dict(options_of(teams, await players_of(api, campaign) if clash else ()))


async def pictures_of(api: AsyncClient, team: AnyTeam) -> dict[str, Picture]:
    """Return the photographs of a team and its models, by the id of what each shows."""
    return by_id(await api.list_pictures(team.campaign_id, team_id=team.id))


async def notes_of(api: AsyncClient, team: AnyTeam) -> dict[str, str]:
    """Return the notes on a team and its models, by the id of what each is about."""
    return {note.id: note.text for note in await api.list_notes(team.campaign_id, team_id=team.id)}


async def write_ups_of(api: AsyncClient, episode_id: str) -> dict[str, str]:
    """Return the teams' own write-ups of an episode, by the team's id."""
    write_ups = await api.list_team_write_ups(parent_of(episode_id), episode_id=episode_id)
    return {each.team_id: each.text for each in write_ups}


async def running_storylines(api: AsyncClient, campaign_id: str) -> list[Storyline]:
    """Return the storylines that a new game may join."""
    return [each for each in await api.list_storylines(campaign_id, status="active") if not each.finale]


async def still_playable(api: AsyncClient, campaign_id: str, episodes: Iterable[_EpisodeT]) -> list[_EpisodeT]:
    """Return these episodes without those of a finished storyline."""
    finished = {each.id for each in await api.list_storylines(campaign_id) if each.finale}
    return [each for each in episodes if each.storyline_id not in finished]


async def finished_story(api: AsyncClient, campaign: Campaign, storyline_id: str | None) -> Campaign | Storyline | None:
    """Return the campaign if it has finished, or else the storyline if that has. Either takes no more games."""
    story = await api.get_storyline(storyline_id) if storyline_id and not campaign.finale else campaign
    return story if story.finale else None


async def ledgers_of(api: AsyncClient, campaign: Campaign) -> list[str]:
    """Return the names of the ledgers that this campaign's game keeps."""
    return (await api.get_game(campaign.game)).ledgers


async def balances_of(api: AsyncClient, campaign: Campaign, team_id: str) -> dict[str, int]:
    """Return a team's balance in each ledger, by the ledger's name."""
    balances = {}
    for ledger in await ledgers_of(api, campaign):
        newest = await api.get_ledger(team_id, ledger=ledger, order="desc", limit=1)
        balances[ledger] = newest[0].balance if newest else 0
    return balances


async def newest_entry(api: AsyncClient, campaign_id: str) -> JournalEntry:
    """Return the journal's last entry. A page that follows the journal reads it first, so that it misses no event."""
    return (await api.get_journal(campaign_id, order="desc", limit=1))[0]


async def catch_up_of(api: AsyncClient, campaign: Campaign, team_id: str, *, only_behind: bool) -> CatchUp | None:
    """Return how a team compares with the field. It is None for a gamemaster's team."""
    return next(iter(await api.list_catch_ups(campaign.id, team_id=team_id, only_behind=only_behind)), None)
