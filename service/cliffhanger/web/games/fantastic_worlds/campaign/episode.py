"""One episode: its result and write-up, and what its players may do about it."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds.after_game.scenario_form import scenario_of
from cliffhanger.web.games.fantastic_worlds.campaign.lookups import cast_of, earnings_of
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Player, Reader, Visitor, page_router

router = page_router()


@router.get("/episodes/{episode_id}")
async def episode_page(episode_id: str, visitor: Reader) -> Response:
    api = visitor.api
    episode = await api.get(f"episodes/{episode_id}")
    at = f"campaigns/{episode['campaign_id']}"
    teams = by_id([await api.get(f"teams/{team_id}") for team_id in episode["team_ids"]])
    paid = [team for team in teams.values() if team["kind"] == "player" and episode["status"] == "played"]
    return visitor.page(
        "fantastic_worlds/campaign/episode.html",
        campaign=await api.get(at),
        storylines=by_id(await api.items(f"{at}/storylines")),
        episode=episode,
        scenario=await scenario_of(visitor, episode),
        begun=(await api.get(f"episodes/{episode_id}/live"))["begun"],
        teams=teams,
        cast=cast_of(teams.values()),
        own=[team_id for team_id, team in teams.items() if visitor.may_change(team)],
        earned={team["id"]: earnings_of(await api.items(f"teams/{team['id']}/ledger"))[episode_id] for team in paid},
    )


@router.post("/episodes/{episode_id}/write-up")
async def write_up(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    changes = {
        "title": form.text("title"),
        "storyline_id": form.text("storyline_id") or None,
        # A browser sends two characters for each line break, but counts one against the field's limit.
        "write_up": form.text("write_up").replace("\r\n", "\n"),
    }
    return await _change(visitor, episode_id, changes, "The write-up has been saved.")


@router.post("/episodes/{episode_id}/call-off")
async def call_off(episode_id: str, visitor: Player) -> Response:
    return await _change(visitor, episode_id, {"status": "retired"}, "The episode has been called off.")


@router.post("/episodes/{episode_id}/reinstate")
async def reinstate(episode_id: str, visitor: Player) -> Response:
    return await _change(visitor, episode_id, {"status": "planned"}, "The episode is on again.")


@router.post("/episodes/{episode_id}/confirm")
async def confirm(episode_id: str, visitor: Player) -> Response:
    try:
        episode = await visitor.api.get(f"episodes/{episode_id}")
        if episode["status"] == "pending" and episode["result_seq"] != visitor.form.number("result_seq"):
            raise Refused.because("The result has been reported again since you looked. Check it afresh.", status=409)
        episode = await visitor.api.post(f"episodes/{episode_id}/confirm", key=visitor.form.key)
    except Refused as refusal:
        return await episode_page(episode_id, visitor.refused(refusal))
    notice = "The result stands." if episode["status"] == "played" else "You have confirmed. Others have still to."
    return visitor.redirect(f"/episodes/{episode_id}", notice, warnings=episode["warnings"])


@router.post("/episodes/{episode_id}/dispute")
async def dispute(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    try:
        await visitor.api.post(f"episodes/{episode_id}/dispute", {"reason": form.text("reason")}, key=form.key)
    except Refused as refusal:
        return await episode_page(episode_id, visitor.refused(refusal))
    return visitor.redirect(f"/episodes/{episode_id}", "The result has been sent back, to be reported again.")


async def _change(visitor: Visitor, episode_id: str, changes: Json, notice: str) -> Response:
    try:
        episode = await visitor.api.patch(f"episodes/{episode_id}", changes, key=visitor.form.key)
    except Refused as refusal:
        return await episode_page(episode_id, visitor.refused(refusal))
    return visitor.redirect(f"/episodes/{episode_id}", notice, warnings=episode["warnings"])
