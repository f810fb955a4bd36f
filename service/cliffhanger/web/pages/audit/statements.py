"""The statement after a game, and a team's whole ledger."""

from typing import Literal

from fastapi import Response

from cliffhanger.web.pages.campaign.lookups import by_id
from cliffhanger.web.visitor import Reader, page_router

router = page_router()

_LINES_A_PAGE = 50


@router.get("/episodes/{episode_id}/statement")
async def statement_page(episode_id: str, visitor: Reader) -> Response:
    episode = await visitor.api.get(f"episodes/{episode_id}")
    return visitor.page(
        "audit/statement.html",
        campaign=await visitor.api.get(f"campaigns/{episode['campaign_id']}"),
        statement=await visitor.api.get(f"episodes/{episode_id}/audit"),
    )


@router.get("/episodes/{episode_id}/statement.{suffix}")
async def download_statement(episode_id: str, suffix: Literal["csv", "txt"], visitor: Reader) -> Response:
    wanted = "csv" if suffix == "csv" else "text"
    return visitor.download(await visitor.api.send("GET", f"episodes/{episode_id}/audit", format=wanted))


@router.get("/teams/{team_id}/ledger")
async def ledger_page(team_id: str, visitor: Reader, ledger: str | None = None, after: str | None = None) -> Response:
    api = visitor.api
    team = await api.get(f"teams/{team_id}")
    at = f"campaigns/{team['campaign_id']}"
    page = await api.get(f"teams/{team_id}/ledger", ledger=ledger, after=after, order="desc", limit=_LINES_A_PAGE)
    return visitor.page(
        "audit/ledger.html",
        campaign=await api.get(at),
        episodes=by_id(await api.items(f"{at}/episodes", team_id=team_id)),
        team=team,
        ledger=ledger,
        lines=page["items"],
        next=page["next"],
    )
