"""`/report`, which opens the report of a planned game, and the buttons that lead a player to a game that exists."""

import asyncio
from collections.abc import Sequence

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.declarations import Feature
from cliffhanger.bot.features.latest import latest_first
from cliffhanger.bot.features.reviews.reviewing import open_review
from cliffhanger.bot.features.stories import still_playable
from cliffhanger.bot.games.fantastic_worlds.confirming import inspection_page
from cliffhanger.bot.games.fantastic_worlds.lookups import chosen_episode, episode_choices, own_episodes
from cliffhanger.bot.games.fantastic_worlds.reporting.dialogue import step_page
from cliffhanger.bot.messages import Button, Choice, Message
from cliffhanger.bot.wording import bold
from cliffhanger.schemas.fantastic_worlds.episodes import Episode, WrittenEpisode

feature = Feature()

_BUTTONS_IN_ROW = 5


async def _planned(context: Context) -> list[Choice]:
    planned = await own_episodes(context, "planned")
    return await episode_choices(context, await still_playable(context, await context.campaign_id(), planned))


_PLANNED = Lookup("planned episode", _planned, lambda choice: choice)


@feature.command(
    "report", "Report a game's result", _PLANNED.option("episode", "By default your table, or your only planned game")
)
async def report(context: Context) -> Message:
    if planned := await _PLANNED.candidates(context):
        return await step_page.run(context, await chosen_episode(context, _PLANNED, planned), 0, 0)
    if (campaign := await context.api.get_campaign(await context.campaign_id())).finale:
        return Message("Nothing to report", [f"{bold(campaign.name)} has finished. /finale shows how."])
    played = await latest_first(context, await own_episodes(context, "played"))
    lines = ["You have no planned episode."]
    if reported := [*played[:1], *await own_episodes(context, "pending")]:
        lines.append("If your game is below, it has already been reported. If not, use /plan.")
    else:
        lines.append("Make one with /plan.")
    return Message("Nothing to report", lines, [await _buttons_to(context, reported)])


async def buttons_to_duplicates(context: Context, preview: WrittenEpisode) -> list[Button]:
    """Return a button for each game that the previewed episode may duplicate."""
    return await _buttons_to(
        context, await asyncio.gather(*map(context.api.get_episode, preview.possible_duplicate_ids))
    )


async def _buttons_to(context: Context, episodes: Sequence[Episode]) -> list[Button]:
    """Return a button for each of the last few episodes, which opens what is next to be done with it."""
    episodes = episodes[-_BUTTONS_IN_ROW:]
    choices = await episode_choices(context, episodes)
    return [_button_to(episode, choice.label) for episode, choice in zip(episodes, choices, strict=True)]


def _button_to(episode: Episode, label: str) -> Button:
    match episode.status:
        case "planned":
            return Button(f"Report {label}", step_page.ref(episode.id, 0, 0), "primary")
        case "pending":
            return Button(f"Check {label}", inspection_page.ref(episode.id, 0), "primary")
    return Button(f"See {label}", open_review.ref(episode.id), "primary")
