"""Who made a journal entry and when, which no column repeats: reading that, and selecting entries by it.

Canonical JSON begins `{"actor":{...,"seat":7},"at":"2026-...`, so the database need look only at an entry's opening.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from string import ascii_lowercase, digits

from sqlalchemy import ColumnElement, String, func

from cliffhanger.campaigns.tables import JOURNAL

ENTRY_OPENING = func.substr(JOURNAL.c.body, 1, 200)
"""Enough of an entry to find its actor and its time in."""

_AT = re.compile(r'"at":"([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z)"')
_AFTER_ACTOR = '},"at":"'
# The two databases share no function that finds text, but both can trim all that precedes the actor's closing brace.
_FROM_ACTORS_END = func.ltrim(ENTRY_OPENING, '{":,_' + ascii_lowercase + digits)
_TIME = func.substr(_FROM_ACTORS_END, len(_AFTER_ACTOR) + 1, len("2026-01-03T19:30:00"), type_=String)


def time_in(opening: str | None) -> str | None:
    """Return the time at which an entry was made, from its `ENTRY_OPENING`."""
    return found[1] if (found := _AT.search(opening or "")) else None


def day_in(opening: str | None) -> str | None:
    """Return the day on which an entry was made, from its `ENTRY_OPENING`."""
    return at.partition("T")[0] if (at := time_in(opening)) else None


def made_by(seat: int) -> ColumnElement[bool]:
    """Return the condition that an entry's actor has this seat."""
    return ENTRY_OPENING.like(f'%"seat":{seat}{_AFTER_ACTOR}%')


def made_between(since: datetime | None, until: datetime | None) -> Iterator[ColumnElement[bool]]:
    """Yield the conditions that an entry was made at or after `since`, and before `until`. Naive times are in UTC."""
    if since:
        # Entries keep whole seconds, and one from later in the same second must not be missed.
        yield _in_utc(since.replace(microsecond=0)) <= _TIME
    if until:
        yield _in_utc(until) > _TIME


def _in_utc(at: datetime) -> str:
    try:
        return (at.astimezone(UTC) if at.tzinfo else at).replace(tzinfo=None).isoformat()
    except OverflowError:  # It is within a day of the calendar's end, where the zone makes no difference.
        return at.replace(tzinfo=None).isoformat()
