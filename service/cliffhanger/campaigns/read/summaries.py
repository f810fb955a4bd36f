"""A cache for lists that sum up a campaign or one of its storylines, such as the standings."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.access import CampaignAccess
from cliffhanger.campaigns.cache import HeadCache
from cliffhanger.campaigns.rules.records import Storyline

RowT = TypeVar("RowT")


class SummaryCache(Generic[RowT]):
    """Keeps one kind of summary until the campaign changes. `row_bytes` is about how much memory a row takes."""

    def __init__(self, row_bytes: int) -> None:
        self._cache = HeadCache[list[RowT]](capacity=2_000_000)
        self._row_bytes = row_bytes

    async def read(
        self,
        access: CampaignAccess,
        storyline: int | None,
        work_out: Callable[[AsyncConnection], Awaitable[list[RowT]]],
        *,
        variant: Hashable = None,
    ) -> list[RowT]:
        """Return the summary, calling `work_out` in a snapshot if need be. An unknown storyline is a 404.

        `variant` is whatever else the summary depends on.
        """

        async def make() -> list[RowT]:
            async with access.database.snapshot() as connection:
                if storyline is not None:
                    (await access.load(connection, [storyline])).need(Storyline, storyline)
                return await work_out(connection)

        key = access.campaign.id, storyline, variant
        return await self._cache.get_or_make(
            key, access.head_hash, make, lambda rows: (len(rows) + 1) * self._row_bytes
        )
