"""A battle's page: before it begins, at the table, and once it is over."""

from fastapi import Response

from cliffhanger.web.games.vsf_skirmish import BOOK
from cliffhanger.web.games.vsf_skirmish.live.actions import menu_for, rolls
from cliffhanger.web.games.vsf_skirmish.live.battle import Battle
from cliffhanger.web.games.vsf_skirmish.live.step_forms import form_for
from cliffhanger.web.gateway import Json
from cliffhanger.web.pages.live.playing import Playing
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.visitor import Reader, Visitor


async def _extras(visitor: Visitor, game: Battle, last: Json | None) -> Json:
    under_way = game.live["begun"] and game.live["status"] == "planned"
    return {
        "weapons": by_id(await visitor.api.items(f"{BOOK}/weapons")),
        "rosters": [] if under_way else await game.rosters(visitor),
    }


_PLAYING = Playing(Battle, form_for, rolls, _extras)
router = _PLAYING.router()


@router.get(Battle.page_at)
async def battle_page(episode_id: str, visitor: Reader, menu: str = "", told: bool = False) -> Response:
    """`menu` opens what can be done with a figure."""
    game = await Battle.seen_by(visitor, episode_id)
    if (figure := game.figures.get(menu)) is None:
        return await _PLAYING.page(visitor, game, told=told)
    of_class = by_id(await visitor.api.items(f"{BOOK}/classes")).get(figure["class"], {})
    return await _PLAYING.page(visitor, game, "menu", subject=figure, actions=menu_for(game, of_class | figure))
