"""Rolling for a team's injuries, and accepting or moving each roll."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.result_form import count_in
from cliffhanger.web.games.fantastic_worlds.after_game.trail import Trail, own_team
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


@router.get("/teams/{team_id}/injuries")
async def injuries(team_id: str, visitor: Player) -> Response:
    team = await own_team(visitor, team_id)
    at, trail = f"campaigns/{team['campaign_id']}", await Trail.beyond(visitor, team)
    latest = [trail.episode["id"]] if trail.episode else []
    just_settled = (visitor.request.query_params.get("injury"), visitor.form.id)
    return visitor.page(
        "fantastic_worlds/after_game/injuries.html",
        campaign=await visitor.api.get(at),
        blind=not (await visitor.api.get(f"{at}/rules"))["house_rules"]["modify_after_roll"],
        team=team,
        trail=trail,
        models={model["id"]: model for model in team["characters"]},
        injuries=[
            injury
            for injury in await visitor.api.items(f"{at}/injuries", team_id=team_id)
            if injury["status"] == "pending" or injury["id"] in just_settled or injury["episode_id"] in latest
        ],
    )


@router.post("/teams/{team_id}/injuries/{injury_id}/roll")
async def roll(team_id: str, injury_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {"die": form.number("die"), "modifier": count_in(form, "stake") if form.flag("blind") else None}
    return await _take_step(visitor, team_id, injury_id, "roll", body)


@router.post("/teams/{team_id}/injuries/{injury_id}/accept")
async def accept(team_id: str, injury_id: str, visitor: Player) -> Response:
    return await _take_step(visitor, team_id, injury_id, "accept", {"modifier": visitor.form.number("modifier", 0)})


async def _take_step(visitor: Visitor, team_id: str, injury_id: str, step: str, body: Json) -> Response:
    injury = await visitor.api.get(f"injuries/{injury_id}")
    # A form left over from the first table must not roll, or spend, on the second.
    if injury["table"] == visitor.form.text("table"):
        try:
            await visitor.api.post(f"injuries/{injury_id}/{step}", body, key=visitor.form.key)
        except Refused as refusal:
            return await injuries(team_id, visitor.refused(refusal))
    return visitor.redirect(f"/teams/{injury['team_id']}/injuries?injury={injury['id']}#injury-{injury['id']}")
