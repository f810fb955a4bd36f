"""The book's data. The data files, the reference routes and a club's house rules all use these shapes."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from cliffhanger.schemas.common import Count, Flag, Input, Name, Positive, Prose, RuleId
from cliffhanger.schemas.fantastic_worlds.effects import Cue, Moment

# isort: off
# Programs import these from this module too.
from cliffhanger.schemas.fantastic_worlds.effects import (
    Hindrance as Hindrance,
    Mishap as Mishap,
    Modifies as Modifies,
    Mount as Mount,
    OptIn as OptIn,
    Quirk as Quirk,
    Shell as Shell,
    Situational as Situational,
    StandIn as StandIn,
    Use as Use,
    WeaponChange as WeaponChange,
    Wings as Wings,
)
from cliffhanger.schemas.fantastic_worlds.values import (
    BodyLocation as BodyLocation,
    CoreStat as CoreStat,
    D10 as D10,
    Ids as Ids,
    Level as Level,
    Location as Location,
    Modifier as Modifier,
    Score as Score,
    Stat as Stat,
    Track as Track,
)

# isort: on

Source = Literal["printed", "inferred", "assumed", "house"]
ListedArea = Literal["weapons", "equipment", "combat", "knowledge", "other"]
OpenArea = Literal["size", "alien-feature", "virtue-flaw", "lucky-flaw", "mount", "robot-flaw", "robot-feature"]
Lifespan = Literal["one-use", "episode", "kept"]
Effect = Literal["no-effect", "out", "permanent-roll", "minus-one", "halved", "set-to-one"]


class Provenance(Input):
    """Where one field's value comes from, and why."""

    source: Source
    why: Prose


class Entry(Input):
    """The fields that every entry of the book has, whether it is an archetype, an ability or anything else."""

    id: RuleId
    name: Name
    page: Positive | None = None
    source: Source = "house"
    field_sources: dict[Annotated[str, Field(pattern=r"^[a-z_]{1,30}$")], Provenance] = Field(
        default={}, description="The source of each field whose source differs from `source`."
    )
    aliases: list[Name] = []
    notes: list[Prose] = []
    retired: Flag = Field(
        default=False, description="Whether it can no longer be taken. It stays on the sheets that have it."
    )


class Limit(Input):
    """A maximum and its source.

    Passing an `assumed` limit only warns, unless the campaign has `enforce_assumed_limits`. A null
    `value` is unknown, and limits nothing.
    """

    value: Count | None = None
    source: Source = "house"


class Option(Input):
    """A line of an archetype's list. One step costs `cost` points, and gives `levels_per_point` levels."""

    max: Level = 1
    cost: Count | None = Field(default=None, description="The price of one step; null for the ability's usual cost.")
    levels_per_point: Level = 1
    upgrades: Ids = Field(default=[], description="For a weapon upgrade, the weapons that may take it.")
    source: Source = "house"
    max_source: Source | None = None
    cost_source: Source | None = None


class Area(Input):
    """One area of an archetype's list: its lines, the most points it allows, and how many lines must be taken.

    An area that the archetype lacks has no lines and a maximum of 0.
    """

    max: Limit = Limit()
    must_choose: Count = 0
    options: dict[RuleId, Option] = {}


def require_whole_sheet(tracks: dict[Stat, list[int] | None], dr: dict[Location, int]) -> None:
    """Raise `ValueError` if a sheet lacks a stat's track, other than GUTS, or a body location's DR."""
    lacking = [stat for stat in get_args(CoreStat) if stat != "guts" and not tracks.get(stat)]
    if lacking:
        raise ValueError(f"tracks lacks {', '.join(lacking)}")
    if lacking := [location for location in get_args(BodyLocation) if location not in dr]:
        raise ValueError(f"dr lacks {', '.join(lacking)}")


class Archetype(Entry):
    """A kind of model: its grade, its starting sheet, and the list that it buys abilities from."""

    grade: Annotated[int, Field(strict=True, ge=1, le=3)]
    robot: Flag = False
    tracks: dict[Stat, Track | None] = Field(description="Each stat's wound boxes; null for a stat that it lacks.")
    dr: dict[Location, Score]
    points: Limit = Limit()
    flaws: Limit = Field(default=Limit(), description="How many virtues and flaws it may have, robot flaws included.")
    areas: dict[ListedArea, Area] = {}
    list_complete: Flag = Field(
        default=True,
        description="Whether we have its whole list. If not, a player may vouch for an option that is missing.",
    )
    jumps: Ids = []

    @field_validator("tracks")
    @classmethod
    def _name_every_stat(cls, tracks: dict[Stat, list[int] | None]) -> dict[Stat, list[int] | None]:
        return dict.fromkeys(get_args(CoreStat)) | tracks

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        require_whole_sheet(self.tracks, self.dr)
        return self


class Requires(Input):
    """What a model must have, or be, to take an ability."""

    weapons: Ids = Field(default=[], description="The model must have any one of these weapons.")
    abilities: Ids = Field(default=[], description="The model must have any one of these abilities.")
    companion: OpenArea | None = Field(
        default=None, description="The model must have an ability from this area, such as Lucky's flaw."
    )
    robot: Flag = False
    sentient: Flag = Field(default=False, description="Whether a robot must be Sentient to take it.")


class Ability(Entry):
    """A skill, piece of equipment, size, alien feature, virtue, flaw or mount that a model can have."""

    area: Literal[ListedArea, OpenArea]
    effect: Prose = ""
    cost: Modifier = Field(default=1, description="The usual price of a step. A flaw that buys a point has -1.")
    levelled: Flag = False
    max_level: Level | None = None
    max_vouched: Level | None = Field(
        default=None, description="The highest level that a player may vouch for: the highest on any printed list."
    )
    keeps_animal: Flag = Field(default=False, description="Whether it lets a model bring a trained animal.")
    upgrade_test: Literal["brains", "ray-gun", "blade", "either"] = "brains"
    modifies: Modifies = Modifies()
    reminds: list[Moment] = Field(
        default=[], max_length=10, description="The moments at which a live game reminds the players of its `effect`."
    )
    cues: list[Cue] = Field(default=[], max_length=10)
    requires: Requires = Requires()
    excludes: Ids = []
    excludes_weapons: Literal["all", "close"] | None = None
    upgrades_weapon: Flag = False
    choices: Ids = Field(default=[], description="What may be named in `choices` when it is taken.")
    grants: dict[RuleId, Level] = Field(default={}, description="Abilities that come with it, by level.")
    grants_one_of: dict[RuleId, Level] = {}
    unlocks: dict[RuleId, Level] = Field(
        default={},
        description="Skills that it adds to the list, by highest level. A model may take one for each grade.",
    )


class BrawnPlus(Input):
    """A value that is the model's BRAWN plus a number."""

    brawn_plus: Modifier


class Band(Input):
    """One range band of a weapon: its reach in inches, its modifier to hit and its WS."""

    range: Count | BrawnPlus
    to_hit: Modifier
    ws: Score | BrawnPlus


class Weapon(Entry):
    type: Literal["unarmed", "melee", "projectile", "energy", "natural"]
    hands: Annotated[int, Field(strict=True, ge=0, le=2)] = 1
    cost: Count | None = Field(default=1, description="The usual price; null if no list sells it.")
    sold_as: RuleId | None = Field(default=None, description="Another line of a list under which it may be bought.")
    close_stat: Literal["blade", "ray-gun"] = "blade"
    close: Band | None = None
    short: Band | None = None
    medium: Band | None = None
    long: Band | None = None
    special: Ids = []


class Item(Entry):
    """A piece of equipment that a team buys with Reputation."""

    cost: Count
    lifespan: Lifespan = "kept"
    effect: Prose = ""
    heals: Count = Field(default=0, description="The boxes that using it in a live game restores.")
    next_turn: dict[Stat, Modifier] = Field(default={}, description="What using it changes for the following turn.")
    extends_sight: Count = Field(default=0, description="How many inches further its team sees in the dark.")
    situational: list[Situational] = Field(default=[], max_length=10)
    stands_in: StandIn | None = None


class PrintedSheet(Input):
    """A sheet taken as it stands, with its abilities already counted in."""

    grade: Annotated[int, Field(strict=True, ge=1, le=10)]
    robot: Flag = False
    tracks: dict[Stat, Track | None]
    dr: dict[Location, Score]
    hit_locations: dict[Location, tuple[D10, D10]] | None = Field(
        default=None, description="The lowest and highest roll that hits each location, if not the usual ones."
    )

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        require_whole_sheet(self.tracks, self.dr)
        if self.hit_locations is not None:
            rolls = sorted(roll for low, high in self.hit_locations.values() for roll in range(low, high + 1))
            backwards = any(low > high for low, high in self.hit_locations.values())
            if backwards or rolls != list(range(1, 11)) or set(self.hit_locations) != set(self.dr):
                raise ValueError("hit_locations must share the rolls 1 to 10 among the locations in dr")
        return self


class PrintedAbility(Input):
    """An ability on a pregen's printed sheet."""

    id: RuleId
    level: Level = 1
    weapon: RuleId | None = None
    source: Source = "printed"


class Pregen(Entry, PrintedSheet):
    """A ready-made model, with its sheet as the book prints it."""

    archetype: RuleId | None
    abilities: list[PrintedAbility]
    computes_as_printed: Flag = Field(description="Whether the rules give this very sheet from its build.")
    encounter: Flag = Field(default=False, description="Whether it is an encounter creature, and so the gamemaster's.")
    animal: Flag = Field(default=False, description="Whether it is an animal. A player's needs a handler.")


class TableRow(Hindrance):
    """One row of a table in the book. Which fields matter depends on the table."""

    id: RuleId
    text: Prose
    source: Source = "printed"
    rolls: tuple[D10, D10] | None = None
    effect: Effect | None = None
    games_out: Count = 0
    points: Count = 0
    per: Positive = Field(
        default=1, description="`points` are given once for every `per` of the thing counted, rounded down."
    )
    limit: Count | None = None


class Table(Entry):
    """One of the book's tables, such as the Disability Table or the prices."""

    stats: list[Stat] = Field(
        default=[], description="For a location's table, the stats that its lasting injuries change."
    )
    rows: list[TableRow]
