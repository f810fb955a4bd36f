"""The stats, locations and bounded numbers that the game's other models are made of."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import RuleId

CoreStat = Literal["brains", "brawn", "guts", "ray-gun", "blade", "dodge", "speed"]
Stat = Literal[CoreStat, "flight", "flight-dodge"]
BodyLocation = Literal["head", "torso", "arms", "legs"]
Location = Literal[BodyLocation, "wings"]

Modifier = Annotated[int, Field(strict=True, ge=-20, le=20)]
Level = Annotated[int, Field(strict=True, ge=1, le=20)]
Score = Annotated[int, Field(strict=True, ge=0, le=50)]
D10 = Annotated[int, Field(strict=True, ge=1, le=10)]
Track = Annotated[list[Score], Field(min_length=1, max_length=20)]
Ids = Annotated[list[RuleId], Field(max_length=100)]
