"""The front page, rolling a hero, and the rules in brief."""

from fastapi import Response

from cliffhanger.web.game import Front
from cliffhanger.web.games.space_assassin import GAME_ID
from cliffhanger.web.games.space_assassin.dice import ask_for_die, dice_in
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.lookups import by_id, teams_of
from cliffhanger.web.visitor import Anyone, Player, page_router

router = page_router()

RULES_PATH = f"/games/{GAME_ID}"
_LATEST_ENTRIES = 8


async def news(front: Front) -> Json:
    journal = await front.visitor.api.get(
        f"campaigns/{front.campaign['id']}/journal", order="desc", limit=_LATEST_ENTRIES
    )
    return {"adventures": by_id(await teams_of(front.visitor, front.campaign)), "entries": journal["items"]}


@router.get(RULES_PATH)
async def rules_in_brief(visitor: Anyone) -> Response:
    return visitor.page("reference.html", game_id=GAME_ID, book=await visitor.api.get(f"games/{GAME_ID}/book"))


@router.get("/campaigns/{campaign_id}/adventures/new")
async def new_hero(campaign_id: str, visitor: Player) -> Response:
    return visitor.page("new.html", campaign=await visitor.campaign(campaign_id, GAME_ID))


@router.post("/campaigns/{campaign_id}/adventures/new")
async def roll_hero(campaign_id: str, visitor: Player) -> Response:
    form, campaign = visitor.form, await visitor.campaign(campaign_id, GAME_ID)
    body = {"name": form.text("name"), "waive": form.waiver, **dice_in(form)}
    try:
        hero = await visitor.api.post(f"campaigns/{campaign_id}/adventures", body, key=form.key)
    except Refused as refusal:
        if refusal.code == "die-required":
            return ask_for_die(visitor, campaign, refusal, f"/campaigns/{campaign_id}")
        return await new_hero(campaign_id, visitor.refused(refusal))
    return visitor.redirect(f"/adventures/{hero['id']}", warnings=hero["warnings"])
