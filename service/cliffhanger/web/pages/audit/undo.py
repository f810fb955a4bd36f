"""Undoing a journal entry, after seeing all that would change."""

from typing import Literal

from fastapi import Response

from cliffhanger.web.gateway import Refused
from cliffhanger.web.pages.lookups import teams_of
from cliffhanger.web.visitor import Organiser, page_router

router = page_router()

Fate = Literal["keep", "reverse"]


@router.get("/campaigns/{campaign_id}/undo/{seq}")
async def undo_page(campaign_id: str, seq: int, visitor: Organiser, dependants: Fate = "keep") -> Response:
    api, at = visitor.api, f"campaigns/{campaign_id}"
    body = {"reason": "A preview", "dependants": dependants}
    correction = await api.post(f"{at}/journal/{seq}/reversal", body, preview=True)
    campaign = await api.get(at)
    return visitor.page(
        "audit/undo.html",
        campaign=campaign,
        entry=await api.get(f"{at}/journal/{seq}"),
        team_names={team["id"]: team["name"] for team in await teams_of(visitor, campaign)},
        correction=correction,
        dependants=dependants,
    )


@router.post("/campaigns/{campaign_id}/undo/{seq}")
async def undo(campaign_id: str, seq: int, visitor: Organiser) -> Response:
    form = visitor.form
    body = {"reason": form.text("reason"), "dependants": form.text("dependants")}
    try:
        correction = await visitor.api.post(f"campaigns/{campaign_id}/journal/{seq}/reversal", body, key=form.key)
    except Refused as refusal:
        if refusal.code == "has-dependants":
            refusal = Refused.because("Newer entries now rely on this one. Choose what becomes of them.", status=409)
        fate: Fate = "reverse" if body["dependants"] == "reverse" else "keep"
        return await undo_page(campaign_id, seq, visitor.refused(refusal), fate)
    return visitor.redirect(f"/campaigns/{campaign_id}/audit", correction["summary"], warnings=correction["warnings"])
