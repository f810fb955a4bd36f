"""The tasks that reviews give: games for the organisers to look at, and queries for players to answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cliffhanger.campaigns.rules.tasks import Onset, Task
from cliffhanger.campaigns.rules.verdicts import VERDICT_KIND
from cliffhanger.core.words import counted

MOST_REVIEWS_LISTED = 20


class OpenReview(NamedTuple):
    """A game that has never been reviewed, or has `changed` since it was approved."""

    episode: int
    title: str
    changed: bool


def review_tasks(games: Sequence[OpenReview], total: int) -> Iterator[Task]:
    """Yield a task for each of these games, which are oldest first. The first also counts the rest of `total`."""
    if games:
        yield _review(games[0], total - len(games))
        yield from map(_review, games[1:])


def _review(game: OpenReview, others: int = 0) -> Task:
    if others:
        detail = f"Review {game.title}, and {counted(others, 'more game')} after it."
    else:
        detail = f"Review {game.title}{' again: it has changed since it was approved' if game.changed else ''}."
    return Task(
        kind="review",
        subject=(game.episode,),
        team=None,
        detail=detail,
        onsets=(Onset(game.episode),),
        episode=game.episode,
        for_organisers=True,
        count=others + 1,
    )


def query_task(episode: int, title: str, note: str, team: int | None) -> Task:
    """Return the task that puts a query to a team's player. With no team to ask, it stays with the organisers."""
    return Task(
        kind="query",
        subject=(episode,),
        team=team,
        detail=f"An organiser has queried {title}: {note}",
        onsets=(Onset(episode, renewed_by=VERDICT_KIND),),
        episode=episode,
    )
