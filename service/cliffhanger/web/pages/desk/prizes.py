"""The desk's page of prizes, and the games that they are staked on."""

from fastapi import Response

from cliffhanger.web.editing import save_changes
from cliffhanger.web.errors import no_such_page
from cliffhanger.web.forms import Body, Form
from cliffhanger.web.pages.chapters import by_date, chapters_of
from cliffhanger.web.pages.desk.context import CampaignDesk
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.pages.players import names_of
from cliffhanger.web.pages.storylines import still_playable
from cliffhanger.web.questions import write_or_ask
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("/prizes")
async def prizes(desk: CampaignDesk) -> Response:
    """List the prizes, each with the games that it can still be staked on or withdrawn from."""
    if not desk.pages.episode:
        raise no_such_page("This campaign's game has no prizes.")
    episodes = await desk.operations.list_episodes(desk.campaign.id)
    unfinished = [] if desk.campaign.finale else await still_playable(desk.api, desk.campaign.id, episodes)
    stakeable = by_id(unfinished)
    upcoming = by_date(each for each in unfinished if each.status in ("planned", "pending"))
    return desk.page(
        "prizes",
        prizes=await desk.api.list_prizes(desk.campaign.id),
        teams=await names_of(desk.api, desk.campaign, await desk.operations.list_teams(desk.campaign.id)),
        stakeable=stakeable,
        upcoming=upcoming,
        chapters=[each for each in reversed(chapters_of(episodes)) if each.episode.id in stakeable],
    )


def _details(form: Form) -> Body:
    first_holder = form.text("first_holder_id") or None
    return {"name": form.text("name"), "description": form.text("description"), "first_holder_id": first_holder}


@router.post("/prizes")
async def add_prize(desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(prizes):
        prize = await write_or_ask(desk.form, desk.api.create_prize, desk.campaign.id, _details(desk.form))
    return desk.redirect("/prizes", f"{prize.name} can now be staked.", warnings=prize.warnings)


@router.post("/prizes/{prize_id}")
async def edit_prize(prize_id: str, desk: CampaignDesk) -> Response:
    desk.require_own(await desk.api.get_prize(prize_id))
    body = _details(desk.form) | {"status": desk.form.text("status")}
    async with desk.show_again_if_refused(prizes):
        warnings = await save_changes(desk.visitor, lambda api: (api.get_prize, api.update_prize), prize_id, body)
    return desk.redirect("/prizes", "Saved.", warnings=warnings)


@router.post("/prizes/{prize_id}/stakes")
async def stake_prize(prize_id: str, desk: CampaignDesk) -> Response:
    prize, staked = desk.require_own(await desk.api.get_prize(prize_id)), not desk.form.flag("withdraw")
    body = {"episode_id": desk.form.text("episode_id"), "staked": staked}
    async with desk.show_again_if_refused(prizes):
        await write_or_ask(desk.form, desk.api.stake_prize, prize_id, body, asks_about=lambda warning: True)
    return desk.redirect("/prizes", f"{prize.name} is {'staked' if staked else 'withdrawn'}.")
