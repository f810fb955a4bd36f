"""The exact odds of one attack."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Input, Output, example
from cliffhanger.schemas.fantastic_worlds.book import BodyLocation, Modifier, Score

AttackKind = Literal["ranged", "close"]
BandName = Literal["close", "short", "medium", "long"]


class OddsIn(Input):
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


class Odds(Output):
    hit: float
    wound: float = Field(description="The chance that at least one box is lost.")
    expected_boxes: float


class AttackOdds(Odds):
    """With the numbers that were used. Both models are unwounded."""

    weapon: str
    band: BandName
    skill: int
    modifier: int = Field(description="The weapon's own at this range, plus the one sent.")
    opposing: int
    ws: int
