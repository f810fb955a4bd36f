"""Dice thrown at the table: which one the API wants next, and the steps that add one or take one back."""

from dataclasses import dataclass

from pydantic import BaseModel

from cliffhanger.client import Refused
from cliffhanger.web.forms import Body


class NeededDie(BaseModel):
    """The `needed` member of a `die-required` refusal. `thrower` names whoever the die belongs to."""

    name: str
    sides: int
    thrower: str | None = None


@dataclass(frozen=True)
class ThrownDie:
    """A die that has been entered, and the step as it would be `without` it."""

    name: str
    face: int
    without: Body


def needed_die(refusal: Refused) -> NeededDie | None:
    """Return the die that a refusal asks for, or None if the request was refused for another reason."""
    if refusal.code != "die-required":
        return None
    return NeededDie.model_validate(refusal.problem.model_dump()["needed"])


def with_die(step: Body, name: str, face: object) -> Body:
    """Return a copy of the step with one more die of this name."""
    dice = step.get("dice", {})
    return step | {"dice": dice | {name: [*dice.get(name, ()), face]}}


def thrown_dice(step: Body) -> list[ThrownDie]:
    """Return the step's dice. Taking one back also takes back those of its name that were thrown after it."""
    dice = step.get("dice", {})
    return [
        ThrownDie(name, face, step | {"dice": dice | {name: faces[:place]}})
        for name, faces in dice.items()
        for place, face in enumerate(faces)
    ]
