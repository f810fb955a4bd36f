"""The games that the bot can show."""

from collections.abc import Mapping

from cliffhanger.bot.context import Context
from cliffhanger.bot.games.fantastic_worlds import FantasticWorlds
from cliffhanger.bot.games.showing import Showing
from cliffhanger.bot.games.space_assassin import SpaceAssassin
from cliffhanger.bot.games.vsf_skirmish import VsfSkirmish
from cliffhanger.bot.screens import Declined

_GAMES: Mapping[str, Showing] = {
    "fantastic-worlds": FantasticWorlds(),
    "vsf-skirmish": VsfSkirmish(),
    "space-assassin": SpaceAssassin(),
}


async def game_of(context: Context, campaign_id: str | None = None) -> Showing:
    """By default, that of the channel's campaign."""
    campaign = await context.api.get_campaign(campaign_id or await context.campaign_id())
    if campaign.game not in _GAMES:
        raise Declined("This bot is older than the campaign's game. Please tell an organiser.")
    return _GAMES[campaign.game]
