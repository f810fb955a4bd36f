"""What the board remembers of vehicles and encounters, and how a scenario's progress is read."""

from typing import Literal

from pydantic import Field

from cliffhanger.schemas.common import Output
from cliffhanger.schemas.fantastic_worlds.scenarios import Arrival, Missile, Restraint
from cliffhanger.schemas.fantastic_worlds.terrain import Predicament
from cliffhanger.schemas.fantastic_worlds.values import Location
from cliffhanger.schemas.live import Ref


class Craft(Output):
    """The state that a vehicle has and other models lack: its crew, speed and course."""

    vehicle: str = Field(description="Its id among the ruleset's `vehicles`.")
    enclosed: bool = False
    aboard: list[Ref] = []
    pilot_id: Ref | None = None
    speed: int = 0
    last_speed: int = Field(default=0, description="Its speed as the last turn ended. Acceleration counts from it.")
    moved: int = Field(default=0, description="The inches of this turn's move that are used, as far as is known.")
    straight: int | None = Field(
        default=None, description="The inches flown since it last banked; null if it has not banked this turn."
    )
    crashes_on_turn: int | None = Field(
        default=None, description="The turn on which it will crash, set when it loses its last wound."
    )


class Trapped(Output):
    """The trap that holds a model, and how far it has got with escaping."""

    predicament: Predicament
    actions_spent: int = 0
    page: int | None = None


class HeldMissile(Output):
    """Something that a model found in an encounter, and can throw once."""

    label: str
    missile: Missile
    page: int | None = None


class Hold(Restraint):
    """A restraint that has hold of a model."""

    location: Location | None = Field(default=None, description="Where it wounds, if it `drains`.")


class HeldCard(Output):
    """A card that has been seen, and is still to be played or, for a task, done."""

    card: str
    team_id: Ref | None = Field(default=None, description="The team that drew it, if that is known.")
    tried: bool = False
    passed_on: list[int] = Field(default=[], description="The turns running on which its test has been passed slowly.")


class Pile(Output):
    """What has become of one of the scenario's decks."""

    drawn: list[str] = []
    discarded: int = Field(default=0, description="How many cards were taken off unseen.")
    due: int = Field(default=0, description="Cards that the turns so far call for, and that are not yet drawn.")
    called: bool = Field(default=False, description="Whether a card has led to this deck.")
    held: list[HeldCard] = Field(default=[], description="The cards among `drawn` that wait for `play-card`.")
    drawer: Ref | None = Field(default=None, description="The team that draws next, if teams draw in turn.")


class Wave(Output):
    """Models that arrive as each turn begins."""

    arrival: Arrival
    team_id: Ref | None = None


class Named(Output):
    """A part of a scenario, by its id and name."""

    id: str
    name: str


class UnseenCard(Named):
    """A kind of card, and how many of it have not yet been seen."""

    count: int
    ranks: str | None


class CardInHand(HeldCard):
    """A held card, with what a player needs to know to play it."""

    deck: str
    name: str
    note: str | None
    page: int | None
    needs_model: bool
    task: bool
    helpers: int = Field(description="How many other models may help with its test.")
    slow_turns: int | None


class LiveDeck(Named, Pile):
    """One of the scenario's decks as it stands."""

    open: bool = Field(
        description="Whether it can be drawn from. It is false until the card that leads to it is drawn."
    )
    left: int
    needs_model: bool
    unseen: list[UnseenCard] = Field(description="The cards that a draw may name. Discards are among them.")
    at_marker: bool = Field(default=True, description="Whether its cards befall the model that turns a marker.")
    spent: bool = Field(default=False, description="Whether the game has had all the cards that it should from it.")


class OpenOffer(Named):
    """A clue or bonus of the scenario that can still be claimed."""

    ledger: Literal["heroic", "reputation"]
    points: int
    left: int


class LiveScenario(Named):
    """How far a live game has got with its scenario."""

    turns: int | None = Field(description="The last turn, allowing for a late start or an alarm.")
    late_start: bool | None = Field(
        description="Whether the shorter game is being played; null if the scenario has none."
    )
    decks: list[LiveDeck]
    clues: list[OpenOffer] = Field(description="The clues that are still to be had.")
    bonuses: list[OpenOffer]
    tables: list[Named]
    structures: list[Named]
    waves: list[Wave]
    victory: str | None = Field(default=None, description="How the game is won, as far as its cards have settled that.")
    notes: list[str] = Field(default=[], description="The special rules now in force that the players apply.")
    hand: list[CardInHand] = Field(default=[], description="The cards that have been seen, and wait to be played.")
    alarm: bool | None = Field(default=None, description="Whether the alarm is raised; null if the scenario has none.")
    redraws: int = Field(default=0, description="How many more times a `draw` may be a `redraw`.")
