"""The games that have pages. A new campaign is offered them in this order."""

from cliffhanger.web.games.fantastic_worlds.game import FANTASTIC_WORLDS
from cliffhanger.web.games.space_assassin.game import SPACE_ASSASSIN
from cliffhanger.web.games.vsf_skirmish.game import VSF_SKIRMISH

GAME_PAGES = (FANTASTIC_WORLDS, VSF_SKIRMISH, SPACE_ASSASSIN)
