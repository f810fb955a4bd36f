"""The rules reference: as the book prints it, for anyone, and as a campaign's house rules have it."""

from fastapi import Response

from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Anyone, Player, Reader, Visitor, page_router

router = page_router()

_SECTIONS = ("archetypes", "abilities", "weapons", "equipment", "vehicles", "tables", "scenarios")
_NAMED_IN_SCENARIOS = ("pregens", "equipment", "weapons", "scenarios")


async def _page(visitor: Visitor, section: str, archetype: str | None, campaign: Json | None = None) -> Response:
    source = f"campaigns/{campaign['id']}/rules" if campaign else f"games/{GAME_ID}"
    if section not in _SECTIONS or (archetype and section != "archetypes"):
        raise Refused.because("There is no such page.", status=404, code="not-found")
    entries = await visitor.api.items(f"{source}/{section}")
    context: Json = {
        "campaign": campaign,
        "game_id": GAME_ID,
        "root": f"/campaigns/{campaign['id']}/reference" if campaign else "/rules",
        "sections": _SECTIONS,
        "section": section,
    }
    if section == "scenarios":
        context["names"] = {
            kind: {entry["id"]: entry["name"] for entry in await visitor.api.items(f"{source}/{kind}")}
            for kind in _NAMED_IN_SCENARIOS
        }
    if archetype is None:
        current = [entry for entry in entries if not entry["retired"]]
        return visitor.page(f"fantastic_worlds/reference/{section}.html", entries=current, **context)
    archetypes = {entry["id"]: entry for entry in entries}
    if archetype not in archetypes:
        raise Refused.because("There is no such archetype.", status=404, code="not-found")
    takeable = await visitor.api.items(f"{source}/weapons") + await visitor.api.items(f"{source}/abilities")
    return visitor.page(
        "fantastic_worlds/reference/archetype.html",
        entry=archetypes[archetype],
        archetypes=archetypes,
        takeable={entry["id"]: entry for entry in takeable},
        **context,
    )


@router.get("/rules")
@router.get("/rules/{section}")
@router.get("/rules/{section}/{archetype}")
async def as_printed(visitor: Anyone, section: str = "archetypes", archetype: str | None = None) -> Response:
    return await _page(visitor, section, archetype)


@router.get("/campaigns/{campaign_id}/reference")
@router.get("/campaigns/{campaign_id}/reference/{section}")
@router.get("/campaigns/{campaign_id}/reference/{section}/{archetype}")
async def as_played(
    campaign_id: str, visitor: Reader, section: str = "archetypes", archetype: str | None = None
) -> Response:
    return await _page(visitor, section, archetype, await visitor.campaign(campaign_id, GAME_ID))


@router.post("/campaigns/{campaign_id}/reference/scenarios")
async def found_force(campaign_id: str, visitor: Player) -> Response:
    form, at = visitor.form, f"campaigns/{campaign_id}"
    forces = {each["id"]: each["forces"] for each in await visitor.api.items(f"{at}/rules/scenarios")}
    if (force := forces.get(form.text("scenario"), {}).get(form.text("force"))) is None:
        raise Refused.because("There is no such force.", status=404, code="not-found")
    try:
        team = await visitor.api.post(f"{at}/teams", force["team"], key=form.key)
    except Refused as refusal:
        return await as_played(campaign_id, visitor.refused(refusal), "scenarios")
    return visitor.redirect(f"/teams/{team['id']}", f"{team['name']} has been founded.", warnings=team["warnings"])
