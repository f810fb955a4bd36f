"""Amending a result: the result form again, a preview of all that would change, and then the confirmation."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.result_form import filled_form, result_in
from cliffhanger.web.games.fantastic_worlds.after_game.trail import teams_in
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Organiser, Visitor, page_router

router = page_router()

_STEERING = ("_csrf", "_key", "_form", "dependants", "seen", "confirm", "edit")


async def _context(visitor: Visitor, episode_id: str) -> Json:
    episode = await visitor.api.get(f"episodes/{episode_id}")
    if episode["status"] != "played":
        raise Refused.because(f"{episode['title']} has no posted result to amend.", status=409, code="no-result")
    return {
        "campaign": await visitor.api.get(f"campaigns/{episode['campaign_id']}"),
        "episode": episode,
        "teams": await teams_in(visitor, episode),
    }


@router.get("/episodes/{episode_id}/amend")
async def amendment_form(episode_id: str, visitor: Organiser) -> Response:
    context = await _context(visitor, episode_id)
    # What has been used up since was there to be used on the day.
    context["teams"] = [
        team | {"equipment": await visitor.api.items(f"teams/{team['id']}/equipment")} for team in context["teams"]
    ]
    return visitor.page(
        "fantastic_worlds/after_game/amend.html", filled=filled_form(context["episode"], context["teams"]), **context
    )


@router.post("/episodes/{episode_id}/amend")
async def amend(episode_id: str, visitor: Organiser) -> Response:
    form = visitor.form
    if form.flag("edit"):
        return await amendment_form(episode_id, visitor)
    context, path = await _context(visitor, episode_id), f"episodes/{episode_id}/amendments"
    body = {
        "reason": form.text("reason"),
        "dependants": form.text("confirm") or form.text("dependants") or "keep",
        "result": result_in(form, context["teams"]),
        "waive": form.waiver,
    }
    try:
        correction = await visitor.api.post(path, body, preview=True)
        unseen = {str(seq) for seq in correction["dependants"]} - set(form.all("seen"))
        if form.flag("confirm") and not unseen:
            written = await visitor.api.post(path, body, key=form.key)
            return visitor.redirect(
                f"/episodes/{episode_id}/statement", "The result is amended.", warnings=written["warnings"]
            )
    except Refused as refusal:
        return await amendment_form(episode_id, visitor.refused(refusal))
    if form.flag("confirm"):
        detail = "More has come to rely on this result since the preview. Check it again."
        visitor = visitor.refused(Refused.because(detail, status=409, code="has-dependants"))
    everyone = await visitor.api.items(f"campaigns/{context['campaign']['id']}/teams")
    return visitor.page(
        "fantastic_worlds/after_game/amend_preview.html",
        correction=correction,
        policy=body["dependants"],
        carried=[(name, value) for name, value in form.data.multi_items() if name not in _STEERING],
        team_names={team["id"]: team["name"] for team in everyone},
        **context,
    )
