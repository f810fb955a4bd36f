"""The audit's verdict, and the journal that it replayed."""

from typing import Annotated

from fastapi import Query, Response

from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.lookups import chapters_of, episodes_of
from cliffhanger.web.visitor import Reader, Visitor, page_router

router = page_router()

_ENTRIES_A_PAGE = 25
_ILLEGIBLE = ("entry-unreadable", "unknown-format")


@router.get("/campaigns/{campaign_id}/audit")
async def audit_page(campaign_id: str, visitor: Reader) -> Response:
    api, at = visitor.api, f"campaigns/{campaign_id}"
    campaign, audit = await api.get(at), await api.get(f"{at}/audit")
    # The verdict matters most when the journal is too damaged to list.
    legible = not any(finding["code"] in _ILLEGIBLE for finding in audit["findings"])
    return visitor.page(
        "audit/audit.html",
        campaign=campaign,
        audit=audit,
        chapters=chapters_of(await episodes_of(visitor, campaign))[::-1],
        journal=await _journal(visitor, campaign_id, None) if legible else None,
    )


@router.get("/campaigns/{campaign_id}/journal")
async def journal_page(
    campaign_id: str, visitor: Reader, before: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    """Apart from the audit, so that turning a page does not replay the campaign."""
    return visitor.page(
        "audit/journal.html",
        campaign=await visitor.api.get(f"campaigns/{campaign_id}"),
        journal=await _journal(visitor, campaign_id, before),
    )


async def _journal(visitor: Visitor, campaign_id: str, before: int | None) -> Json:
    page = await visitor.api.get(f"campaigns/{campaign_id}/journal", order="desc", limit=_ENTRIES_A_PAGE, after=before)
    names = {person["seat"]: person["name"] for person in page["seats"]}
    return {"entries": page["items"], "next": page["next"], "names": names}
