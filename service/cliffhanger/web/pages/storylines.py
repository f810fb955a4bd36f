"""Finds which storylines, and which of their games, a finale has left open."""

from collections.abc import Iterable
from typing import TypeVar

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.campaigns import Storyline
from cliffhanger.schemas.games import Campaign
from cliffhanger.web.game import AnyEpisode

_EpisodeT = TypeVar("_EpisodeT", bound=AnyEpisode)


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
