"""Saying whether a team is coming to a round, from any page that shows `parts/attendance.html`."""

from functools import partial

from fastapi import Response

from cliffhanger.core.faults import Advice
from cliffhanger.web.dependencies import Player
from cliffhanger.web.errors import damaged_form
from cliffhanger.web.pages.board.routes import board_page
from cliffhanger.web.routing import is_own_path, page_router

router = page_router()


@router.post("/rounds/{round_id}/attendance")
async def answer(round_id: str, visitor: Player) -> Response:
    """Record the answer for each `team_id`, and return to the page that `back` names."""
    form, warnings = visitor.form, list[Advice]()
    async with visitor.show_again_if_refused(partial(board_page, round_id)):
        if form.text("attending") not in ("yes", "no") or not form.all("team_id"):
            raise damaged_form()
        for place, team_id in enumerate(form.all("team_id")):
            body = form.with_waiver({"team_id": team_id, "attending": form.text("attending") == "yes"})
            key = form.key and f"{form.key}-{place}"
            warnings += (await visitor.api.set_attendance(round_id, body, idempotency_key=key)).warnings
    back = form.text("back") if is_own_path(form.text("back")) else f"/rounds/{round_id}"
    return visitor.redirect(back, warnings=warnings)
