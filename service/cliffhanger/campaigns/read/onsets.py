"""Finding out from the journal's index when each task began to wait."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, ScalarSelect, Select, String, and_, column, func, select, values
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.read.bylines import ENTRY_OPENING, time_in
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.rules.tasks import Task
from cliffhanger.campaigns.tables import EPISODE, JOURNAL, SUBJECT
from cliffhanger.core.chain import canonical
from cliffhanger.core.days import is_far_ahead
from cliffhanger.store.damage import Damaged


class _Search(NamedTuple):
    """An `Onset` with its task's campaign and episode. It holds no nulls, whose type Postgres could not tell."""

    campaign: str
    about: int
    fact: str
    renewed_by: str
    episode: int


async def waiting_since(connection: AsyncConnection, tasks: Sequence[tuple[str, Task]], today: str) -> list[str]:
    """Return the time at which each task began to wait, in one query. Each comes with its campaign's id."""
    if not tasks:
        return []
    searches = [_searches_for(campaign_id, task) for campaign_id, task in tasks]
    rows = await connection.execute(_openings({search for each in searches for search in each}))
    times = {_Search(*search): at for *search, opening in rows if (at := time_in(opening))}
    try:
        entered = [max(times[search] for search in each) for each in searches]
    except KeyError:
        raise Damaged("the journal or its index lacks an entry, and the campaign's audit says which") from None
    return [_since(task, at, today) for (_, task), at in zip(tasks, entered, strict=True)]


def _since(task: Task, entered_at: str, today: str) -> str:
    """Return when a task began to wait, given the time of its entry.

    A game waits from its date, even if it was entered long after. One that was planned on the day waits from then.
    """
    due = task.day if task.day and task.day <= today else None
    if due and is_far_ahead(entered_at[:10], due):
        return _midnight(due)
    return max([entered_at, *(_midnight(day) for day in (due, task.not_before) if day)])


def _midnight(day: str) -> str:
    return f"{day}T00:00:00Z"


def _searches_for(campaign_id: str, task: Task) -> list[_Search]:
    return [
        _Search(
            campaign=campaign_id,
            about=onset.about,
            fact=canonical(onset.fact.model_dump(mode="json")) if onset.fact else "",
            renewed_by=onset.renewed_by or "",
            episode=task.episode or 0,
        )
        for onset in task.onsets
    ]


def _openings(searches: Collection[_Search]) -> Select[*tuple[Any, ...]]:
    """Build the query that gives each search with the opening of the entry that it finds."""
    columns = (column(name, String if kind is str else Integer) for name, kind in _Search.__annotations__.items())
    # Written into the statement, since both databases limit the number of parameters.
    search = values(*columns, literal_binds=True).data(sorted(searches)).cte("search")
    campaign_id = search.c.campaign

    def of_entry(seq: ColumnElement[int], value: ColumnElement[str]) -> ScalarSelect[str]:
        key = JOURNAL.c.campaign_id == campaign_id, JOURNAL.c.stream == CAMPAIGN_STREAM, JOURNAL.c.seq == seq
        return select(value).where(*key).correlate_except(JOURNAL).scalar_subquery()

    entries = (
        select(SUBJECT.c.seq)
        .where(SUBJECT.c.campaign_id == campaign_id, SUBJECT.c.number == search.c.about)
        .where(SUBJECT.c.seq >= func.coalesce(EPISODE.c.result_seq, 0))
        .correlate_except(SUBJECT)
        .limit(1)
    )
    renewals = entries.where(search.c.renewed_by != "", of_entry(SUBJECT.c.seq, JOURNAL.c.kind) == search.c.renewed_by)
    with_fact = entries.where(search.c.fact != "", of_entry(SUBJECT.c.seq, JOURNAL.c.body).contains(search.c.fact))
    found = func.coalesce(
        renewals.order_by(SUBJECT.c.seq.desc()).scalar_subquery(),
        with_fact.order_by(SUBJECT.c.seq).scalar_subquery(),
        entries.order_by(SUBJECT.c.seq).scalar_subquery(),
    )
    opening = of_entry(found, ENTRY_OPENING)
    return select(*search.c, func.coalesce(opening, "")).outerjoin_from(
        search, EPISODE, and_(EPISODE.c.campaign_id == campaign_id, EPISODE.c.number == search.c.episode)
    )
