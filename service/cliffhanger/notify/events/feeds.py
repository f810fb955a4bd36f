"""Reading a stream's journal entries once for all of a worker's listeners."""

import asyncio
import json
from typing import NamedTuple

from fastapi.sse import format_sse_event
from sqlalchemy import bindparam

from cliffhanger.campaigns.read.activity import activity_after
from cliffhanger.campaigns.read.journal import ENTRIES, parse_each, verbatim
from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.tables import JOURNAL
from cliffhanger.schemas.journal import JsonObject
from cliffhanger.store.database import Database

BATCH = 50

_BATCH_OF_ENTRIES = (
    ENTRIES.where(JOURNAL.c.campaign_id == bindparam("campaign"), JOURNAL.c.stream == bindparam("stream"))
    .where(JOURNAL.c.seq > bindparam("after"), JOURNAL.c.seq <= bindparam("head"))
    .order_by(JOURNAL.c.seq)
    .limit(BATCH)
)


class Event(NamedTuple):
    """A journal entry, encoded as a server-sent event."""

    seq: int
    encoded: bytes


class JournalFeed:
    """One stream of a campaign's journal, shared by its listeners.

    Each listener pulls from it at its own pace, so nothing piles up for a slow one.
    """

    def __init__(self, database: Database, campaign_id: str, stream: int, reads: asyncio.Semaphore) -> None:
        self.head = 0
        """The newest `seq` that the hub has seen. Nothing later is read."""
        self._database = database
        self._stream = stream
        self._parameters = {"campaign": campaign_id, "stream": stream}
        self._reads = reads
        self._lock = asyncio.Lock()
        self._last_read: list[Event] = []

    async def events_after(self, seq: int) -> list[Event]:
        """Return the next batch of events after `seq`.

        Listeners that are up to date all want the same entries, so the first reads them and the rest share.
        """
        async with self._lock:
            if not (self._last_read and self._last_read[0].seq - 1 <= seq < self._last_read[-1].seq):
                self._last_read = await self._read(seq)
            return [event for event in self._last_read if event.seq > seq]

    async def activity_after(self, seq: int, campaign: CampaignRef, *, with_names: bool) -> list[Event]:
        """Return the next batch after `seq` as `Activity`. It is not shared, as names and corrections outdate it."""
        async with self._reads, self._database.snapshot() as connection:
            items = await activity_after(connection, campaign, seq, min(seq + BATCH, self.head), with_names=with_names)
        return [_event(item.seq, item.model_dump(mode="json")) for item in items]

    async def _read(self, after: int) -> list[Event]:
        async with self._reads, self._database.reading() as connection:
            rows = await connection.execute(_BATCH_OF_ENTRIES, self._parameters | {"after": after, "head": self.head})
        return await parse_each(rows, lambda row: _event(row.seq, verbatim(row, self._stream)))


def _event(seq: int, entry: JsonObject) -> Event:
    # In ASCII, because some clients take Unicode's line separators for the end of a field.
    data = json.dumps(entry, separators=(",", ":"), ensure_ascii=True)
    return Event(seq, format_sse_event(data_str=data, id=str(seq)))
