"""The rules on one page, with every number read from the game's data."""

from fastapi import Response

from cliffhanger.schemas.vsf_skirmish.campaigns import VsfHouseRules
from cliffhanger.web.games.vsf_skirmish import BOOK, GAME_ID, RULES_PATH
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Anyone, page_router

router = page_router()


@router.get(RULES_PATH)
async def rules(visitor: Anyone) -> Response:
    return visitor.page(
        "vsf_skirmish/rules.html",
        game_id=GAME_ID,
        classes=await visitor.api.items(f"{BOOK}/classes"),
        weapons=by_id(await visitor.api.items(f"{BOOK}/weapons")),
        tables=await visitor.api.get(f"{BOOK}/tables"),
        house=VsfHouseRules(),
    )
