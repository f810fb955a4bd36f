"""Decides which game a command means by "your latest"."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from cliffhanger.bot.context import Context


class ReportedGame(Protocol):
    """A game that has a result, which may still wait to be confirmed."""

    @property
    def team_ids(self) -> Sequence[str]: ...

    @property
    def result_seq(self) -> int | None: ...


GameT = TypeVar("GameT", bound=ReportedGame)


async def latest_first(context: Context, games: Iterable[GameT]) -> list[GameT]:
    """Return the games of the user's own teams and then the others, each with the last result to be entered first.

    Dates are not used, since a game need not have one.
    """
    own = {team.id for team in (await context.api.get_me(brief=True)).teams}
    return sorted(games, key=lambda game: (not own.isdisjoint(game.team_ids), game.result_seq or 0), reverse=True)
