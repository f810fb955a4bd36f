"""Reading an adventure: its sheet, and its dice."""

from fastapi import Response

from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.visitor import Reader, Visitor, page_router

router = page_router()

_ROLLS_ON_THE_SHEET = 40
_ROLLS_ON_A_PAGE = 200


async def about(visitor: Visitor, adventure_id: str) -> Json:
    """What every page of an adventure needs."""
    hero = await visitor.api.get(f"adventures/{adventure_id}")
    campaign = await visitor.api.get(f"campaigns/{hero['campaign_id']}")
    editable = visitor.may_change(hero) and hero["status"] == campaign["status"] == "active"
    return {"hero": hero, "campaign": campaign, "editable": editable, "at": f"/adventures/{hero['id']}"}


def _in_turns(newest_first: list[Json]) -> list[list[Json]]:
    """The rolls of one round or one test stay together, in the order in which they were made."""
    turns: dict[object, list[Json]] = {}
    for roll in newest_first:
        turns.setdefault((roll["seq"], roll["round"]), []).insert(0, roll)
    return list(turns.values())


async def _fight_odds(visitor: Visitor, adventure_id: str) -> Json | None:
    try:
        return await visitor.api.get(f"adventures/{adventure_id}/fight/odds")
    except Refused as refusal:
        if refusal.code not in ("fight-too-large", "no-fight"):
            raise
        return None


async def sheet_page(visitor: Visitor, adventure_id: str, problem: Json | None = None) -> Response:
    """`problem` is a refusal that belongs to none of the forms now on the page."""
    context = await about(visitor, adventure_id)
    fight = context["hero"]["fight"]
    fighting = bool(fight) and fight["status"] == "fighting"
    rolls = await visitor.api.get(f"adventures/{adventure_id}/rolls", order="desc", limit=_ROLLS_ON_THE_SHEET)
    return visitor.page(
        "sheet.html",
        status=problem["status"] if problem else None,
        problem=problem,
        book=await visitor.api.get(f"adventures/{adventure_id}/book"),
        fighting=fighting,
        odds=await _fight_odds(visitor, adventure_id) if fighting else None,
        turns=_in_turns(rolls["items"])[:1],
        **context,
    )


@router.get("/adventures/{adventure_id}")
async def adventure_sheet(adventure_id: str, visitor: Reader) -> Response:
    return await sheet_page(visitor, adventure_id)


@router.get("/adventures/{adventure_id}/dice")
async def every_die(adventure_id: str, visitor: Reader, after: str | None = None) -> Response:
    context = await about(visitor, adventure_id)
    rolls = await visitor.api.get(f"adventures/{adventure_id}/rolls", order="desc", limit=_ROLLS_ON_A_PAGE, after=after)
    return visitor.page("dice.html", turns=_in_turns(rolls["items"]), earlier=rolls["next"], **context)
