"""Planning a battle, changing its plan, and recording its result: from the live board, or by hand."""

from fastapi import Response

from cliffhanger.web.forms import Form
from cliffhanger.web.games.vsf_skirmish import GAME_ID
from cliffhanger.web.games.vsf_skirmish.live.battle import Battle
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.lookups import teams_of
from cliffhanger.web.visitor import Player, Visitor, page_router

router = page_router()


async def _plan_page(visitor: Visitor, campaign: Json, battle: Json | None) -> Response:
    at = f"campaigns/{campaign['id']}"
    return visitor.page(
        "vsf_skirmish/plan.html",
        campaign=campaign,
        battle=battle,
        parties=[party for party in await teams_of(visitor, campaign) if party["status"] == "active"],
        planned=[] if battle else await visitor.api.items(f"{at}/battles", status="planned"),
        storylines=await visitor.api.items(f"{at}/storylines"),
    )


def _plan(form: Form) -> Json:
    optional = {name: form.text(name) or None for name in ("played_on", "storyline_id")}
    return {"title": form.text("title"), "write_up": form.text("write_up").replace("\r\n", "\n"), **optional}


@router.get("/campaigns/{campaign_id}/battles/new")
async def new_battle(campaign_id: str, visitor: Player) -> Response:
    return await _plan_page(visitor, await visitor.campaign(campaign_id, GAME_ID), None)


@router.post("/campaigns/{campaign_id}/battles/new")
async def plan_battle(campaign_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = _plan(form) | {"party_ids": form.all("party_ids")}
    try:
        if not body["party_ids"]:
            raise Refused.because("Tick at least one party.", pointer="/party_ids")
        battle = await visitor.api.post(f"campaigns/{campaign_id}/battles", body, key=form.key)
    except Refused as refusal:
        return await new_battle(campaign_id, visitor.refused(refusal))
    return visitor.redirect(f"/battles/{battle['id']}", warnings=battle["warnings"])


@router.get("/battles/{battle_id}/plan")
async def battle_plan(battle_id: str, visitor: Player) -> Response:
    battle = await visitor.api.get(f"battles/{battle_id}")
    return await _plan_page(visitor, await visitor.api.get(f"campaigns/{battle['campaign_id']}"), battle)


@router.post("/battles/{battle_id}/plan")
async def change_plan(battle_id: str, visitor: Player) -> Response:
    form = visitor.form
    body = {"status": form.text("status")} if form.flag("status") else _plan(form)
    try:
        battle = await visitor.api.patch(f"battles/{battle_id}", body, key=form.key)
    except Refused as refusal:
        return await battle_plan(battle_id, visitor.refused(refusal))
    return visitor.redirect(f"/battles/{battle_id}", "Saved.", warnings=battle["warnings"])


@router.get("/battles/{battle_id}/finish")
async def draft_result(battle_id: str, visitor: Player) -> Response:
    """A battle played live needs only its victors. Any other is filled in by hand."""
    game = await Battle.seen_by(visitor, battle_id)
    if game.episode["status"] != "planned":
        return visitor.redirect(game.path)
    return visitor.page(
        "vsf_skirmish/finish.html", campaign=game.campaign, game=game, parties=await game.rosters(visitor)
    )


def _claims(form: Form, party: Json) -> Json:
    def those(fate: str) -> list[str]:
        return [figure["id"] for figure in party["figures"] if form.text(f"fate-{figure['id']}") == fate]

    return {
        "party_id": party["id"],
        "victory": party["id"] in form.all("victor_ids"),
        "booty": form.number(f"booty-{party['id']}", 0),
        "dead": those("dead"),
        "out_of_action": those("out-of-action"),
    }


@router.post("/battles/{battle_id}/finish")
async def finish(battle_id: str, visitor: Player) -> Response:
    form, api, at = visitor.form, visitor.api, f"battles/{battle_id}"
    try:
        if form.flag("after"):
            board = {"victor_ids": form.all("victor_ids"), "after": form.number("after"), "waive": form.waiver}
            battle = await api.post(f"{at}/finish", board, key=form.key)
        else:
            parties = await (await Battle.seen_by(visitor, battle_id)).rosters(visitor)
            result = {"parties": [_claims(form, party) for party in parties], "waive": form.waiver}
            battle = await api.put(f"{at}/result", result, key=form.key)
    except Refused as refusal:
        if (await api.get(at))["status"] != "planned":
            return visitor.redirect(f"/{at}", "The battle had already ended, so nothing was changed.")
        return await draft_result(battle_id, visitor.refused(refusal))
    return visitor.redirect(f"/{at}", "The result is recorded.", warnings=battle["warnings"])
