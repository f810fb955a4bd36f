"""A team's own page, what its player may change there, and its sheets for the printer."""

from collections.abc import Awaitable

from fastapi import Response

from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Player, Reader, Visitor, page_router

router = page_router()


async def _team_in_campaign(visitor: Visitor, team_id: str) -> Json:
    team = await visitor.api.get(f"teams/{team_id}")
    campaign = await visitor.api.get(f"campaigns/{team['campaign_id']}")
    return {
        "team": team,
        "campaign": campaign,
        "living": [each for each in team["characters"] if each["status"] in ("active", "recuperating")],
        "held": [item for item in team["equipment"] if item["status"] == "held"],
        "item_effects": await _effects(visitor, campaign, "equipment") if team["equipment"] else {},
    }


async def _effects(visitor: Visitor, campaign: Json, section: str) -> dict[str, str]:
    entries = await visitor.api.items(f"campaigns/{campaign['id']}/rules/{section}")
    return {entry["id"]: entry["effect"] for entry in entries}


@router.get("/teams/{team_id}")
async def team_page(team_id: str, visitor: Reader) -> Response:
    context = await _team_in_campaign(visitor, team_id)
    members = await visitor.api.items(f"clubs/{context['campaign']['club_id']}/members") if visitor.plays else []
    return visitor.page(
        "fantastic_worlds/teams/team.html",
        player=next((member for member in members if member["id"] == context["team"]["player_id"]), None),
        heirs=[(each["id"], each["name"]) for each in members if each["status"] == "active" and each["role"] != "bot"],
        **context,
    )


@router.get("/teams/{team_id}/print")
async def print_team(team_id: str, visitor: Reader) -> Response:
    context = await _team_in_campaign(visitor, team_id)
    effects = await _effects(visitor, context["campaign"], "abilities")
    return visitor.page("fantastic_worlds/teams/print.html", effects=effects, **context)


async def _change(visitor: Visitor, team_id: str, write: Awaitable[Json], notice: str) -> Response:
    try:
        changed = await write
    except Refused as refusal:
        if refusal.status in (403, 404):
            raise
        return await team_page(team_id, visitor.refused(refusal))
    return visitor.redirect(f"/teams/{team_id}", notice.format(name=changed["name"]), warnings=changed["warnings"])


def _sent(visitor: Visitor, *names: str) -> Json:
    return {name: visitor.form.text(name) for name in names if visitor.form.flag(name)}


def _notice(changes: Json) -> str:
    if "status" in changes:
        return "{name} has retired." if changes["status"] == "retired" else "{name} is back."
    if "leader" in changes:
        return "{name} now leads the team."
    return "{name} has been handed over." if "player_id" in changes else "The name is now {name}."


@router.post("/teams/{team_id}")
async def change_team(team_id: str, visitor: Player) -> Response:
    changes = _sent(visitor, "name", "player_id", "status")
    write = visitor.api.patch(f"teams/{team_id}", changes, key=visitor.form.key)
    return await _change(visitor, team_id, write, _notice(changes))


@router.post("/teams/{team_id}/models/{character_id}")
async def change_model(team_id: str, character_id: str, visitor: Player) -> Response:
    changes = _sent(visitor, "name", "status") | ({"leader": True} if visitor.form.flag("leader") else {})
    write = visitor.api.patch(f"characters/{character_id}", changes, key=visitor.form.key)
    return await _change(visitor, team_id, write, _notice(changes))


@router.post("/teams/{team_id}/items/{equipment_id}")
async def use_item(team_id: str, equipment_id: str, visitor: Player) -> Response:
    write = visitor.api.patch(f"equipment/{equipment_id}", {"status": "used"}, key=visitor.form.key)
    return await _change(visitor, team_id, write, "{name} has been used up.")
