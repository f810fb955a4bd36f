"""What the steps of a live episode share."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, Input
from cliffhanger.schemas.fantastic_worlds.values import D10
from cliffhanger.schemas.live import Ref, Step

RollName = Literal[
    "initiative",
    "test",
    "opposing",
    "re-roll",
    "attack",
    "defence",
    "location",
    "mount",
    "save",
    "guts",
    "brains",
    "brawn",
    "blade",
    "wake",
    "quirk",
    "out-of-control",
    "dodge",
    "steering",
    "veer",
    "jump",
    "crash",
    "card",
    "encounter",
    "arrivals",
    "table",
]
Points = Annotated[int, Field(strict=True, ge=0, le=50)]


class Boost(Input):
    """Hero Points on one of a model's own dice (p. 10). They are spent only if that die is rolled."""

    model_id: Ref
    roll: RollName
    add: Annotated[int, Field(strict=True, ge=-50, le=50)] = Field(
        default=0, description="What to add to the die. Each pip costs one Hero Point."
    )
    re_roll: Flag = Field(
        default=False, description="Whether to roll again, for two Hero Points. The second die stands as it falls."
    )
    with_guts: Flag = Field(
        default=False,
        description="Whether to test GUTS in place of the usual stat. It needs Force of Will, and costs one Hero "
        "Point.",
    )
    nth: Annotated[int, Field(strict=True, ge=1, le=50)] = Field(
        default=1, description="Which of the model's rolls of that name in this step is meant, from 1."
    )


class RollingStep(Step):
    """The base of the steps that may roll dice."""

    dice: dict[RollName, Annotated[list[D10], Field(max_length=50)]] = Field(  # type: ignore[assignment]
        default={}, description="Dice thrown at the table, by the name of the roll, in the order in which they fall."
    )
    boosts: list[Boost] = Field(default=[], max_length=20)


class ActivatingStep(RollingStep):
    """The base of the steps that activate a model, and roll the tests that begin its activation."""

    model_id: Ref
    far_from_master: Flag = Field(default=False, description="Whether a robot is more than 6 inches from its master.")


class ActionStep(ActivatingStep):
    """The base of the steps that are a model's action for the turn (pp. 9-10)."""

    extra: Flag = Field(
        default=False,
        description="Whether this is the model's `opening`, such as a Counter Strike. It costs a Hero Point, and "
        "leaves the model its own action.",
    )
