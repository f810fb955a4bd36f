"""The desk of a campaign of this game."""

from typing import Annotated

from cliffhanger.web.games.fantastic_worlds import GAME_ID
from cliffhanger.web.pages.desk.place import Desk, desk_of

OwnDesk = Annotated[Desk, desk_of(GAME_ID)]
