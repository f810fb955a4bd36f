"""Every step of a live episode."""

from typing import Annotated

from pydantic import Field

from cliffhanger.schemas.fantastic_worlds.live.tracking import TrackingStep
from cliffhanger.schemas.live import Undo

AnyStep = Undo | TrackingStep
StepIn = Annotated[AnyStep, Field(discriminator="kind")]
