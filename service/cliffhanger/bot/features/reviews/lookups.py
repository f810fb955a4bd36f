"""Finds the game that `/review` means, and the games that wait for a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from cliffhanger.bot.autocomplete import Lookup
from cliffhanger.bot.context import Context
from cliffhanger.bot.errors import UserError
from cliffhanger.bot.features.latest import latest_first
from cliffhanger.bot.features.teams import campaign_team_names
from cliffhanger.bot.messages import Choice
from cliffhanger.core.words import counted, listed
from cliffhanger.schemas.reviews import ReviewSummary

# The server works out the flags of every game that it lists, so no list is read to its end.
_GAMES_OFFERED = 100
_GAMES_QUEUED = 50


@dataclass(frozen=True)
class Queue:
    """The oldest of the games that are unreviewed or have changed. It is `whole` if there are no others."""

    games: Sequence[ReviewSummary]
    whole: bool

    @classmethod
    async def read(cls, context: Context, campaign_id: str) -> Self:
        games = await context.api.list_reviews(campaign_id, status=["unreviewed", "changed"], limit=_GAMES_QUEUED + 1)
        return cls(games[:_GAMES_QUEUED], len(games) <= _GAMES_QUEUED)

    def __str__(self) -> str:
        return f"{'' if self.whole else 'Over '}{counted(len(self.games), 'game')} to review."

    def after(self, episode_id: str) -> list[str]:
        """Return the other games' ids, beginning with the one after this, so that any that were skipped come last."""
        ids = [game.episode_id for game in self.games]
        if episode_id not in ids:
            return ids
        place = ids.index(episode_id)
        return ids[place + 1 :] + ids[:place]

    def unflagged_beside(self, episode_id: str) -> list[ReviewSummary]:
        """Return the games without flags of this game's night: its round or, if it has none, its date."""
        nights = {game.episode_id: game.round_id or game.played_on for game in self.games}
        night = nights.get(episode_id)
        return [game for game in self.games if night and nights[game.episode_id] == night and not game.flags]


async def _recent_games(context: Context) -> list[Choice]:
    campaign_id = await context.campaign_id()
    games = await context.api.list_reviews(campaign_id, order="desc", limit=_GAMES_OFFERED)
    names = await campaign_team_names(context, campaign_id)
    return [
        Choice(
            f"{game.title} ({game.played_on})" if game.played_on else game.title,
            game.episode_id,
            hint=listed(names[team_id] for team_id in game.team_ids),
        )
        for game in games
    ]


GAME = Lookup("played game", _recent_games, lambda choice: choice)


async def own_latest_game(context: Context, campaign_id: str) -> str:
    """Return the id of the last game that one of the user's teams played."""
    latest = [
        game
        for team in (await context.api.get_me(brief=True)).teams
        if team.campaign_id == campaign_id
        for game in await context.api.list_reviews(campaign_id, team_id=team.id, order="desc", limit=1)
    ]
    if not latest:
        raise UserError("You have not played a game yet. Name one with the episode option.")
    return (await latest_first(context, latest))[0].episode_id
