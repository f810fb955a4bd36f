"""The order of a campaign's played games, which the API and the pages number alike."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Protocol, TypeVar


class _Played(Protocol):
    @property
    def played_on(self) -> object:
        """A date, its ISO text, or None."""

    @property
    def result_seq(self) -> int | None: ...


_PlayedT = TypeVar("_PlayedT", bound=_Played)


def in_story_order(games: Iterable[_PlayedT]) -> list[_PlayedT]:
    """Sort games by date, and then by the order of their results. An undated one follows all recorded before it."""
    recorded = sorted(games, key=lambda game: game.result_seq or 0)
    days = [str(game.played_on or "") for game in recorded]
    places = [day or latest for day, latest in zip(days, accumulate(days, max), strict=True)]
    return [recorded[index] for index in sorted(range(len(recorded)), key=places.__getitem__)]
