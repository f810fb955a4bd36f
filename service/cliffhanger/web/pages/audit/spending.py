"""The pages of a whole campaign's ledger, and of its teams' luck."""

from collections import defaultdict
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Query, Response

from cliffhanger.client.operations.spending import LedgerFilters
from cliffhanger.schemas.ledgers import Category
from cliffhanger.schemas.spending import TeamLuck
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.pages.audit.days import DayField, ZonedQuery
from cliffhanger.web.pages.audit.spending_chart import SpendingChart
from cliffhanger.web.pages.lookups import ledgers_of
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.routing import page_router

router = page_router()

_LINES_A_PAGE = 50


class LedgerQuery(ZonedQuery):
    """The ledger's filters as its form sends them, with an empty string for any, and the cursor of a later page."""

    team_id: str = ""
    character_id: str = ""
    ledger: str = ""
    category: Category | Literal[""] = ""
    since: DayField = None
    after: str | None = None

    @property
    def filters(self) -> LedgerFilters:
        """The filters that the lines, the totals and the chart have in common."""
        return LedgerFilters(
            team_id=self.team_id or None,
            character_id=self.character_id or None,
            ledger=self.ledger or None,
            since=self.midnight(self.since),
        )

    def query(self, **changes: str) -> str:
        """Return the query string of these filters, with any changes or additions."""
        chosen = self.model_dump(exclude={"after"} if self.since else {"after", "zone"}, exclude_defaults=True)
        return urlencode(chosen | changes)


LedgerQueryParams = Annotated[LedgerQuery, Query()]


@router.get("/campaigns/{campaign_id}/ledger")
async def campaign_ledger_page(campaign_id: str, visitor: Reader, chosen: LedgerQueryParams) -> Response:
    api = visitor.api
    campaign = await api.get_campaign(campaign_id)
    of_models = [item for item in await api.get_spending(campaign_id) if item.character_id]
    # Choosing another team leaves the last team's model in the form.
    if any(item.character_id == chosen.character_id and chosen.team_id not in ("", item.team_id) for item in of_models):
        chosen = chosen.model_copy(update={"character_id": ""})
    lines = await api.get_campaign_ledger(
        campaign_id,
        **chosen.filters,
        category=chosen.category or None,
        order="desc",
        limit=_LINES_A_PAGE,
        after=chosen.after,
    )
    ledgers = await ledgers_of(api, campaign)
    return visitor.page(
        "audit/campaign_ledger.html",
        campaign=campaign,
        chosen=chosen,
        team_names=await names_of(api, campaign, await visitor.operations(campaign).list_teams(campaign_id)),
        models=[item for item in of_models if chosen.team_id in ("", item.team_id)],
        ledgers=ledgers,
        ledger_options=[(name, name.capitalize()) for name in ledgers],
        totals=await api.get_ledger_totals(campaign_id, **chosen.filters),
        chart=SpendingChart.of(await api.get_spending(campaign_id, **chosen.filters)),
        lines=lines,
        first_page=chosen.after is None,
    )


@router.get("/campaigns/{campaign_id}/ledger.csv")
async def campaign_ledger_as_csv(campaign_id: str, visitor: Reader, chosen: LedgerQueryParams) -> Response:
    content = await visitor.api.get_campaign_ledger(
        campaign_id, format="csv", **chosen.filters, category=chosen.category or None
    )
    return visitor.download(content, "text/csv", f"ledger-{campaign_id}.csv")


@router.get("/campaigns/{campaign_id}/luck")
async def luck_page(campaign_id: str, visitor: Reader) -> Response:
    api = visitor.api
    campaign = await api.get_campaign(campaign_id)
    luck: defaultdict[str, dict[str, TeamLuck]] = defaultdict(dict)
    for item in await api.get_luck(campaign_id):
        luck[item.team_id][item.source] = item
    return visitor.page(
        "audit/luck.html",
        campaign=campaign,
        team_names=await names_of(api, campaign, await visitor.operations(campaign).list_teams(campaign_id)),
        luck=luck,
    )
