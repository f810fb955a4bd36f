"""The games that this release has."""

from cliffhanger.games.fantastic_worlds.game import FANTASTIC_WORLDS

GAMES = (FANTASTIC_WORLDS,)
