"""The game's page, its menus, and beginning it."""

from typing import get_args

from fastapi import Response

from cliffhanger.schemas.fantastic_worlds.live.board import Condition
from cliffhanger.web.games.fantastic_worlds.after_game.trail import teams_in
from cliffhanger.web.games.fantastic_worlds.live.actions import menu_for
from cliffhanger.web.games.fantastic_worlds.live.boosting import seen_dice
from cliffhanger.web.games.fantastic_worlds.live.game import Game
from cliffhanger.web.games.fantastic_worlds.live.step_forms import form_for, rolls
from cliffhanger.web.gateway import Json, Refused
from cliffhanger.web.pages.live.playing import Playing
from cliffhanger.web.visitor import Player, Reader, Visitor


async def _extras(visitor: Visitor, game: Game, last: Json | None) -> Json:
    return {
        "rosters": [] if game.live["begun"] else await teams_in(visitor, game.episode),
        "dice": seen_dice(game, last) if last and game.may_play else [],
    }


_PLAYING = Playing(Game, form_for, rolls, _extras)
router = _PLAYING.router()


@router.get("/episodes/{episode_id}/live")
async def game_page(episode_id: str, visitor: Reader, menu: str = "", told: bool = False) -> Response:
    """`menu` opens what can be done with a model, a team or the `game`. `told` opens the last step's account."""
    game = await Game.seen_by(visitor, episode_id)
    if not (menu and game.live["begun"]):
        return await _PLAYING.page(visitor, game, told=told)
    subject = game.models.get(menu) or game.teams.get(menu)
    abilities = (
        await visitor.api.items(f"campaigns/{game.campaign['id']}/rules/abilities") if menu in game.models else []
    )
    return await _PLAYING.page(
        visitor,
        game,
        "menu",
        subject=subject,
        conditions=get_args(Condition),
        actions=menu_for(game, subject),
        abilities={ability["id"]: ability for ability in abilities},
    )


@router.post("/episodes/{episode_id}/live/begin")
async def begin(episode_id: str, visitor: Player) -> Response:
    form = visitor.form
    step = {"kind": "begin", "model_ids": form.all("model_ids"), "after": form.number("after")}
    try:
        return await _PLAYING.take(visitor, episode_id, step)
    except Refused as refusal:
        game = await Game.seen_by(visitor, episode_id)
        return await _PLAYING.page(visitor.refused(refusal), game, "refusal" if game.live["begun"] else None, step=step)
