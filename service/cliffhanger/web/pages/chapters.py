"""Puts a campaign's episodes in order: the played ones as its story's chapters, and the coming ones by date."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

from cliffhanger.core.story import in_story_order
from cliffhanger.schemas.story import Story
from cliffhanger.web.game import AnyEpisode, ListEpisodes
from cliffhanger.web.pages.lookups import by_id


class _Dated(Protocol):
    @property
    def played_on(self) -> object: ...


_DatedT = TypeVar("_DatedT", bound=_Dated)

_EpisodeT = TypeVar("_EpisodeT", bound=AnyEpisode)


class Chapter(NamedTuple, Generic[_EpisodeT]):
    """A played episode with its place in the campaign's story, counted from 1."""

    number: int
    episode: _EpisodeT


def chapters_of(episodes: Iterable[_EpisodeT]) -> list[Chapter[_EpisodeT]]:
    """Return the played episodes, numbered in the order in which they were played."""
    played = in_story_order(each for each in episodes if each.status == "played")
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
    return sorted(episodes, key=lambda each: (each.played_on is None, str(each.played_on)))
