"""Teams that come from another campaign, or from a spreadsheet."""

from pydantic import Field

from cliffhanger.schemas.common import Id, Name, Receipt, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.teams import Team


class CarryOverIn(WriteIn):
    model_config = example({"team_id": "k7mq2xw9d4ab-1"})

    team_id: Id = Field(description="A team of another of this club's campaigns.")
    name: Name | None = Field(default=None, description="By default the name that it has.")
    player_id: Id | None = Field(default=None, description="By default its present owner.")


class ImportedRoster(Receipt):
    teams: list[Team]
