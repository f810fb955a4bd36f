"""Reporting a game's result, with what it would pay previewed along the way."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.result_form import (
    drafted_form,
    filled_form,
    result_in,
)
from cliffhanger.web.games.fantastic_worlds.after_game.scenario_form import scenario_of
from cliffhanger.web.games.fantastic_worlds.after_game.trail import Trail, on_from_result, teams_in
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


@router.get("/episodes/{episode_id}/report")
async def report_form(episode_id: str, visitor: Player) -> Response:
    episode = await visitor.api.get(f"episodes/{episode_id}")
    teams = await teams_in(visitor, episode)
    context: Json = {"campaign": await visitor.api.get(f"campaigns/{episode['campaign_id']}"), "episode": episode}
    if episode["status"] != "planned":
        # Not a redirect, which would trap the Back button.
        return visitor.page(
            "fantastic_worlds/after_game/reported.html", trail=Trail.after(visitor, episode, teams), **context
        )
    if not any(map(visitor.may_change, teams)):
        raise Refused.because("Only its players or an organiser can report this game.", status=403, code="forbidden")
    context["scenario"] = await scenario_of(visitor, episode)
    context["from_live"] = (await visitor.api.get(f"episodes/{episode_id}/live"))["begun"]
    if context["from_live"]:
        filled = drafted_form(await visitor.api.get(f"episodes/{episode_id}/live/result"), teams, context["scenario"])
    else:
        filled = filled_form(episode, teams)
    result = result_in(visitor.form if visitor.form.sent else filled, teams, context["scenario"])
    forecast = await _forecast(visitor, episode_id, result)
    return visitor.page("fantastic_worlds/after_game/report.html", teams=teams, filled=filled, **forecast, **context)


async def _forecast(visitor: Visitor, episode_id: str, result: Json) -> Json:
    body = result | {"waive": visitor.form.waiver}
    try:
        return {"outcome": await visitor.api.put(f"episodes/{episode_id}/result", body, preview=True), "problem": None}
    except Refused as refusal:
        return {"outcome": None, "problem": refusal.problem}


async def _sent(visitor: Visitor, episode_id: str) -> tuple[list[Json], Json]:
    """The episode's teams, and the result that the form gives them."""
    episode = await visitor.api.get(f"episodes/{episode_id}")
    teams = await teams_in(visitor, episode)
    return teams, result_in(visitor.form, teams, await scenario_of(visitor, episode))


@router.post("/episodes/{episode_id}/report/preview")
async def preview_report(episode_id: str, visitor: Player) -> Response:
    teams, result = await _sent(visitor, episode_id)
    forecast = await _forecast(visitor, episode_id, result)
    return visitor.fragment("fantastic_worlds/after_game/forecast.html", teams=teams, **forecast)


@router.post("/episodes/{episode_id}/report")
async def record_result(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    _, result = await _sent(visitor, episode_id)
    body = result | {"waive": form.waiver}
    try:
        episode = await visitor.api.put(f"episodes/{episode_id}/result", body, key=form.key)
    except Refused as refusal:
        return await report_form(episode_id, visitor.refused(refusal))
    return await on_from_result(visitor, episode)
