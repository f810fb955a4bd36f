"""The steps for traps, terrain and guards (pp. 80-82), and for unusual ways of moving (pp. 13-14, 20)."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Flag, RuleId, example
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep, ActivatingStep, RollingStep
from cliffhanger.schemas.fantastic_worlds.live.combat import Height, Items
from cliffhanger.schemas.fantastic_worlds.live.tracking import MAX_LIVE_MODELS
from cliffhanger.schemas.fantastic_worlds.values import Modifier
from cliffhanger.schemas.live import Ref, Step


class SetTerrain(Step):
    """Says which terrain is in play, night included."""

    model_config = example({"kind": "set-terrain", "terrains": ["night", "sticky-grass"]})

    kind: Literal["set-terrain"]
    terrains: Annotated[list[RuleId], Field(max_length=20)] | None = Field(
        default=None, description="All that is now in play."
    )


class EnterTerrain(RollingStep):
    """Has a model step on, touch or come beside a patch of terrain, as part of any move (p. 81)."""

    kind: Literal["enter-terrain"]
    model_id: Ref
    terrain_id: RuleId
    places: Annotated[int, Field(strict=True, ge=1, le=10)] = Field(
        default=1, description="For a teleport, how many other places there are to come out."
    )
    modifier: Modifier = 0


class LeaveTerrain(Step):
    """Takes a model out of a patch of terrain, and gives back any SPEED that it lost there."""

    kind: Literal["leave-terrain"]
    model_id: Ref
    terrain_id: RuleId


class Move(ActionStep):
    """Rolls the tests that gravity sets a moving model, and says how far it goes (p. 80). It may end in an attack."""

    kind: Literal["move"]


class SpringTrap(RollingStep):
    """Sets a trap off under a model (p. 80)."""

    model_config = example({"kind": "spring-trap", "model_id": "k3f79xqam2wd-2", "trap": "pit-trap"})

    kind: Literal["spring-trap"]
    model_id: Ref
    trap: RuleId
    place: Literal["outdoors", "indoors"] | None = Field(default=None, description="By default, the trap's own.")
    guided: Flag = Field(default=False, description="Whether a friendly Hunter is within 6 inches.")
    modifier: Modifier = 0
    equipment_ids: Items = []


class Escape(ActionStep):
    """Spends a trapped model's action on getting out (p. 80)."""

    kind: Literal["escape"]


class HelpOut(ActionStep):
    """Spends a model's action on freeing another from a trap, or from terrain that slows it (pp. 80-81)."""

    kind: Literal["help-out"]
    target_id: Ref


class SetGuards(Step):
    """Says which models are on guard duty (p. 82)."""

    kind: Literal["set-guards"]
    model_ids: Annotated[list[Ref], Field(max_length=MAX_LIVE_MODELS)] | None = Field(
        default=None, description="All who are now on guard."
    )


class Spot(ActivatingStep):
    """Tests a guard's BRAINS to spot an enemy in front of it and within 12 inches (p. 82). It takes no action."""

    kind: Literal["spot"]
    target_id: Ref
    obscured: Flag = False
    keeps_quiet: Flag = Field(default=False, description="Whether a guard that spots the enemy sounds no alarm.")
    modifier: Modifier = 0


class SoundAlarm(Step):
    """Ends every guard's duty (p. 82), and starts any countdown that the scenario has."""

    kind: Literal["sound-alarm"]


class Improvise(ActionStep):
    """Tests for an improvised movement, such as a swing on a rope (p. 14). It may end in an attack."""

    kind: Literal["improvise"]
    stat: Literal["brawn", "dodge"] = Field(description="BRAWN if it takes the arms, and DODGE if the legs.")
    drop: Height = Field(default=0, description="How many levels it falls if it fails.")
    level: Height | None = Field(default=None, description="Where it ends if it passes; by default, as high as now.")
    modifier: Modifier = 0
    equipment_ids: Items = []


class GrabFlyer(ActionStep):
    """Makes an opposed DODGE roll to hang on to a flying model or vehicle (p. 20)."""

    kind: Literal["grab-flyer"]
    target_id: Ref
    modifier: Modifier = 0


class LetGo(RollingStep):
    """Has a model let go of the flyer that it hangs on to, and fall."""

    kind: Literal["let-go"]
    model_id: Ref
    onto: Height = Field(default=0, description="The level of what is under it.")


SurroundingsStep = (
    SetTerrain
    | EnterTerrain
    | LeaveTerrain
    | Move
    | SpringTrap
    | Escape
    | HelpOut
    | SetGuards
    | Spot
    | SoundAlarm
    | Improvise
    | GrabFlyer
    | LetGo
)
