"""Rolling on the disability tables."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.core.dice import DieSource
from cliffhanger.schemas.common import Output, Receipt, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.book import Effect
from cliffhanger.schemas.fantastic_worlds.values import D10, Location, Stat

InjuryTable = Literal["disability", "permanent"]
InjuryStatus = Literal["pending", "settled"]
RollModifier = Annotated[int, Field(strict=True, ge=-9, le=9)]


class InjuryRollIn(WriteIn):
    model_config = example({"die": 2})

    die: D10 | None = None
    modifier: RollModifier | None = Field(
        default=None, description="The modifier to the die. If one is given, the roll is accepted at once."
    )


class InjuryAcceptIn(WriteIn):
    model_config = example({"modifier": 1})

    modifier: RollModifier = Field(
        default=0, description="The modifier to the die. Each point, up or down, costs 1 Heroic Experience."
    )


class InjuryOption(Output):
    """What one modifier to an injury's die would cost, and the result that it would give."""

    modifier: int
    cost: int
    result: int
    effect: Effect
    games_out: int
    text: str
    allowed: bool


class AcceptedRoll(Output):
    """A die that was accepted for an injury, with the modifier that was bought."""

    table: InjuryTable
    die: int
    modifier: int


class Injury(Output):
    """A location that a model lost, and the rolls that decide what comes of it."""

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
    effect: Effect | None = Field(description="The effect of the last accepted roll.")
    games_out: int
    stats: list[Stat] = Field(default=[], description="The stats that a lasting `effect` lowers.")


class RecordedInjury(Injury):
    """An injury, with where its dice came from."""

    die_sources: dict[InjuryTable, DieSource] = Field(
        default={}, description="For each table that has been rolled on, whether the `server` or the `table` rolled."
    )


class WrittenInjury(Injury, Receipt):
    """An injury after a write, with the write's receipt."""
