"""The statement after a game, and a team's whole ledger."""

from fastapi import Response

from cliffhanger.core.ids import parent_of
from cliffhanger.web.pages.lookups import balances_of, by_id, episodes_of, ledgers_of
from cliffhanger.web.visitor import Reader, page_router

router = page_router()

_LINES_A_PAGE = 50


@router.get("/episodes/{episode_id}/statement")
async def statement_page(episode_id: str, visitor: Reader) -> Response:
    statement = await visitor.api.get(f"episodes/{episode_id}/audit")
    campaign = await visitor.api.get(f"campaigns/{parent_of(episode_id)}")
    return visitor.page(
        "audit/statement.html", campaign=campaign, statement=statement, ledgers=await ledgers_of(visitor, campaign)
    )


@router.get("/episodes/{episode_id}/statement.csv")
@router.get("/episodes/{episode_id}/statement.txt")
async def download_statement(episode_id: str, visitor: Reader) -> Response:
    wanted = "csv" if visitor.suffix == "csv" else "text"
    return visitor.download(await visitor.api.send("GET", f"episodes/{episode_id}/audit", format=wanted))


@router.get("/teams/{team_id}/ledger")
async def ledger_page(team_id: str, visitor: Reader, ledger: str | None = None, after: str | None = None) -> Response:
    api = visitor.api
    page = await api.get(f"teams/{team_id}/ledger", ledger=ledger, after=after, order="desc", limit=_LINES_A_PAGE)
    campaign = await api.get(f"campaigns/{parent_of(team_id)}")
    return visitor.page(
        "audit/ledger.html",
        campaign=campaign,
        episodes=by_id(await episodes_of(visitor, campaign)),
        team=await api.get(f"{visitor.pages_of(campaign).team.many}/{team_id}"),
        balances=await balances_of(visitor, campaign, team_id),
        ledger=ledger,
        lines=page["items"],
        next=page["next"],
    )
