"""A page of a campaign's story, with what the teams had earned by each chapter."""

from collections.abc import Collection, Container, Sequence
from math import ceil

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.read.played import GameSummary, played_games
from cliffhanger.schemas.story import CHAPTERS_A_PAGE, MOST_MILESTONES, Chapter, Story


async def read_story(
    access: CampaignAccess, page: int, *, storyline: int | None, team: int | None, earners: Collection[int]
) -> Story:
    """Return a page of the story, or of one storyline's or team's part in it, with what the `earners` had earned."""
    campaign = access.campaign
    async with access.database.snapshot() as connection:
        every_game = await played_games(connection, campaign)
    numbers = [
        number
        for number, game in enumerate(every_game, 1)
        if storyline in (None, game.storyline) and (team is None or team in game.teams)
    ]
    games = [every_game[number - 1] for number in numbers]
    newest_first, end = range(len(games))[::-1], page * CHAPTERS_A_PAGE
    on_page = newest_first[end - CHAPTERS_A_PAGE : end]
    milestones = newest_first[:: ceil(len(games) / MOST_MILESTONES) or 1][::-1]
    totals = _running_totals(games, {*on_page, *milestones})
    ids = {earner: campaign.public_id(earner) for earner in earners}

    def chapter(index: int) -> Chapter:
        return Chapter(
            episode_id=campaign.public_id(games[index].episode),
            number=numbers[index],
            position=index + 1,
            earned={team_id: totals[index].get(earner, 0) for earner, team_id in ids.items()},
        )

    return Story(
        length=len(games),
        chapters=list(map(chapter, on_page)),
        has_earlier=len(games) > end,
        milestones=list(map(chapter, milestones)),
    )


def _running_totals(games: Sequence[GameSummary], indexes: Container[int]) -> dict[int, dict[int, int]]:
    """Return what each team had earned from the games, by the end of the one at each of these indexes."""
    running, totals = dict[int, int](), {}
    for index, game in enumerate(games):
        for team, _, points in game.earnings:
            running[team] = running.get(team, 0) + points
        if index in indexes:
            totals[index] = running.copy()
    return totals
