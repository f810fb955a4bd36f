"""Small reads that several pages need."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from cliffhanger.client import AsyncClient
from cliffhanger.schemas.catch_up import CatchUp
from cliffhanger.schemas.games import Campaign
from cliffhanger.schemas.journal import JournalEntry


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


_RecordT = TypeVar("_RecordT", bound=_HasId)


def by_id(records: Iterable[_RecordT]) -> dict[str, _RecordT]:
    return {record.id: record for record in records}


async def ledgers_of(api: AsyncClient, campaign: Campaign) -> list[str]:
    """Return the names of the ledgers that this campaign's game keeps."""
    return (await api.get_game(campaign.game)).ledgers


async def balances_of(api: AsyncClient, campaign: Campaign, team_id: str) -> dict[str, int]:
    """Return a team's balance in each ledger, by the ledger's name."""
    balances = {}
    for ledger in await ledgers_of(api, campaign):
        newest = await api.get_ledger(team_id, ledger=ledger, order="desc", limit=1)
        balances[ledger] = newest[0].balance if newest else 0
    return balances


async def newest_entry(api: AsyncClient, campaign_id: str) -> JournalEntry:
    """Return the journal's last entry. A page that follows the journal reads it first, so that it misses no event."""
    return (await api.get_journal(campaign_id, order="desc", limit=1))[0]


async def catch_up_of(api: AsyncClient, campaign: Campaign, team_id: str, *, only_behind: bool) -> CatchUp | None:
    """Return how a team compares with the field. It is None for a gamemaster's team."""
    return next(iter(await api.list_catch_ups(campaign.id, team_id=team_id, only_behind=only_behind)), None)
