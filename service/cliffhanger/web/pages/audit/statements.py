"""The pages of the statement after a game, and of a team's whole ledger."""

from fastapi import Response

from cliffhanger.core.ids import parent_of
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.pages.chapters import episodes_by_id
from cliffhanger.web.pages.lookups import balances_of, ledgers_of
from cliffhanger.web.routing import page_router

router = page_router()

_LINES_A_PAGE = 50


@router.get("/episodes/{episode_id}/statement")
async def statement_page(episode_id: str, visitor: Reader) -> Response:
    api = visitor.api
    statement, campaign = await api.get_statement(episode_id), await api.get_campaign(parent_of(episode_id))
    # The review says which entries can be undone, but may be unreadable if the journal is damaged.
    activity = (await api.get_review(episode_id)).activity if visitor.organises and statement.ok else []
    return visitor.page(
        "audit/statement.html",
        campaign=campaign,
        statement=statement,
        ledgers=await ledgers_of(api, campaign),
        entries={entry.seq: entry for entry in activity},
    )


@router.get("/episodes/{episode_id}/statement.csv")
async def statement_as_csv(episode_id: str, visitor: Reader) -> Response:
    content = await visitor.api.get_statement(episode_id, format="csv")
    return visitor.download(content, "text/csv", f"statement-{episode_id}.csv")


@router.get("/episodes/{episode_id}/statement.txt")
async def statement_as_text(episode_id: str, visitor: Reader) -> Response:
    return visitor.download(await visitor.api.get_statement(episode_id, format="text"), "text/plain")


@router.get("/teams/{team_id}/ledger")
async def ledger_page(team_id: str, visitor: Reader, ledger: str | None = None, after: str | None = None) -> Response:
    api = visitor.api
    lines = await api.get_ledger(team_id, ledger=ledger, after=after, order="desc", limit=_LINES_A_PAGE)
    campaign = await api.get_campaign(parent_of(team_id))
    operations = visitor.operations(campaign)
    return visitor.page(
        "audit/ledger.html",
        campaign=campaign,
        episodes=await episodes_by_id(operations.list_episodes, campaign.id, (line.episode_id for line in lines)),
        team=await operations.get_team(team_id),
        balances=await balances_of(api, campaign, team_id),
        ledger=ledger,
        lines=lines,
        next=lines.next,
    )
