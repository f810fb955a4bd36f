"""A battle's page, which shows it before it begins, while it is played, and once it is over."""

from fastapi import Response

from cliffhanger.schemas.live import LiveEntry
from cliffhanger.web.dependencies import Reader
from cliffhanger.web.games.vsf_skirmish.live.actions import may_roll_dice, menu_for
from cliffhanger.web.games.vsf_skirmish.live.battle import BattleInPlay
from cliffhanger.web.games.vsf_skirmish.live.step_forms import form_for
from cliffhanger.web.pages.attachments import write_ups_of
from cliffhanger.web.pages.live.routes import LivePages, last_entry
from cliffhanger.web.pages.lookups import by_id
from cliffhanger.web.templating import Context
from cliffhanger.web.visitor import Visitor


async def _attack_was_thrown(visitor: Visitor, game: BattleInPlay) -> bool:
    """Return whether Look Out Sir is on offer for an attack with the table's dice, so that it must go on with them."""
    attack = await last_entry(visitor, game) if game.live.look_out_ids else None
    return attack is not None and bool(attack.command.get("ask_for_dice"))


async def _extra_context(visitor: Visitor, game: BattleInPlay, last: LiveEntry | None) -> Context:
    under_way = game.live.begun and game.live.status == "planned"
    return {
        "weapons": by_id(await visitor.api.list_vsf_weapons()),
        "rosters": [] if under_way else await game.get_rosters(),
        "write_ups": {} if under_way else await write_ups_of(visitor.api, game.episode.id),
        "prizes": [] if under_way else await visitor.api.list_prizes(game.campaign.id, status="active"),
        "attack_was_thrown": await _attack_was_thrown(visitor, game),
    }


_PAGES = LivePages(BattleInPlay, form_for, may_roll_dice, _extra_context)
router = _PAGES.router()


@router.get(BattleInPlay.path_template)
async def battle_page(episode_id: str, visitor: Reader, menu: str = "", told: bool = False) -> Response:
    """Show the battle. `menu` opens the menu of the figure with that id; `told` opens the last step's account."""
    game = await BattleInPlay.load(visitor, episode_id)
    if (figure := game.figures.get(menu)) is None:
        return await _PAGES.page(visitor, game, told=told)
    class_ = by_id(await visitor.api.list_vsf_classes())[figure.class_] if figure.class_ else None
    return await _PAGES.page(visitor, game, "menu", subject=figure, actions=menu_for(game, figure, class_))
