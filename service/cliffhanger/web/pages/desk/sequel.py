"""The desk's page that begins the next season."""

from collections.abc import Sequence

from fastapi import Response

from cliffhanger.core.words import listed
from cliffhanger.web.errors import refused_because
from cliffhanger.web.game import AnyTeam
from cliffhanger.web.pages.desk.context import CampaignDesk, CampaignDeskContext
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


async def _teams(desk: CampaignDeskContext) -> Sequence[AnyTeam]:
    """Return the teams that could return. A game without episodes carries none over."""
    return await desk.operations.list_teams(desk.campaign.id) if desk.pages.episode else []


@router.get("/sequel")
async def sequel(desk: CampaignDesk) -> Response:
    teams = await _teams(desk)
    return desk.page("sequel", teams=teams, names=await names_of(desk.api, desk.campaign, teams))


@router.post("/sequel")
async def begin_sequel(desk: CampaignDesk) -> Response:
    form = desk.form
    body = {"name": form.text("name"), "team_ids": form.all("team_ids"), "balances": form.text("balances") or "keep"}
    async with desk.show_again_if_refused(sequel):
        await _require_all_offered(desk)
        begun = await write_or_ask(form, desk.api.create_sequel, desk.campaign.id, body)
    return desk.visitor.redirect(f"/campaigns/{begun.id}", f"{begun.name} has begun.", warnings=begun.warnings)


async def _require_all_offered(desk: CampaignDeskContext) -> None:
    """Refuse a form that would leave a team behind only because it was founded after the page was opened."""
    if new := [team.name for team in await _teams(desk) if team.id not in desk.form.all("offered")]:
        detail = f"Nothing has begun yet. New since you opened this page: {listed(new)}. Tick any that return."
        raise refused_because(detail, status=409, code="changed-since")
