"""The games that have pages. A new campaign is offered them in this order."""

from cliffhanger.web.games.fantastic_worlds.game import FANTASTIC_WORLDS

GAME_PAGES = (FANTASTIC_WORLDS,)
