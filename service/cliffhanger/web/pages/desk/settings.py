"""The desk's page for a campaign's settings and ranking, and for retiring it or revealing its seed."""

from fastapi import Response

from cliffhanger.web.editing import save_changes
from cliffhanger.web.form_filters import values_of
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.pages.desk.context import CampaignDesk, CampaignDeskContext
from cliffhanger.web.pages.desk.ranking import ranking_context, read_ranking
from cliffhanger.web.questions import require_answers
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("")
async def settings(desk: CampaignDesk) -> Response:
    shown = values_of(desk.campaign, *_read_settings(desk, Form()))
    rules = await desk.api.get_rules(desk.campaign.id)
    return desk.page("settings", shown=shown, rules=rules, **await ranking_context(desk))


def _read_settings(desk: CampaignDeskContext, form: Form) -> Body:
    return {"name": form.text("name"), "dice": form.text("dice")} | desk.pages.settings(form)


async def _change_campaign(desk: CampaignDeskContext, changes: Body, notice: str) -> Response:
    async with desk.show_again_if_refused(settings):
        warnings = await save_changes(
            desk.visitor, lambda api: (api.get_campaign, api.update_campaign), desk.campaign.id, changes
        )
    return desk.redirect("", notice, warnings=warnings)


@router.post("/settings")
async def save_settings(desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(settings):
        changes = _read_settings(desk, desk.form)
    return await _change_campaign(desk, changes, "Saved.")


@router.post("/ranking")
async def save_ranking(desk: CampaignDesk) -> Response:
    return await _change_campaign(desk, {"ranking": read_ranking(desk.form)}, "The order of the standings is saved.")


@router.post("/status")
async def retire_or_restore(desk: CampaignDesk) -> Response:
    status = desk.form.text("status")
    if status == "retired" and desk.pages.episode:
        # Retiring also ends play, so it asks about the games that finishing would warn of.
        async with desk.show_again_if_refused(settings):
            require_answers(desk.form, (await desk.api.finish_campaign(desk.campaign.id, {}, preview=True)).warnings)
    return await _change_campaign(desk, {"status": status}, f"The campaign is {status}.")


@router.post("/reveal")
async def reveal_seed(desk: CampaignDesk) -> Response:
    if not desk.form.confirmed:
        consequence = (
            "Anyone can then check every die that the server has rolled. "
            "A new seed takes over, which changes every die not yet rolled."
        )
        return desk.confirmation_page("Reveal the dice seed?", consequence, "Reveal it", back="")
    return desk.page("seed", revealed=await desk.api.reveal_seed(desk.campaign.id, idempotency_key=desk.form.key))
