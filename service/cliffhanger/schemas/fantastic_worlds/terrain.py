"""Traps and alien terrain (pp. 80-82), which any scenario or live game can use."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, Input, Name, Positive, Prose
from cliffhanger.schemas.fantastic_worlds.book import Entry
from cliffhanger.schemas.fantastic_worlds.effects import Quirk
from cliffhanger.schemas.fantastic_worlds.values import D10, BodyLocation, Level, Modifier, Score, Stat

Percent = Annotated[int, Field(strict=True, ge=0, le=1000)]


class Harm(Input):
    """The damage that a trap or a terrain does."""

    ws: Score | None = Field(default=None, description="The WS of a hit; null for one box lost, whatever the DR.")
    location: BodyLocation | None = Field(default=None, description="Where it lands; null to roll.")


class Predicament(Input):
    """A state in which a model cannot move, such as hanging in a snare. A helper's action always ends it."""

    name: Name
    actions: Level = Field(default=1, description="How many of its own actions get the model out.")
    test: Stat | None = Field(default=None, description="The stat that it must pass a test of, for an action to count.")
    at_most: dict[Stat, Score] = {}
    halves: list[Stat] = Field(default=[], max_length=9, description="The stats that are halved, rounded up.")


class PerilOutcome(Input):
    """What follows from passing or failing a `Peril`'s test."""

    harm: Harm | None = None
    poisons: Flag = Field(
        default=False, description="Whether each activation then costs another box there, until a BRAWN test is passed."
    )
    slows: Score = Field(default=0, description="For a patch of terrain, the inches of SPEED lost while in it.")
    predicament: Predicament | None = None


class Peril(Input):
    """A test that a model must take, and what follows."""

    stat: Stat = "dodge"
    modifier: Modifier = 0
    spares_robots: Flag = False
    passed: PerilOutcome = PerilOutcome()
    failed: PerilOutcome = PerilOutcome()


class Trap(Entry):
    """A trap, which a card or the step `spring-trap` sets off."""

    effect: Prose = ""
    outdoors: Flag = Field(default=False, description="Whether it is outdoors, unless a step says otherwise.")
    peril: Peril


class Gravity(Input):
    """A change to every model's SPEED, and the test that each move then takes."""

    percent: Percent = Field(description="What SPEED becomes, rounded up.")
    stat: Stat
    pass_cancels: Flag = Field(default=False, description="Whether a model that passes moves at its usual SPEED.")
    failure_overruns: Flag = Field(default=False, description="Whether a model that fails must move its whole SPEED.")


class Flare(Input):
    """What a range of rolls does, on the d10 that follows a shot from an energy weapon."""

    rolls: tuple[D10, D10]
    strikes: Literal["shooter", "target"]
    harm: Harm


class Patch(Input):
    """What a piece of terrain does to a model that enters it."""

    peril: Peril | None = None
    stays: Flag = Field(
        default=False, description="Whether the model is in it until it leaves, and tests again on each activation."
    )
    leap: Score = Field(default=0, description="The inches that the model may leap, for each point of BRAWN.")
    teleports: Flag = False
    reflects: Score | None = Field(
        default=None, description="The RAY GUN with which an energy shot that misses the model comes back."
    )


class Terrain(Entry):
    """Something strange about a board. Its `patch` acts on the models that enter it, and the rest on every model."""

    effect: Prose = ""
    sight: Positive | None = Field(default=None, description="How many inches a model can see.")
    gravity: Gravity | None = None
    flares: list[Flare] = Field(default=[], max_length=10)
    each_turn: list[Quirk] = Field(
        default=[], max_length=10, description="What a d10 may do to a random model as each turn begins."
    )
    patch: Patch | None = None
