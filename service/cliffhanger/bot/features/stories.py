"""Reads a campaign's storylines, and tells which games and rounds a finale has left out."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from cliffhanger.bot.context import Context
from cliffhanger.schemas.campaigns import Storyline
from cliffhanger.schemas.games import Campaign


class InStoryline(Protocol):
    """A game or a round."""

    storyline_id: str | None


ItemT = TypeVar("ItemT", bound=InStoryline)


async def stories(context: Context, campaign_id: str) -> list[Campaign | Storyline]:
    """Return the campaign, and then its storylines. Each can be finished."""
    return [await context.api.get_campaign(campaign_id), *await context.api.list_storylines(campaign_id)]


async def still_playable(context: Context, campaign_id: str, items: Iterable[ItemT]) -> list[ItemT]:
    """Return the games or rounds whose storyline and campaign have not finished."""
    finished = {story.id for story in await stories(context, campaign_id) if story.finale}
    return [item for item in items if finished.isdisjoint((campaign_id, item.storyline_id))]
