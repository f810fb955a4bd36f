"""The records that a Fantastic Worlds campaign stores. Sheets are not among them: they are computed."""

from dataclasses import dataclass
from typing import Literal

from cliffhanger.campaigns.rules.state import Record, State
from cliffhanger.core.dice import DieSource
from cliffhanger.schemas.fantastic_worlds.book import Effect, Lifespan
from cliffhanger.schemas.fantastic_worlds.injuries import InjuryStatus, InjuryTable
from cliffhanger.schemas.fantastic_worlds.spending import TestKind, TestStat
from cliffhanger.schemas.fantastic_worlds.teams import Alignment, CharacterStatus, EquipmentStatus
from cliffhanger.schemas.fantastic_worlds.values import Location

Fate = Literal["alive", "dead", "retired"]
TraitSource = Literal["build", "feature", "printed", "upgrade", "grant", "injury"]

HEROIC, REPUTATION = "heroic", "reputation"


@dataclass(frozen=True, slots=True)
class Roster(Record):
    """What Fantastic Worlds adds to a `Team`.

    A team is `settled` once it has a history, and can then no longer be rebuilt. `latest_on` is the date of its latest
    game.
    """

    TABLE = "roster"
    NOUN = "team"
    KEY = ("team",)

    team: int
    alignment: Alignment
    settled: bool = False
    session_open: bool = False
    latest_on: str | None = None

    def is_late(self, played_on: str | None) -> bool:
        """Return whether a game on this date is a late entry: one dated before the team's latest game."""
        return bool(played_on and self.latest_on and played_on < self.latest_on)


@dataclass(frozen=True, slots=True)
class Character(Record):
    """A model on a team. `sheet` is the JSON of a sheet that a gamemaster wrote, if it has one."""

    TABLE = "character"
    NOUN = "character"

    number: int
    team: int
    name: str
    archetype: str | None
    pregen: str | None
    sheet: str | None
    leader: bool = False
    jumped: bool = False
    fate: Fate = "alive"
    games_out: int = 0

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.team,)

    @property
    def status(self) -> CharacterStatus:
        if self.fate != "alive":
            return self.fate
        return "recuperating" if self.games_out else "active"


@dataclass(frozen=True, slots=True)
class Trait(Record):
    """Levels of an ability, or a lasting injury, in the order in which the model came by them.

    For an injury, `name` is the effect and `choices` the stats. `choices` is separated by spaces.
    """

    TABLE = "trait"
    NOUN = "ability"
    KEY = ("character", "position")

    character: int
    position: int
    team: int
    source: TraitSource
    name: str
    level: int = 1
    weapon: str | None = None
    choices: str = ""
    vouched: bool = False

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.character,)


@dataclass(frozen=True, slots=True)
class Injury(Record):
    """A location that a model lost, and the rolls made for it.

    `origin` is the number of its episode, or a grant's own number. `ordinal` says in which of the team's games it
    happened, and is None for a grant.
    """

    TABLE = "injury"
    NOUN = "injury"
    KEY = ("origin", "character", "location")
    ORDER = ("origin", "character", "position")

    origin: int
    character: int
    location: Location
    position: int
    team: int
    ordinal: int | None
    status: InjuryStatus = "pending"
    disability_die: int | None = None
    disability_modifier: int | None = None
    permanent_die: int | None = None
    permanent_modifier: int | None = None
    effect: Effect | None = None
    games_out: int = 0

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.team,) if self.status == "pending" else ()

    @property
    def table(self) -> InjuryTable:
        """The table that the injury is being rolled on, or was last rolled on."""
        return "permanent" if self.effect == "permanent-roll" or self.permanent_die else "disability"

    @property
    def die(self) -> int | None:
        """The die on that table, once it is rolled."""
        return self.permanent_die if self.table == "permanent" else self.disability_die


@dataclass(frozen=True, slots=True)
class Attempt(Record):
    """A test for an upgrade, jump or recruit. It is `current` until the team's next game begins a new round of them."""

    TABLE = "attempt"
    NOUN = "attempt"
    KEY = ("seq",)

    seq: int
    team: int
    character: int
    kind: TestKind
    target: str
    stat: TestStat
    value: int
    die: int
    source: DieSource
    passed: bool
    cost: int
    current: bool = True

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.team,) if self.current else ()


@dataclass(frozen=True, slots=True)
class Equipment(Record):
    """One item that a team holds or has held."""

    TABLE = "equipment"
    NOUN = "equipment"

    number: int
    team: int
    item: str
    lifespan: Lifespan
    status: EquipmentStatus = "held"

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.team,) if self.status == "held" else ()


@dataclass(frozen=True, slots=True)
class Terms(Record):
    """What Fantastic Worlds adds to an `Episode`. `on_sale` is item ids separated by spaces, or None for everything."""

    TABLE = "episode_terms"
    NOUN = "episode"
    KEY = ("episode",)

    episode: int
    scenario: str | None = None
    grade_limit: int | None = None
    on_sale: str | None = None
    recruiting: bool = True


RECORDS = (Roster, Character, Trait, Injury, Attempt, Equipment, Terms)


def living(state: State, team: int) -> list[Character]:
    """Return a team's characters that are neither dead nor retired."""
    return [character for character in state.of(Character, team) if character.fate == "alive"]


def leader_of(state: State, team: int) -> Character | None:
    return next((character for character in living(state, team) if character.leader), None)


def mark_has_history(state: State, team: int) -> State:
    """Return the state with the team marked as having a history, so that it can no longer be rebuilt."""
    return state.change(state.need(Roster, team), settled=True)
