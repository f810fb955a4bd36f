"""The operations on a whole campaign's ledger, spending and luck."""

from collections.abc import Coroutine
from datetime import datetime
from typing import Any, Literal, Protocol, TypedDict, Unpack, overload

from cliffhanger.client.binding import Operation, operation
from cliffhanger.client.calls import Call, Paging, download, listing, pages
from cliffhanger.client.operations.listings import Listing
from cliffhanger.client.requests import at
from cliffhanger.schemas.common import Page
from cliffhanger.schemas.ledgers import Category
from cliffhanger.schemas.spending import CampaignLedgerEntry, LedgerTotal, Spending, TeamLuck


class LedgerFilters(TypedDict, total=False):
    """The keyword arguments that narrow a campaign's ledger or its sums."""

    team_id: str | None
    character_id: str | None
    ledger: str | None
    since: datetime | str | None


class _SumOptions(LedgerFilters, Paging, total=False):
    pass


class _LineOptions(_SumOptions, total=False):
    category: Category | None


_Lines = Listing[CampaignLedgerEntry]


class _GetLedger(Protocol):
    @overload
    def __call__(
        self, campaign_id: str, *, format: Literal["json"] = ..., **options: Unpack[_LineOptions]
    ) -> _Lines: ...
    @overload
    def __call__(self, campaign_id: str, *, format: Literal["csv"], **options: Unpack[_LineOptions]) -> str: ...


class _AsyncGetLedger(Protocol):
    @overload
    def __call__(
        self, campaign_id: str, *, format: Literal["json"] = ..., **options: Unpack[_LineOptions]
    ) -> Coroutine[Any, Any, _Lines]: ...
    @overload
    def __call__(
        self, campaign_id: str, *, format: Literal["csv"], **options: Unpack[_LineOptions]
    ) -> Coroutine[Any, Any, str]: ...


_ledger_operation = Operation[_GetLedger, _AsyncGetLedger]


def _split(options: _SumOptions) -> tuple[dict[str, Any], Paging]:
    """Return the filters among these keyword arguments, and the paging."""
    filters = {name: value for name, value in options.items() if name not in Paging.__annotations__}
    return filters, Paging(order=options.get("order"), limit=options.get("limit"), after=options.get("after"))


class CampaignSpending:
    @_ledger_operation
    def get_campaign_ledger(
        self, campaign_id: str, *, format: Literal["json", "csv"] = "json", **options: Unpack[_LineOptions]
    ) -> Call[_Lines | str]:
        path, (filters, paging) = at("campaigns/{}/ledger", campaign_id), _split(options)
        filters["format"] = format
        if format == "csv":
            return (yield from download(path, filters | {"order": paging["order"]})).decode()
        return Listing((yield from pages(Page[CampaignLedgerEntry], path, filters, **paging)))

    @operation
    def get_ledger_totals(self, campaign_id: str, **options: Unpack[_SumOptions]) -> Call[list[LedgerTotal]]:
        filters, paging = _split(options)
        return listing(Page[LedgerTotal], at("campaigns/{}/ledger/totals", campaign_id), filters, **paging)

    @operation
    def get_spending(self, campaign_id: str, **options: Unpack[_SumOptions]) -> Call[list[Spending]]:
        filters, paging = _split(options)
        return listing(Page[Spending], at("campaigns/{}/spending", campaign_id), filters, **paging)

    @operation
    def get_luck(self, campaign_id: str, **paging: Unpack[Paging]) -> Call[list[TeamLuck]]:
        return listing(Page[TeamLuck], at("campaigns/{}/luck", campaign_id), **paging)
