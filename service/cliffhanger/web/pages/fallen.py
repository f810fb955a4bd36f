"""The roll of honour of a campaign's dead."""

from fastapi import Response

from cliffhanger.api.paging import PageNumber
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.routing import page_router

router = page_router()

_NAMES_A_PAGE = 50


@router.get("/campaigns/{campaign_id}/fallen")
async def fallen_page(campaign_id: str, visitor: Reader, page: PageNumber = 1) -> Response:
    campaign, end = await visitor.api.get_campaign(campaign_id), page * _NAMES_A_PAGE
    latest = await visitor.api.list_fallen(campaign_id, order="desc", limit=end + 1)
    fallen, has_earlier = latest[end - _NAMES_A_PAGE : end], len(latest) > end
    return visitor.page(
        "fallen.html",
        campaign=campaign,
        fallen=fallen,
        page=page,
        has_earlier=has_earlier,
    )
