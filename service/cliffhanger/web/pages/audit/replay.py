"""The page of a campaign's audit, which replays its whole journal."""

from fastapi import Response

from cliffhanger.web.dependencies import Reader
from cliffhanger.web.pages.chapters import chapters_of
from cliffhanger.web.routing import page_router

router = page_router()


@router.get("/campaigns/{campaign_id}/audit")
async def audit_page(campaign_id: str, visitor: Reader) -> Response:
    campaign = await visitor.api.get_campaign(campaign_id)
    return visitor.page(
        "audit/audit.html",
        campaign=campaign,
        audit=await visitor.api.audit_campaign(campaign_id),
        chapters=chapters_of(await visitor.operations(campaign).list_episodes(campaign_id))[::-1],
    )
