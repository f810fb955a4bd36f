"""Saying which game is to be reported: a new episode, or one that was planned."""

from fastapi import Response

from cliffhanger.web.gateway import Refused
from cliffhanger.web.visitor import Player, page_router

router = page_router()


@router.get("/campaigns/{campaign_id}/report")
async def choose_episode(campaign_id: str, visitor: Player) -> Response:
    api, at = visitor.api, f"campaigns/{campaign_id}"
    campaign, teams = await api.get(at), await api.items(f"{at}/teams")
    changeable = {team["id"] for team in teams if visitor.may_change(team)}
    planned = await api.items(f"{at}/episodes", status="planned")
    return visitor.page(
        "fantastic_worlds/after_game/plan.html",
        campaign=campaign,
        teams=[team for team in teams if team["status"] == "active"],
        team_names={team["id"]: team["name"] for team in teams},
        planned=[episode for episode in planned if changeable.intersection(episode["team_ids"])],
        storylines=await api.items(f"{at}/storylines", status="active"),
        scenarios=[each for each in await api.items(f"{at}/rules/scenarios") if not each["retired"]],
    )


@router.post("/campaigns/{campaign_id}/report")
async def plan_episode(campaign_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {
        "title": form.text("title"),
        "team_ids": form.all("team_ids"),
        "played_on": form.text("played_on") or None,
        "storyline_id": form.text("storyline_id") or None,
        "scenario": form.text("scenario") or None,
    }
    try:
        if not body["team_ids"]:
            raise Refused.because("Tick the teams that took part.", pointer="/team_ids")
        episode = await visitor.api.post(f"campaigns/{campaign_id}/episodes", body, key=form.key)
    except Refused as refusal:
        return await choose_episode(campaign_id, visitor.refused(refusal))
    if form.flag("later"):
        notice = f"{episode['title']} is planned. Report it once it has been played."
        return visitor.redirect(f"/episodes/{episode['id']}", notice, warnings=episode["warnings"])
    onward = "live" if form.flag("live") else "report"
    return visitor.redirect(f"/episodes/{episode['id']}/{onward}", warnings=episode["warnings"])
