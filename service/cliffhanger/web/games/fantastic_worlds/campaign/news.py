"""Gathers what `news.html` shows on a campaign's front page: the story so far, the chart and the teams."""

from collections.abc import Sequence

from cliffhanger.schemas.fantastic_worlds.episodes import Episode
from cliffhanger.schemas.games import Standing
from cliffhanger.schemas.story import MOST_EARNERS
from cliffhanger.web.chart import MOST_LINES, Chart
from cliffhanger.web.game import NewsRequest
from cliffhanger.web.pages.chapters import Chapter, by_date, read_chapters
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.templating import Context


async def news(request: NewsRequest) -> Context:
    """Return the variables of `news.html`. The story is told newest first, a page at a time."""
    api, campaign_id, earners = request.api, request.campaign.id, _chartable(request.standings)
    story = await api.get_story(
        campaign_id, storyline_id=request.storyline_id or None, earnings_of=list(earners), page=request.page
    )
    upcoming = [
        each for status in ("planned", "pending") for each in await api.list_episodes(campaign_id, status=status)
    ]
    return {
        "teams": by_id(await api.list_teams(campaign_id)),
        "upcoming": by_date(upcoming),
        "story": story,
        "by_storyline": _by_storyline(await read_chapters(story, api.list_episodes, campaign_id)),
        "chart": Chart(story.milestones, earners) if story.length and earners else None,
    }


def _by_storyline(chapters: Sequence[Chapter[Episode]]) -> dict[str | None, list[Chapter[Episode]]]:
    story: dict[str | None, list[Chapter[Episode]]] = {}
    for chapter in chapters:
        story.setdefault(chapter.episode.storyline_id, []).append(chapter)
    return story


def _chartable(standings: Sequence[Standing]) -> dict[str, str]:
    """Return the names, by id, of the teams that some visitor's chart may show: the leaders, and any active team."""
    played = [each for each in standings if each.played][:MOST_EARNERS]
    return {
        each.team_id: each.name for place, each in enumerate(played) if place < MOST_LINES or each.status == "active"
    }
