"""The steps for flying vehicles (pp. 21-24)."""

from typing import Literal

from pydantic import Field

from cliffhanger.schemas.common import Count, Flag, Name, RuleId, example
from cliffhanger.schemas.fantastic_worlds.live.base import RollingStep
from cliffhanger.schemas.fantastic_worlds.live.combat import Height
from cliffhanger.schemas.fantastic_worlds.values import Score
from cliffhanger.schemas.live import Ref, Step


class BringVehicle(Step):
    """Puts a vehicle on the table."""

    model_config = example({"kind": "bring-vehicle", "vehicle": "grade-2-flyer", "name": "Sky Sled"})

    kind: Literal["bring-vehicle"]
    vehicle: RuleId = Field(description="One of the ruleset's `vehicles`.")
    name: Name | None = None
    enclosed: Flag = False
    level: Height = 1


class Embark(Step):
    """Puts a model aboard a vehicle.

    The first model aboard is the pilot. For one who is aboard already, `pilot` takes the controls.
    """

    kind: Literal["embark"]
    vehicle_id: Ref
    model_id: Ref
    pilot: Flag = False


class Disembark(Step):
    """Steps off a vehicle that is standing still."""

    kind: Literal["disembark"]
    model_id: Ref


class Throttle(Step):
    """Declares this turn's speed. Each inch past the maximum costs the pilot a Hero Point."""

    kind: Literal["throttle"]
    vehicle_id: Ref
    speed: Score


class Bank(RollingStep):
    """Turns a vehicle by 45 degrees. The pilot tests DODGE if it is early, or faster than the pilot can react."""

    kind: Literal["bank"]
    vehicle_id: Ref
    inches: Score = Field(
        default=0, description="The inches flown straight first, since the move began or since the last `bank`."
    )


class LoseControl(RollingStep):
    """Sends a vehicle out of control: it veers and drops a level. From Level 1 it crashes."""

    kind: Literal["out-of-control"]
    vehicle_id: Ref


class JumpOut(RollingStep):
    """Makes a model jump out of its vehicle."""

    kind: Literal["jump-out"]
    model_id: Ref


class Crash(RollingStep):
    """Crashes a vehicle at its present speed and level, with all who are aboard."""

    kind: Literal["crash"]
    vehicle_id: Ref


class SetVehicle(Step):
    """Sets a vehicle's state by hand. Only what is sent changes. Its wounds and level are set with `set-model`."""

    kind: Literal["set-vehicle"]
    vehicle_id: Ref
    enclosed: Flag | None = None
    speed: Score | None = Field(
        default=None, description="Its speed. This also sets `last_speed`, unless that is sent."
    )
    last_speed: Score | None = None
    moved: Score | None = None
    straight: Score | Literal["none"] | None = None
    aboard: list[Ref] | None = Field(default=None, max_length=20)
    pilot_id: Ref | Literal[""] | None = Field(default=None, description="Its pilot; empty for none.")
    crashes_on_turn: Count | Literal["none"] | None = None


VehicleStep = BringVehicle | Embark | Disembark | Throttle | Bank | LoseControl | JumpOut | Crash | SetVehicle
