"""Scenarios: who fights, for what, and what the encounter cards do. Their parts are keyed by id."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cliffhanger.schemas.campaigns import TeamKind
from cliffhanger.schemas.common import Count, Flag, Input, Name, Positive, Reason, RuleId
from cliffhanger.schemas.fantastic_worlds.book import Entry, Source
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from cliffhanger.schemas.fantastic_worlds.teams import MAX_MODELS, Alignment
from cliffhanger.schemas.fantastic_worlds.values import D10, Ids, Level, Location, Modifier, Score, Stat

MAX_CARDS = 100

Several = Annotated[int, Field(strict=True, ge=1, le=MAX_MODELS)]


class Part(Input):
    """The fields that the named parts of a scenario share, such as its clues, cards and decks."""

    name: Name
    page: Positive | None = None
    source: Source = "house"
    note: Reason | None = Field(default=None, description="What the numbers leave out, or the reason for its `source`.")


class ReadyTeam(Input):
    """A ready-made team, which can be sent as it stands to a campaign's `teams`."""

    name: Name
    kind: TeamKind = "player"
    alignment: Alignment | None = None
    characters: list[CharacterIn] = Field(min_length=1, max_length=MAX_MODELS)

    @model_validator(mode="after")
    def _is_aligned(self) -> Self:
        if self.kind == "player" and self.alignment is None:
            raise ValueError("a player's team needs an alignment")
        return self


class ScenarioForce(Input):
    """One of the forces that a scenario fields."""

    team: ReadyTeam
    side: Name | None = Field(default=None, description="The name of the force's side. Forces of one side are allies.")
    on_guard: Flag = Field(default=False, description="Whether its models begin on guard duty (p. 82).")
    stays_for: RuleId | None = Field(
        default=None, description="One of the scenario's `decks`. No model may leave the board until it is empty."
    )
    page: Positive | None = None
    source: Source = "house"
    note: Reason | None = None


class ClueOffer(Part):
    """A clue or victory point, which pays its value in Heroic Experience (p. 88)."""

    points: Annotated[int, Field(strict=True, ge=0, le=5)]
    times: Several = Field(default=1, description="How many there are to be had.")


class BonusOffer(Part):
    """Extra points that a scenario lets a team claim in its result."""

    ledger: Literal["heroic", "reputation"]
    points: Positive
    times: Several = Field(default=1, description="How often it may be claimed in one result, by all teams together.")


class Shop(Input):
    """What teams may buy before a scenario, and whether they may recruit."""

    on_sale: Ids | None = Field(default=None, description="The items on sale before the scenario; null for all.")
    prices: dict[RuleId, Count] = Field(
        default={}, max_length=100, description="The prices that differ from the usual ones, by item."
    )
    recruiting: Flag = True


class Role(Input):
    """How a scenario has one of its own models or structures differ from any other."""

    acts_last: Flag = False
    protected: Flag = Field(default=False, description="Whether no team may harm it on purpose.")
    fearless: Flag = Field(default=False, description="Whether it never tests for panic.")
    flies_at: Level | None = Field(default=None, description="The level that it keeps to, for as long as it can fly.")
    defenceless: Flag = Field(default=False, description="Whether close combat hits it without a roll.")


class Restraint(Part):
    """Something that has hold of a model until it gets free, such as a rope or a vine."""

    test: Stat | None = Field(
        default=None, description="The stat to test to get free. With none, that costs an action or a wound."
    )
    halves: list[Stat] = Field(default=[], max_length=10)
    pins: Flag = Field(default=False, description="Whether the model cannot act, and takes the test as it activates.")
    from_turn: Count = Field(default=0, description="The first turn in which the model can get free.")
    drains: Flag = Field(default=False, description="Whether it wounds where it first hit, as each turn ends.")


class Arrival(Input):
    """Models that come on to the table."""

    model: CharacterIn
    count: Several = 1
    dice: Level | None = Field(
        default=None, description="If given, their number is the total of this many d10, in place of `count`."
    )
    each_turn: Flag = False
    most: Several | None = Field(default=None, description="No more arrive while this many are on the table.")
    joins: Flag = Field(default=False, description="Whether they join the team that drew the card.")
    horde: Flag = Field(default=False, description="Whether, if they are Grade 1, they take wounds as a horde (p. 26).")
    next_turn: Flag = Field(default=False, description="Whether the first of them wait for the next turn to begin.")
    role: Role = Role()


class CardHit(Input):
    """A hit that an encounter card or a missile inflicts."""

    ws: Score
    locations: Level = Field(default=1, description="How many hits, each on a rolled location.")
    location: Location | None = Field(default=None, description="Where every hit lands, if that is not rolled.")
    blinds: Flag = Field(default=False, description="Whether a head wound gives -1 to the next activation's attacks.")


class Missile(Input):
    """Something that a model can throw once."""

    range: Positive
    to_hit: Modifier
    hit: CardHit


class Consequence(Input):
    """What a card, or the outcome of its test, does to the model concerned or to the table."""

    clue: RuleId | None = Field(default=None, description="One of the scenario's `clues`.")
    appear: list[Arrival] = Field(default=[], max_length=10)
    hit: CardHit | None = None
    trap: RuleId | None = Field(default=None, description="One of the ruleset's `traps`, which the model sets off.")
    prone: Flag = False
    loses_activation: Flag = False
    restraint: Restraint | None = None
    modifiers: dict[Stat, Modifier] = Field(
        default={}, description="The modifiers to the model's tests, while the card holds."
    )
    item: RuleId | None = Field(default=None, description="An item of equipment that is found.")
    weapon: RuleId | None = Field(default=None, description="A weapon found.")
    sees_in_dark: Flag = Field(default=False, description="Whether darkness no longer limits the model's sight.")
    missile: Missile | None = None
    deck: RuleId | None = Field(default=None, description="Another of the scenario's `decks`, now to be drawn from.")


class CardTest(Input):
    """A test that a card calls for, and what follows from passing or failing it."""

    stat: Stat
    modifier: Modifier = 0
    against: Score | None = Field(default=None, description="For an opposed roll, the other side's stat.")
    helpers: Count = Field(default=0, description="How many other models may add their stat.")
    slow_turns: Positive | None = Field(
        default=None, description="It may instead be passed with no modifier, on this many turns running."
    )
    breaks_on: D10 | None = Field(
        default=None, description="On any try after the first, a die of this or less fails, and loses the card."
    )
    passed: Consequence | None = None
    failed: Consequence | None = None


class Card(Consequence, Part):
    """An encounter card."""

    count: Several = Field(default=1, description="How many are in the deck.")
    ranks: Name | None = Field(default=None, description="The playing cards that stand for it.")
    tests: list[CardTest] = Field(
        default=[], max_length=5, description="The tests to take, in order, until one is failed."
    )
    task: Flag = Field(default=False, description="Whether it stays in play until its tests are passed.")
    kept: Flag = Field(default=False, description="Whether its drawer keeps it until it is wanted.")
    spares_flyers: Flag = False
    victory: Reason | None = Field(default=None, description="How the game is won, for a card that settles it.")

    @property
    def most_helpers(self) -> int:
        """How many other models may help with its tests."""
        return max((test.helpers for test in self.tests), default=0)


class LastClue(Input):
    """Models that appear in place of a clue: the one that would be the deck's `number`th."""

    number: Several
    appear: list[Arrival] = Field(min_length=1, max_length=10)


class Deck(Part):
    """A deck of encounter cards, and when it is drawn from."""

    drawn: Literal["at-marker", "each-turn", "when-called"] = "at-marker"
    cards: dict[RuleId, Card] = Field(min_length=1)
    discards: Count = Field(default=0, description="Markers that each player takes off, unseen, as a turn begins.")
    last_clue: LastClue | None = None
    draws: Several | None = Field(default=None, description="The most cards that one game draws from it.")
    in_turns: Flag = Field(
        default=False, description="Whether the teams draw in turn, beginning with the one whose card led to it."
    )
    in_sequence: Flag = Field(
        default=False, description="Whether a card is due as the next turn begins, and another as each task is done."
    )

    @property
    def size(self) -> int:
        return sum(card.count for card in self.cards.values())

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        if self.size > MAX_CARDS:
            raise ValueError(f"a deck holds {MAX_CARDS} cards at most")
        return self


class ChartRow(Input):
    """The result of a range of rolls on one of a scenario's tables."""

    rolls: tuple[D10, D10]
    text: Reason


class Chart(Part):
    """A table to roll a d10 on."""

    rows: list[ChartRow] = Field(max_length=10)

    @model_validator(mode="after")
    def _covers_the_die(self) -> Self:
        spans = [range(low, high + 1) for low, high in (row.rolls for row in self.rows)]
        if not all(spans) or sorted(roll for span in spans for roll in span) != list(range(1, 11)):
            raise ValueError("rows must share the rolls 1 to 10")
        return self


class Structure(Part):
    """A target with one row of wound boxes."""

    dr: Score
    wounds: Level
    dodge: Score = 0
    role: Role = Role()


class LateStart(Part):
    """A shorter game, which opens with more `cards` drawn."""

    turns: Positive
    cards: Several


class Guest(Part):
    """A model that a team may field in this game alone: one that it won over earlier, or that makes up its force."""

    model: CharacterIn


class Outset(Input):
    """How models begin a scenario, where that is not as their sheets have them."""

    unarmed: Flag = Field(default=False, description="Whether nobody begins with a weapon.")
    captives: Restraint | None = Field(
        default=None, description="What holds those who were captured in the game before. They also begin unarmed."
    )
    restrained: dict[Name, Restraint] = Field(default={}, max_length=20, description="What holds a model, by its name.")
    guests: dict[RuleId, Guest] = Field(default={}, max_length=10)


class Scenario(Entry):
    """A game to play: its forces, shop, clues, bonuses, encounter decks, tables and structures."""

    victory: Reason | None = None
    next: RuleId | None = Field(default=None, description="The chapter that follows it.")
    grade_limit: Positive | None = Field(default=None, description="The most grades that a team may field.")
    turns: Positive | None = None
    late_start: LateStart | None = None
    alarm_turns: Positive | None = Field(default=None, description="The turns that are left once an alarm is raised.")
    redraws: Count = Field(default=0, description="How often a Hero Point may buy another card in place of one drawn.")
    outset: Outset = Outset()
    shop: Shop = Shop()
    terrains: list[RuleId] = Field(default=[], max_length=20, description="The terrain in play, night included.")
    forces: dict[RuleId, ScenarioForce] = Field(default={}, max_length=20)
    clues: dict[RuleId, ClueOffer] = Field(default={}, max_length=20)
    bonuses: dict[RuleId, BonusOffer] = Field(default={}, max_length=20)
    decks: dict[RuleId, Deck] = Field(default={}, max_length=10)
    tables: dict[RuleId, Chart] = Field(default={}, max_length=10)
    structures: dict[RuleId, Structure] = Field(default={}, max_length=10)
