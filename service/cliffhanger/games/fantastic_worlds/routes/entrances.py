"""The dependencies that these routes begin with."""

from typing import Annotated

from fastapi import Depends

from cliffhanger.campaigns.access import Visit, entrance
from cliffhanger.campaigns.writing import Writer, writing
from cliffhanger.games.fantastic_worlds.rules.pages import GAME

CampaignVisit = Annotated[Visit, Depends(entrance("campaign", GAME))]
TeamVisit = Annotated[Visit, Depends(entrance("team", GAME))]
CharacterVisit = Annotated[Visit, Depends(entrance("character", GAME))]
EpisodeVisit = Annotated[Visit, Depends(entrance("episode", GAME))]
InjuryVisit = Annotated[Visit, Depends(entrance("injury", GAME))]
EquipmentVisit = Annotated[Visit, Depends(entrance("equipment", GAME))]

CampaignWriter = Annotated[Writer, Depends(writing("campaign", GAME))]
CampaignOrganiser = Annotated[Writer, Depends(writing("campaign", GAME, organisers=True))]
TeamWriter = Annotated[Writer, Depends(writing("team", GAME))]
TeamOrganiser = Annotated[Writer, Depends(writing("team", GAME, organisers=True))]
CharacterWriter = Annotated[Writer, Depends(writing("character", GAME))]
EpisodeWriter = Annotated[Writer, Depends(writing("episode", GAME))]
InjuryWriter = Annotated[Writer, Depends(writing("injury", GAME))]
EquipmentWriter = Annotated[Writer, Depends(writing("equipment", GAME))]
