"""What the board remembers of vehicles and encounters, and how a scenario's progress is read."""

from typing import Literal

from pydantic import Field

from cliffhanger.schemas.common import Output
from cliffhanger.schemas.fantastic_worlds.scenarios import Arrival, Missile
from cliffhanger.schemas.live import Ref


class Craft(Output):
    """What a vehicle has that other models lack."""

    vehicle: str = Field(description="Its id among the ruleset's `vehicles`.")
    enclosed: bool = False
    aboard: list[Ref] = []
    pilot_id: Ref | None = None
    speed: int = 0
    last_speed: int = Field(default=0, description="As the last turn ended. Acceleration counts from it.")
    moved: int = Field(default=0, description="The inches of this turn's move that are used, as far as is known.")
    straight: int | None = Field(default=None, description="Inches since it last banked; null if not yet this turn.")
    crashes_on_turn: int | None = Field(default=None, description="Set when it loses its last wound.")


class HeldMissile(Output):
    label: str
    missile: Missile
    page: int | None = None


class Pile(Output):
    """What has become of one of the scenario's decks."""

    drawn: list[str] = []
    discarded: int = Field(default=0, description="Taken off unseen.")
    due: int = Field(default=0, description="Cards that the turns so far call for, and that are not yet drawn.")
    called: bool = Field(default=False, description="A card has led to this deck.")


class Wave(Output):
    """Models that arrive as each turn begins."""

    arrival: Arrival
    team_id: Ref | None = None


class Named(Output):
    id: str
    name: str


class UnseenCard(Named):
    count: int
    ranks: str | None


class LiveDeck(Named, Pile):
    open: bool = Field(description="False while it waits for the card that leads to it.")
    left: int
    needs_model: bool
    unseen: list[UnseenCard] = Field(description="Those that a draw may name. Discards are among them.")


class OpenOffer(Named):
    ledger: Literal["heroic", "reputation"]
    points: int
    left: int


class LiveScenario(Named):
    turns: int | None = Field(description="The last turn, allowing for a late start.")
    late_start: bool | None = Field(description="Null if the scenario has none.")
    decks: list[LiveDeck]
    clues: list[OpenOffer] = Field(description="Those still to be had.")
    bonuses: list[OpenOffer]
    tables: list[Named]
    structures: list[Named]
    waves: list[Wave]
