"""The dependencies that these routes begin with."""

from typing import Annotated

from fastapi import Depends

from cliffhanger.campaigns.access import Visit, entrance
from cliffhanger.campaigns.writing import Writer, writing
from cliffhanger.games.vsf_skirmish.rules.records import GAME

CampaignVisit = Annotated[Visit, Depends(entrance("campaign", GAME))]
PartyVisit = Annotated[Visit, Depends(entrance("party", GAME))]
FigureVisit = Annotated[Visit, Depends(entrance("figure", GAME))]
BattleVisit = Annotated[Visit, Depends(entrance("battle", GAME))]

CampaignWriter = Annotated[Writer, Depends(writing("campaign", GAME))]
PartyWriter = Annotated[Writer, Depends(writing("party", GAME))]
FigureWriter = Annotated[Writer, Depends(writing("figure", GAME))]
BattleWriter = Annotated[Writer, Depends(writing("battle", GAME))]
