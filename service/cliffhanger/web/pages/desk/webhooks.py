"""The desk's pages for webhooks, which send a campaign's news to Discord or its journal to another program."""

from functools import partial

from fastapi import Response

from cliffhanger.web.pages.desk.context import CampaignDesk
from cliffhanger.web.routing import page_router

router = page_router("/campaigns/{campaign_id}/desk")

_ATTEMPTS_SHOWN = 30


@router.get("/webhooks")
async def webhooks(desk: CampaignDesk) -> Response:
    return desk.page("webhooks", hooks=await desk.api.list_webhooks(desk.campaign.id))


@router.post("/webhooks")
async def add_webhook(desk: CampaignDesk) -> Response:
    form = desk.form
    body = {"url": form.text("url"), "kind": form.text("kind"), "name": form.text("name") or None}
    if body["kind"] == "standard":  # The choice is hidden for a Discord hook, but is sent all the same.
        body["view"] = form.text("view") or "journal"
    async with desk.show_again_if_refused(webhooks):
        hook = await desk.api.create_webhook(desk.campaign.id, body, idempotency_key=desk.form.key)
    if hook.kind == "discord":  # Discord checks no signature, so the secret is of no use.
        return desk.redirect(f"/webhooks/{hook.id}", "The webhook is added. Ping it to see that it works.")
    return desk.page("new_secret", hook=hook, warnings=hook.warnings)


@router.get("/webhooks/{hook_id}")
async def webhook(hook_id: str, desk: CampaignDesk) -> Response:
    hook = desk.require_own(await desk.api.get_webhook(hook_id))
    attempts = await desk.api.list_deliveries(hook_id, order="desc", limit=_ATTEMPTS_SHOWN)
    return desk.page("webhook", hook=hook, attempts=attempts)


@router.post("/webhooks/{hook_id}/pause")
async def pause_webhook(hook_id: str, desk: CampaignDesk) -> Response:
    await desk.api.update_webhook(hook_id, {"status": "paused"})
    return desk.redirect(f"/webhooks/{hook_id}", "It is paused, and keeps its place.")


@router.post("/webhooks/{hook_id}/resume")
async def resume_webhook(hook_id: str, desk: CampaignDesk) -> Response:
    await desk.api.update_webhook(hook_id, {"status": "active"})
    return desk.redirect(f"/webhooks/{hook_id}", "It carries on from where it stopped.")


@router.post("/webhooks/{hook_id}/view")
async def choose_webhook_view(hook_id: str, desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(partial(webhook, hook_id)):
        await desk.api.update_webhook(hook_id, {"view": desk.form.text("view")})
    return desk.redirect(f"/webhooks/{hook_id}", "Saved. It holds from the next entry that is sent.")


@router.post("/webhooks/{hook_id}/ping")
async def ping_webhook(hook_id: str, desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(partial(webhook, hook_id)):
        await desk.api.ping_webhook(hook_id, idempotency_key=desk.form.key)
    return desk.redirect(f"/webhooks/{hook_id}", "A ping is on its way.")


@router.post("/webhooks/{hook_id}/redeliver")
async def redeliver(hook_id: str, desk: CampaignDesk) -> Response:
    async with desk.show_again_if_refused(partial(webhook, hook_id)):
        await desk.api.redeliver_entry(hook_id, {"seq": desk.form.number("seq")}, idempotency_key=desk.form.key)
    return desk.redirect(f"/webhooks/{hook_id}", "The entry is on its way again.")


@router.post("/webhooks/{hook_id}/secret")
async def rotate_secret(hook_id: str, desk: CampaignDesk) -> Response:
    desk.require_own(await desk.api.get_webhook(hook_id))
    if not desk.form.confirmed:
        consequence = "The present one signs too for a day. After that the receiver must have the new one."
        return desk.confirmation_page("Make a new secret?", consequence, "Make it", back=f"/webhooks/{hook_id}")
    hook = await desk.api.rotate_webhook_secret(hook_id, idempotency_key=desk.form.key)
    return desk.page("new_secret", hook=hook, warnings=hook.warnings)


@router.post("/webhooks/{hook_id}/retire")
async def retire_webhook(hook_id: str, desk: CampaignDesk) -> Response:
    hook = desk.require_own(await desk.api.get_webhook(hook_id))
    if not desk.form.confirmed:
        question = f"Retire {hook.name or 'this webhook'}?"
        consequence = "Its address and secret are erased for good. To stop it for a while, pause it instead."
        return desk.confirmation_page(question, consequence, "Retire it", back=f"/webhooks/{hook_id}")
    await desk.api.update_webhook(hook_id, {"status": "retired"})
    return desk.redirect("/webhooks", "The webhook is retired.")
