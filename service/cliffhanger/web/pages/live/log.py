"""The steps of a live game, newest first."""

from fastapi import Response

from cliffhanger.web.pages.live.game import Game
from cliffhanger.web.visitor import Reader, page_router

router = page_router()

_STEPS_A_PAGE = 100


@router.get("/episodes/{episode_id}/live/log")
async def log(episode_id: str, visitor: Reader, before: str | None = None) -> Response:
    game = await Game.seen_by(visitor, episode_id)
    journal = await visitor.api.get(
        f"episodes/{episode_id}/live/journal", order="desc", after=before, limit=_STEPS_A_PAGE
    )
    undone = {fact["seq"] for entry in journal["items"] for fact in entry["outcome"]["facts"] if "seq" in fact}
    return visitor.page("live/log.html", game=game, campaign=game.campaign, journal=journal, undone=undone)
