"""Describing a fight: to see its odds and begin it or, before setting out, to see what to buy for it."""

from fastapi import Response

from cliffhanger.schemas.space_assassin.fights import MAX_OPPONENTS
from cliffhanger.web.forms import Form
from cliffhanger.web.games.space_assassin.sheet import about
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Reader, Visitor, page_router

router = page_router()


def encounter_in(form: Form) -> Json:
    """A row with neither number is not an opponent."""
    opponents = [
        {
            "name": form.text(f"name-{row}") or None,
            "skill": form.number(f"skill-{row}"),
            "stamina": form.number(f"stamina-{row}"),
            "weapon": form.text(f"weapon-{row}"),
        }
        for row in range(MAX_OPPONENTS)
        if form.text(f"skill-{row}") or form.text(f"stamina-{row}")
    ]
    weapon = {"weapon": form.text("weapon")} if form.text("weapon") else {}
    return {"kind": form.text("kind"), "opponents": opponents, "grenade": form.flag("grenade"), **weapon}


async def _with_odds(visitor: Visitor, adventure_id: str) -> Json:
    context, encounter = await about(visitor, adventure_id), encounter_in(visitor.form)
    shopping, odds, unanswered = context["hero"]["stage"] == "outfitting", None, None
    if encounter["opponents"] and not any(None in (each["skill"], each["stamina"]) for each in encounter["opponents"]):
        try:
            odds = await visitor.api.post(
                f"adventures/{adventure_id}/{'outfit-odds' if shopping else 'odds'}", encounter
            )
        except Refused as refusal:
            unanswered = refusal.problem["detail"]
    return context | {"shopping": shopping, "odds": odds, "unanswered": unanswered}


@router.api_route("/adventures/{adventure_id}/encounter", methods=["GET", "POST"])
async def encounter_page(adventure_id: str, visitor: Reader) -> Response:
    return visitor.page("encounter.html", rows=MAX_OPPONENTS, **await _with_odds(visitor, adventure_id))


@router.post("/adventures/{adventure_id}/encounter/odds")
async def encounter_odds(adventure_id: str, visitor: Reader) -> Response:
    return visitor.fragment("odds.html", **await _with_odds(visitor, adventure_id))
