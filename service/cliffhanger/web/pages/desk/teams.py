"""The desk's pages for a team of any game: adjusting its balances and handing it to another player."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import Response

from cliffhanger.client import AsyncClient
from cliffhanger.web.editing import save_changes
from cliffhanger.web.forms import Body
from cliffhanger.web.game import AnyTeam, TeamWrite
from cliffhanger.web.pages.desk.context import CampaignDesk, CampaignDeskContext
from cliffhanger.web.pages.lookups import balances_of, catch_up_of
from cliffhanger.web.pages.players import players_of
from cliffhanger.web.pages.team_edits import is_unconfirmed_retirement, retirement_page
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("/teams")
async def teams(desk: CampaignDesk) -> Response:
    catch_ups = await desk.api.list_catch_ups(desk.campaign.id, only_behind=True) if desk.pages.episode else []
    return desk.page(
        "teams",
        behind={each.team_id for each in catch_ups},
        teams=await desk.operations.list_teams(desk.campaign.id),
        players=await players_of(desk.api, desk.campaign),
    )


@router.get("/teams/{team_id}")
async def team(team_id: str, desk: CampaignDesk) -> Response:
    read_more = desk.pages.team_at_desk
    return desk.page(
        "team",
        team=desk.require_own(await desk.operations.get_team(team_id)),
        balances=await balances_of(desk.api, desk.campaign, team_id),
        catch_up=await catch_up_of(desk.api, desk.campaign, team_id, only_behind=False) if desk.pages.episode else None,
        players=await players_of(desk.api, desk.campaign),
        **(await read_more(desk.api, desk.campaign) if read_more else {}),
    )


async def change_team(desk: CampaignDeskContext, team_id: str, write: TeamWrite, body: Body, notice: str) -> Response:
    """Call `write` on a team of this campaign, with any waiver in the form, and go back to the team's desk page."""
    desk.require_own(await desk.operations.get_team(team_id))
    async with desk.show_again_if_refused(partial(team, team_id)):
        receipt = await write(team_id, desk.form.with_waiver(body), idempotency_key=desk.form.key)
    return desk.redirect(f"/teams/{team_id}", notice, warnings=receipt.warnings)


async def _edit_team(desk: CampaignDeskContext, team_id: str, field: str, done: str) -> Response:
    """Save one field of a team from the form's field of that name, and go back to the team's desk page."""

    def methods(api: AsyncClient) -> tuple[Callable[[str], Awaitable[AnyTeam]], TeamWrite]:
        operations = desk.pages.operations(api)
        return operations.get_team, operations.update_team

    desk.require_own(await desk.operations.get_team(team_id))
    async with desk.show_again_if_refused(partial(team, team_id)):
        warnings = await save_changes(desk.visitor, methods, team_id, {field: desk.form.text(field)})
    return desk.redirect(f"/teams/{team_id}", f"The {desk.pages.team.one} is {done}.", warnings=warnings)


@router.post("/teams/{team_id}/adjust")
async def adjust(team_id: str, desk: CampaignDesk) -> Response:
    form = desk.form
    body = {"ledger": form.text("ledger"), "points": form.number("points"), "reason": form.text("reason")}
    return await change_team(desk, team_id, desk.api.adjust_ledger, body, "The balance is adjusted.")


@router.post("/teams/{team_id}/owner")
async def hand_over(team_id: str, desk: CampaignDesk) -> Response:
    return await _edit_team(desk, team_id, "player_id", "handed over")


@router.post("/teams/{team_id}/name")
async def rename(team_id: str, desk: CampaignDesk) -> Response:
    return await _edit_team(desk, team_id, "name", "renamed")


@router.post("/teams/{team_id}/status")
async def retire_or_restore_team(team_id: str, desk: CampaignDesk) -> Response:
    if is_unconfirmed_retirement(desk.visitor):
        found = desk.require_own(await desk.operations.get_team(team_id))
        return await retirement_page(desk.visitor, found, found.name, f"{desk.url}/teams/{team_id}")
    return await _edit_team(desk, team_id, "status", "retired" if desk.form.text("status") == "retired" else "back")
