"""The games that this release has."""

from cliffhanger.games.fantastic_worlds.game import FANTASTIC_WORLDS
from cliffhanger.games.space_assassin.game import SPACE_ASSASSIN
from cliffhanger.games.vsf_skirmish.game import VSF_SKIRMISH

GAMES = (FANTASTIC_WORLDS, VSF_SKIRMISH, SPACE_ASSASSIN)
