"""A model's career: its games and its tests."""

from datetime import date
from typing import Literal

from pydantic import Field

from cliffhanger.schemas.careers import Foe
from cliffhanger.schemas.common import Output
from cliffhanger.schemas.fantastic_worlds.episodes import EndState
from cliffhanger.schemas.fantastic_worlds.injuries import RecordedInjury
from cliffhanger.schemas.fantastic_worlds.spending import PastAttempt


class CareerGame(Output):
    """What a model did and suffered in one episode."""

    kind: Literal["game"] = "game"
    episode_id: str
    number: int = Field(description="The episode's place in the campaign's story, from 1.")
    title: str
    played_on: date | None
    victory: bool
    state: EndState
    victims: list[str] = Field(description="The models that it took down.")
    felled_by: list[Foe] = Field(description="Who took it down. It may have got up again.")
    injuries: list[RecordedInjury]


class Nemesis(Foe):
    """Whoever has most often taken a model down or, of several, the latest. A team, if no result names a model."""

    times: int


class Career(Output):
    """A model's totals, with one page of its games and tests."""

    games: int
    victories: int
    takedowns: int = Field(description="Only those that a result credits to this model by name.")
    times_downed: int = Field(description="The games in which it was taken down, or at whose end it was not standing.")
    injuries: int
    upgrades: int = Field(description="The tests that it passed, for an ability or a jump.")
    heroic_spent: int = Field(description="What its upgrades, jumps and injury rolls have cost.")
    nemesis: Nemesis | None
    events: list[CareerGame | PastAttempt] = Field(description="Oldest first. Page 1 has the latest.")
    has_earlier: bool = Field(description="Whether the next page has any events.")
    other_injuries: list[RecordedInjury] = Field(description="Those that no game caused.")
