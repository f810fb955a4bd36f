"""Spending a team's experience on upgrades, jumps and equipment, and closing its session."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.offers import attempt_named, shelves
from cliffhanger.web.games.fantastic_worlds.after_game.trail import Trail, own_team
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


@router.get("/teams/{team_id}/spend")
async def spending(team_id: str, visitor: Player) -> Response:
    team = await own_team(visitor, team_id)
    return visitor.page(
        "fantastic_worlds/after_game/spend.html",
        campaign=await visitor.api.get(f"campaigns/{team['campaign_id']}"),
        team=team,
        trail=await Trail.beyond(visitor, team),
        shelves=shelves(await visitor.api.items(f"teams/{team_id}/options")),
        rolled=await _just_rolled(visitor, team),
    )


async def _just_rolled(visitor: Visitor, team: Json) -> Json | None:
    """The address names the roll, so that a refresh shows it again."""
    if not (seq := visitor.request.query_params.get("rolled")):
        return None
    at = f"campaigns/{team['campaign_id']}"
    for attempt in await visitor.api.items(f"{at}/attempts", team_id=team["id"]):
        if str(attempt["seq"]) == seq:
            return attempt | {"summary": (await visitor.api.get(f"{at}/journal/{seq}"))["summary"]}
    return None


@router.post("/teams/{team_id}/spend/models/{character_id}")
async def take_test(team_id: str, character_id: str, visitor: Player) -> Response:
    form = visitor.form
    try:
        if (named := attempt_named(form.text("option"))) is None:
            raise Refused.because("Choose what to try for first.", pointer="/option")
        kind, body = named
        attempt = await visitor.api.post(
            f"characters/{character_id}/{kind}", body | {"die": form.number("die")}, key=form.key
        )
    except Refused as refusal:
        return await spending(team_id, visitor.refused(refusal))
    return visitor.redirect(f"/teams/{attempt['team_id']}/spend?rolled={attempt['seq']}")


@router.post("/teams/{team_id}/spend/equipment")
async def buy(team_id: str, visitor: Player) -> Response:
    form = visitor.form
    try:
        item = await visitor.api.post(f"teams/{team_id}/purchases", {"item": form.text("item")}, key=form.key)
    except Refused as refusal:
        return await spending(team_id, visitor.refused(refusal))
    return visitor.redirect(f"/teams/{item['team_id']}/spend", f"Bought: {item['name']}.", warnings=item["warnings"])


@router.post("/teams/{team_id}/spend/close")
async def close_session(team_id: str, visitor: Player) -> Response:
    try:
        team = await visitor.api.post(f"teams/{team_id}/upgrade-session/close", {}, key=visitor.form.key)
    except Refused as refusal:
        return await spending(team_id, visitor.refused(refusal))
    stop = (await Trail.beyond(visitor, team)).next
    notice = f"{team['name']} closed its upgrade session. What it has not spent is kept."
    return visitor.redirect(stop.path if stop else f"/teams/{team['id']}", notice)
