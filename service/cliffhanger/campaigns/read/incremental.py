"""A cache for what takes a whole history to work out, but only the new entries to bring up to date."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.rules.entries import CAMPAIGN_STREAM
from cliffhanger.campaigns.tables import CAMPAIGN, JOURNAL, SUBJECT
from cliffhanger.schemas.activity import CORRECTION_KINDS

ValueT = TypeVar("ValueT")

TOUCHED = select(SUBJECT.c.number).where(
    SUBJECT.c.campaign_id == bindparam("campaign"), SUBJECT.c.seq > bindparam("after")
)
"""The query for the numbers of all that a `campaign`'s entries `after` some `seq` are about."""

_ENTRIES = select(JOURNAL.c.hash).where(
    JOURNAL.c.campaign_id == bindparam("campaign"), JOURNAL.c.stream == CAMPAIGN_STREAM
)
_HEAD = select(
    CAMPAIGN.c.head_seq,
    CAMPAIGN.c.head_hash,
    _ENTRIES.where(JOURNAL.c.seq == bindparam("after")).scalar_subquery().label("hash_then"),
    _ENTRIES.where(JOURNAL.c.seq > bindparam("after"), JOURNAL.c.kind.in_(CORRECTION_KINDS))
    .exists()
    .label("corrected"),
).where(CAMPAIGN.c.id == bindparam("campaign"))


class IncrementalCache(Generic[ValueT]):
    """Keeps a value for each campaign, with the journal entry that it was worked out at. `capacity` is in bytes.

    `empty` is the value before the first entry. After a correction, or a restore that has lost that entry, anything
    may have changed, so the work starts again from there.
    """

    def __init__(self, empty: ValueT, capacity: int, size_of: Callable[[ValueT], int]) -> None:
        self._start = 0, "", empty
        # The version before the latest serves a request whose snapshot began just before the latest entry.
        self._kept = LRUCache[str, list[tuple[int, str, ValueT]]](capacity, getsizeof=lambda kept: size_of(kept[0][-1]))

    async def read(
        self, connection: AsyncConnection, campaign_id: str, update: Callable[[ValueT, int, int], Awaitable[ValueT]]
    ) -> ValueT:
        """Return the value as of the journal's head. That usually takes one query, and any that `update` makes.

        `update` is given an earlier value, its `seq` and the head's. It must not change the value.
        """
        versions = self._kept.get(campaign_id, [])
        for seq, known_hash, value in (*versions, self._start):
            head = (await connection.execute(_HEAD, {"campaign": campaign_id, "after": seq})).one()
            if head.head_hash == known_hash:
                return value
            if head.hash_then == known_hash and not head.corrected:
                break
        value = await update(value, seq, head.head_seq)
        with suppress(ValueError):  # It is larger than the whole cache.
            self._kept[campaign_id] = [(head.head_seq, head.head_hash, value), *versions[:1]]
        return value
