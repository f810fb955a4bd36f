"""The desk's pages that bring players in: invites, and the poster for the hall's door."""

import time
from datetime import UTC, datetime, timedelta

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.pages.desk.context import ClubDesk
from cliffhanger.web.routing import page_router

router = page_router("/clubs/{club_id}/desk")

_LIFETIMES = {"day": timedelta(days=1), "week": timedelta(weeks=1)}
_LONGEST_WAIT = timedelta(hours=3)


@router.get("")
async def invites(desk: ClubDesk) -> Response:
    open_invites = await desk.api.list_invites(desk.club.id, status="active", order="desc")
    return desk.page("invites", invites=open_invites, now=int(time.time()))


def _expiry(form: Form) -> datetime | None:
    """Return when a new invite expires. It counts from when the form was shown, so a resent form asks for the same."""
    if (lifetime := _LIFETIMES.get(form.text("lasts"))) is None:
        return None
    now, shown_at = time.time(), form.text("shown_at")
    recent = shown_at.isdecimal() and len(shown_at) < 12 and 0 <= now - int(shown_at) < _LONGEST_WAIT.total_seconds()
    return datetime.fromtimestamp(int(shown_at) if recent else now, UTC) + lifetime


@router.post("/invites")
async def make_invite(desk: ClubDesk) -> Response:
    body = {"name": desk.form.text("name") or None, "expires_at": _expiry(desk.form)}
    async with desk.show_again_if_refused(invites):
        invite = await desk.api.create_invite(desk.club.id, body, idempotency_key=desk.form.key)
    return desk.page("new_invite", invite=invite, warnings=invite.warnings)


@router.post("/invites/{invite_id}/revoke")
async def revoke_invite(invite_id: str, desk: ClubDesk) -> Response:
    invite = desk.require_own(await desk.api.get_invite(invite_id))
    if not desk.form.confirmed:
        consequence = "Nobody else can join with it. Those who have joined stay in the club."
        return desk.confirmation_page(f"Revoke {invite.name or 'this invite'}?", consequence, "Revoke it", back="")
    await desk.api.update_invite(invite_id, {"status": "revoked"})
    return desk.redirect("", "The invite no longer works.")


@router.get("/poster")
async def poster(desk: ClubDesk) -> Response:
    return desk.page("poster")
