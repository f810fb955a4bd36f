"""The exact odds of one attack."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Input, Output, example
from cliffhanger.schemas.fantastic_worlds.values import BodyLocation, Location, Modifier, Score
from cliffhanger.schemas.live import Term

AttackKind = Literal["ranged", "close"]
BandName = Literal["close", "short", "medium", "long"]
Improvement = Literal["skill-upgrade", "ws-upgrade", "hero-point-on-die", "hero-point-on-ws"]


class OddsIn(Input):
    """The bare numbers of one attack."""

    model_config = example(
        {
            "kind": "ranged",
            "skill": 4,
            "modifier": 1,
            "opposing": 3,
            "ws": 6,
            "dr": {"head": 4, "torso": 7, "arms": 4, "legs": 3},
        }
    )

    kind: AttackKind
    skill: Score = Field(description="The attacker's RAY GUN, or BLADE in close combat.")
    modifier: Modifier = 0
    opposing: Score = Field(description="The defender's DODGE, or BLADE in close combat.")
    ws: Score
    dr: Annotated[dict[BodyLocation, Score], Field(min_length=4, description="For all four locations.")]


class Fractions(Output):
    """The same chances as exact fractions in lowest terms, such as `16/25`."""

    hit: str
    wound: str
    expected_boxes: str


class Chance(Output):
    """The chances that an attack hits and wounds, and the boxes that it takes on average."""

    hit: float
    wound: float = Field(description="The chance that at least one box is lost.")
    expected_boxes: float
    exact: Fractions


class Odds(Chance):
    """An attack's chances, and what they would be with each small improvement."""

    with_one_more: dict[Improvement, Chance] = Field(description="The odds with one more upgrade or Hero Point.")


class AttackOdds(Odds):
    """The odds of an attack between two models, with the numbers that were used and the page of each."""

    weapon: str
    band: BandName
    skill: int
    modifier: int = Field(description="The sum of `attack_terms`, leaving out the skill.")
    opposing: int
    ws: int
    attack_terms: list[Term]
    defence_terms: list[Term]
    ws_terms: list[Term]
    dr: dict[Location, int] = Field(description="The DR that a hit on each location would meet.")
