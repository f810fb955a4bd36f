"""What only an organiser does to a team: adjustments, grants, sessions, handing over and carrying over."""

from functools import partial

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.desk.place import CampaignDesk, Desk, no_such_page
from cliffhanger.web.visitor import page_router

router = page_router()

_GRANTABLE = ("equipment", "abilities", "weapons", "archetypes", "pregens")


async def _players(desk: Desk) -> list[Json]:
    members = await desk.api.items(f"clubs/{desk.subject['club_id']}/members", status="active")
    return [member for member in members if member["role"] != "bot"]


@router.get("/teams")
async def teams(desk: CampaignDesk) -> Response:
    return desk.page("teams", teams=await desk.api.items(f"{desk.path}/teams"), players=await _players(desk))


@router.get("/carry-over")
async def carry_over(desk: CampaignDesk) -> Response:
    candidates = [
        (each["id"], f"{each['name']} ({other['name']})")
        for other in await desk.api.items(f"clubs/{desk.subject['club_id']}/campaigns", order="desc")
        if other["id"] != desk.subject["id"]
        for each in await desk.api.items(f"campaigns/{other['id']}/teams")
    ]
    return desk.page("carry_over", candidates=candidates, players=await _players(desk))


@router.post("/carry-over")
async def carry_team_over(desk: CampaignDesk) -> Response:
    form = desk.form
    body: Json = {name: form.text(name) or None for name in ("team_id", "name", "player_id")}
    carrying = desk.api.post(f"{desk.path}/carry-overs", body | {"waive": desk.waiver}, key=form.key)
    return await desk.save(carrying, "/teams", "The team has been carried over.", if_refused=carry_over)


@router.get("/teams/{team_id}")
async def team(team_id: str, desk: CampaignDesk) -> Response:
    found = await desk.own(f"teams/{team_id}")
    book = {section: await desk.api.items(f"{desk.path}/rules/{section}") for section in _GRANTABLE}
    return desk.page("team", team=found, book=book, players=await _players(desk))


async def _write(desk: Desk, team_id: str, method: str, action: str, body: Json, notice: str) -> Response:
    await desk.own(path := f"teams/{team_id}")
    send = desk.api.patch if method == "PATCH" else desk.api.post
    change = send(path + action, body | {"waive": desk.waiver}, key=desk.form.key)
    return await desk.save(change, f"/{path}", notice, if_refused=partial(team, team_id))


@router.post("/teams/{team_id}/adjust")
async def adjust(team_id: str, desk: CampaignDesk) -> Response:
    form = desk.form
    body = {"ledger": form.text("ledger"), "points": form.number("points"), "reason": form.text("reason")}
    return await _write(desk, team_id, "POST", "/adjustments", body, "The balance is adjusted.")


def _gift(kind: str, form: Form) -> Json:
    recipient = {"character_id": form.text("character_id")}
    match kind:
        case "item":
            return {"item": form.text("item")}
        case "ability":
            return {**recipient, "ability": {"id": form.text("ability"), "level": form.number("level", 1)}}
        case "injury":
            return {**recipient, "injury": {"location": form.text("location"), "roll": form.number("roll")}}
        case "model":
            basis, _, id_ = form.text("model").partition("/")
            return {"character": {basis: id_, "name": form.text("name") or None}}
    raise no_such_page()


@router.post("/teams/{team_id}/grant/{kind}")
async def grant(team_id: str, kind: str, desk: CampaignDesk) -> Response:
    body = _gift(kind, desk.form) | {"reason": desk.form.text("reason")}
    return await _write(desk, team_id, "POST", "/grants", body, f"The {kind} is granted.")


@router.post("/teams/{team_id}/session")
async def open_session(team_id: str, desk: CampaignDesk) -> Response:
    return await _write(desk, team_id, "POST", "/upgrade-session/open", {}, "An upgrade session is open.")


@router.post("/teams/{team_id}/owner")
async def hand_over(team_id: str, desk: CampaignDesk) -> Response:
    body = {"player_id": desk.form.text("player_id")}
    return await _write(desk, team_id, "PATCH", "", body, "The team is handed over.")
