"""Reading journal entries to show them. The audit does not use this, since it must read damaged ones too."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pydantic_core import from_json
from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.api.long_work import in_thread_if
from cliffhanger.api.paging import AnyRow
from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.schemas.journal import JournalEntry, JsonObject
from cliffhanger.schemas.live import LiveEntry
from cliffhanger.store.damage import Damaged

_EntryT = TypeVar("_EntryT", JournalEntry, LiveEntry)
_ParsedT = TypeVar("_ParsedT")
_LONG_TO_PARSE = 256 * 1024

ENTRIES = select(JOURNAL.c.seq, JOURNAL.c.body, JOURNAL.c.hash)


def journal_of(campaign_id: str, stream: int = CAMPAIGN_STREAM) -> Select[*tuple[Any, ...]]:
    """Return the query for one stream's entries: the campaign's own, or the steps of an episode's live game."""
    return ENTRIES.where(JOURNAL.c.campaign_id == campaign_id, JOURNAL.c.stream == stream)


async def parse_each(rows: Iterable[AnyRow], parse: Callable[[AnyRow], _ParsedT]) -> list[_ParsedT]:
    """Return what `parse` makes of each row of a journal. Rows that are long together are parsed in a thread."""
    every = list(rows)
    is_long = sum(len(row.body) for row in every) > _LONG_TO_PARSE
    return await in_thread_if(is_long, lambda: [parse(row) for row in every])


def entry_in(row: AnyRow) -> JournalEntry:
    """Parse a row of the campaign's own stream."""
    return _read(row, JournalEntry)[0]


def step_in(row: AnyRow) -> LiveEntry:
    """Parse a row of a live game's stream."""
    return _read(row, LiveEntry)[0]


def verbatim(row: AnyRow, stream: int) -> JsonObject:
    """Return an entry as it was hashed, plus its hash, without the defaults of fields that were added later."""
    return (_read(row, JournalEntry) if stream == CAMPAIGN_STREAM else _read(row, LiveEntry))[1]


def _read(row: AnyRow, shape: type[_EntryT]) -> tuple[_EntryT, JsonObject]:
    try:
        fields = from_json(row.body) | {"hash": row.hash}
        return shape.model_validate(fields), fields
    except (ValueError, TypeError):
        raise Damaged("a journal entry cannot be read, and the campaign's audit says which") from None


async def read_entry(connection: AsyncConnection, campaign_id: str, seq: int) -> JournalEntry:
    """Return an entry of the campaign's own journal that is known to exist."""
    return entry_in((await connection.execute(journal_of(campaign_id).where(JOURNAL.c.seq == seq))).one())
