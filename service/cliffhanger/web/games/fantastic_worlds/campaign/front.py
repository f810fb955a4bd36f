"""What is on the campaign's front page: the story so far, the chart and the cast."""

from collections.abc import Sequence

from cliffhanger.web.game import Front
from cliffhanger.web.games.fantastic_worlds.campaign.chart import Chart, Series
from cliffhanger.web.games.fantastic_worlds.campaign.lookups import earnings_of
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import by_id, chapters_of, episodes_of, teams_of
from cliffhanger.web.visitor import Visitor

_CHAPTERS_A_PAGE = 12
_MOST_LINES = 5


async def news(front: Front) -> Json:
    visitor, page = front.visitor, front.page
    episodes = await episodes_of(visitor, front.campaign)
    chapters = [each for each in chapters_of(episodes) if front.storyline_id in ("", each["storyline_id"])]
    return {
        "teams": by_id(await teams_of(visitor, front.campaign)),
        "upcoming": [each for each in episodes if each["status"] in ("planned", "pending")],
        "chapters": chapters,
        "story": _by_storyline(chapters[::-1][(page - 1) * _CHAPTERS_A_PAGE : page * _CHAPTERS_A_PAGE]),
        "has_earlier": len(chapters) > page * _CHAPTERS_A_PAGE,
        "chart": await _chart(visitor, front.standings, chapters, front.own),
    }


def _by_storyline(chapters: Sequence[Json]) -> dict[str | None, list[Json]]:
    story: dict[str | None, list[Json]] = {}
    for chapter in chapters:
        story.setdefault(chapter["storyline_id"], []).append(chapter)
    return story


async def _chart(visitor: Visitor, standings: Sequence[Json], chapters: Sequence[Json], own: set[str]) -> Chart | None:
    """More lines than a few cannot be told apart, so it has the visitor's own teams and then the leaders."""
    rows = [row for row in standings if row["played"]]
    chosen = sorted(rows, key=lambda row: row["team_id"] not in own)[:_MOST_LINES]
    episode_ids = [chapter["id"] for chapter in chapters]
    series = [
        Series.running(row["name"], earnings_of(await visitor.api.items(f"teams/{row['team_id']}/ledger")), episode_ids)
        for row in rows
        if row in chosen
    ]
    return Chart([chapter["number"] for chapter in chapters], series) if chapters and series else None
