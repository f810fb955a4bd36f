"""The page that undoes a journal entry, after showing all that would change."""

from typing import Literal

from fastapi import Response

from cliffhanger.client import Refused
from cliffhanger.schemas.corrections import WrittenCorrection
from cliffhanger.web.dependencies import Organiser
from cliffhanger.web.pages.audit.correcting import Preview, way_back, way_back_after
from cliffhanger.web.routing import page_router
from cliffhanger.web.visitor import Visitor

router = page_router()

_CANNOT_BE_UNDONE = ("already-reversed", "superseded", "not-reversible")


@router.get("/campaigns/{campaign_id}/undo/{seq}")
async def undo_page(
    campaign_id: str, seq: int, visitor: Organiser, dependants: Literal["redo", "keep", "reverse"] = "redo"
) -> Response:
    """Preview the reversal. `dependants` says what becomes of the later entries that relied on this one."""
    return await _page(campaign_id, seq, visitor, dependants)


@router.post("/campaigns/{campaign_id}/undo/{seq}")
async def undo(campaign_id: str, seq: int, visitor: Organiser) -> Response:
    form = visitor.form
    chosen = form.text("dependants") or "redo"
    body = form.with_waiver({"reason": form.text("reason"), "dependants": chosen, "seen": form.text("seen")})
    async with visitor.show_again_if_refused(lambda refused: _page(campaign_id, seq, refused, chosen)):
        correction = await visitor.api.reverse_entry(campaign_id, seq, body, idempotency_key=form.key)
    path = way_back_after(visitor, correction) or f"/campaigns/{campaign_id}/history"
    return visitor.redirect(path, correction.summary, warnings=correction.warnings)


async def _page(campaign_id: str, seq: int, visitor: Visitor, chosen: str) -> Response:
    api = visitor.api

    async def send(policy: str) -> WrittenCorrection:
        return await api.reverse_entry(campaign_id, seq, {"reason": "A preview", "dependants": policy}, preview=True)

    await api.get_journal_entry(campaign_id, seq)  # A 404 if there is none.
    (item,) = await api.list_activity(campaign_id, after=str(seq - 1), limit=1)
    context = {"campaign": await api.get_campaign(campaign_id), "entry": item, "next": way_back(visitor)}
    try:
        preview = await Preview.of(send, chosen)
    except Refused as refusal:
        if refusal.code not in _CANNOT_BE_UNDONE:
            raise
        undoing = await api.list_activity(campaign_id, after=str(item.undone_by - 1), limit=1) if item.undone_by else ()
        return visitor.page("audit/cannot_undo.html", status=None, why=refusal.problem, undoing=undoing, **context)
    return visitor.page("audit/undo.html", status=None, preview=preview, **context)
