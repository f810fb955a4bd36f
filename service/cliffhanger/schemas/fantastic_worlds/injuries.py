"""Rolling on the disability tables."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Output, Receipt, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.book import D10, Effect, Location

InjuryTable = Literal["disability", "permanent"]
InjuryStatus = Literal["pending", "settled"]
RollModifier = Annotated[int, Field(strict=True, ge=-9, le=9)]


class InjuryRollIn(WriteIn):
    model_config = example({"die": 2})

    die: D10 | None = None
    modifier: RollModifier | None = Field(default=None, description="If given, the roll is accepted at once.")


class InjuryAcceptIn(WriteIn):
    model_config = example({"modifier": 1})

    modifier: RollModifier = Field(default=0, description="Each point, up or down, costs 1 Heroic Experience.")


class InjuryOption(Output):
    modifier: int
    cost: int
    result: int
    effect: Effect
    games_out: int
    text: str
    allowed: bool


class AcceptedRoll(Output):
    table: InjuryTable
    die: int
    modifier: int


class Injury(Output):
    id: str
    team_id: str
    character_id: str
    episode_id: str | None
    location: Location
    status: InjuryStatus
    table: InjuryTable
    die: int | None = Field(description="The die on `table`, once it is rolled.")
    options: list[InjuryOption] = Field(description="What each modifier would cost and give, while a die waits.")
    rolls: list[AcceptedRoll]
    effect: Effect | None = Field(description="Of the last accepted roll.")
    games_out: int


class WrittenInjury(Injury, Receipt):
    pass
