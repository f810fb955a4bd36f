"""The operations of Fantastic Worlds."""

from cliffhanger.client.operations.fantastic_worlds.episodes import Episodes
from cliffhanger.client.operations.fantastic_worlds.injuries import Injuries
from cliffhanger.client.operations.fantastic_worlds.live import LiveEpisodes
from cliffhanger.client.operations.fantastic_worlds.odds import Chances
from cliffhanger.client.operations.fantastic_worlds.reference import Reference
from cliffhanger.client.operations.fantastic_worlds.rosters import Rosters
from cliffhanger.client.operations.fantastic_worlds.spending import Spending
from cliffhanger.client.operations.fantastic_worlds.teams import Teams


class FantasticWorlds(Chances, Episodes, Injuries, LiveEpisodes, Reference, Rosters, Spending, Teams):
    """Every operation of Fantastic Worlds as a method."""
