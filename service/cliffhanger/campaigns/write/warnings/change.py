"""A write that is about to be recorded, as the warnings see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from sqlalchemy.ext.asyncio import AsyncConnection

from cliffhanger.campaigns.ref import CampaignRef
from cliffhanger.campaigns.rules.command import AnyCommand
from cliffhanger.campaigns.rules.state import Record, RecordT, State


@dataclass(frozen=True)
class Change:
    """A command, with the records before and after it. The tables still hold the campaign as it was before."""

    connection: AsyncConnection
    campaign: CampaignRef
    command: AnyCommand
    before: State
    after: State
    differences: Sequence[tuple[Record | None, Record | None]]
    """The records that differ between the two, as (old, new)."""
    head_seq: int
    today: str

    def of(self, kind: type[RecordT]) -> Iterator[tuple[RecordT | None, RecordT | None]]:
        """Yield each record of one kind that differs, as (old, new). One that is missing on either side is None."""
        for old, new in self.differences:
            if isinstance(old or new, kind):
                yield cast(tuple[RecordT | None, RecordT | None], (old, new))
