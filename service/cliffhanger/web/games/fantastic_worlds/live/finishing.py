"""Ending a live game: its draft result with what that would pay, and then the pass that follows any result."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.trail import on_from_result, teams_in
from cliffhanger.web.games.fantastic_worlds.campaign.lookups import cast_of
from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, page_router

router = page_router()


@router.get("/episodes/{episode_id}/live/finish")
async def draft_result(episode_id: str, visitor: Player) -> Response:
    game, at = await Game.seen_by(visitor, episode_id), f"episodes/{episode_id}/live"
    if game.live["status"] != "planned":
        return visitor.redirect(f"/episodes/{episode_id}/report")
    result, teams = await visitor.api.get(f"{at}/result"), await teams_in(visitor, game.episode)
    forecast: Json = {"outcome": None, "problem": None}
    try:
        forecast["outcome"] = await visitor.api.post(f"{at}/finish", {}, preview=True)
    except Refused as refusal:
        forecast["problem"] = refusal.problem
    return visitor.page(
        "fantastic_worlds/live/finish.html",
        game=game,
        campaign=game.campaign,
        result=result,
        teams=teams,
        cast=cast_of(teams),
        **forecast,
    )


@router.post("/episodes/{episode_id}/live/finish")
async def finish(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {"after": form.number("after"), "waive": form.waiver}
    try:
        episode = await visitor.api.post(f"episodes/{episode_id}/live/finish", body, key=form.key)
    except Refused as refusal:
        return await draft_result(episode_id, visitor.refused(refusal))
    return await on_from_result(visitor, episode)


@router.post("/episodes/{episode_id}/live/victory")
async def award_victory(episode_id: str, visitor: Player) -> Response:
    form, at = visitor.form, f"episodes/{episode_id}/live"
    step = {"kind": "set-team", "team_id": form.text("won") or form.text("lost"), "victory": form.flag("won")}
    try:
        await visitor.api.post(f"{at}/steps", step, key=form.key)
    except Refused as refusal:
        return await draft_result(episode_id, visitor.refused(refusal))
    return visitor.redirect(f"/{at}/finish")
