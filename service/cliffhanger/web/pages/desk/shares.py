"""The desk's page of share links, which let spectators read one campaign."""

from fastapi import Response

from cliffhanger.web.pages.desk.context import CampaignDesk
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")


@router.get("/shares")
async def shares(desk: CampaignDesk) -> Response:
    return desk.page("shares", shares=await desk.api.list_shares(desk.campaign.id, order="desc"))


@router.post("/shares")
async def make_share(desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(shares):
        share = await desk.api.create_share(
            desk.campaign.id, {"name": desk.form.text("name") or None}, idempotency_key=desk.form.key
        )
    return desk.page("new_share", link=f"{desk.visitor.public_url}/watch/{share.token}", warnings=share.warnings)


@router.post("/shares/{token_id}/revoke")
async def revoke_share(token_id: str, desk: CampaignDesk) -> Response:
    share = desk.require_own(await desk.api.get_token(token_id))
    if not desk.form.confirmed:
        consequence = "Everyone who watches through it is shut out, until you give them a new link."
        return desk.confirmation_page(f"Revoke {share.name or 'this link'}?", consequence, "Revoke it", back="/shares")
    await desk.api.update_token(token_id, {"status": "revoked"})
    return desk.redirect("/shares", "The link no longer works.")
