"""The pages that amend a result: the result form, and then the preview and confirmation that all games share."""

from functools import partial

from fastapi import Response

from cliffhanger.web.dependencies import Organiser
from cliffhanger.web.games.fantastic_worlds.after_game.game_to_report import GameToReport
from cliffhanger.web.games.fantastic_worlds.after_game.result_filling import amendment_form_from
from cliffhanger.web.games.fantastic_worlds.after_game.result_form import read_result
from cliffhanger.web.pages.audit.amending import Amendment, result_to_amend
from cliffhanger.web.pages.audit.correcting import way_back
from cliffhanger.web.routing import page_router

router = page_router()


@router.get("/episodes/{episode_id}/amend")
async def amendment_form(episode_id: str, visitor: Organiser) -> Response:
    game = await GameToReport.load(visitor, episode_id)
    filled = amendment_form_from(result_to_amend(game.episode, game.episode.result), game.teams)
    return await game.page(visitor, "amend.html", filled=filled, next=way_back(visitor))


@router.post("/episodes/{episode_id}/amend")
async def amend(episode_id: str, visitor: Organiser) -> Response:
    game = await GameToReport.load(visitor, episode_id)
    amendment = Amendment(
        game.campaign,
        game.episode,
        result_to_amend(game.episode, game.episode.result),
        lambda form: read_result(form, game.teams, game.scenario),
        partial(amendment_form, episode_id),
    )
    return await amendment.preview_or_write(visitor)
