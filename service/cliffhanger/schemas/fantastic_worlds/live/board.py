"""What a live episode remembers. It is a stored format, and part of every reply."""

from typing import Literal

from pydantic import Field

from cliffhanger.schemas.campaigns import TeamKind
from cliffhanger.schemas.common import Output
from cliffhanger.schemas.fantastic_worlds.effects import Action, Mount
from cliffhanger.schemas.fantastic_worlds.episodes import Bonus, Clue
from cliffhanger.schemas.fantastic_worlds.live.scenery import Craft, HeldMissile, Hold, Pile, Trapped, Wave
from cliffhanger.schemas.fantastic_worlds.scenarios import Role
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat
from cliffhanger.schemas.live import Board, Ref

Condition = Literal[
    "prone",
    "panicked",
    "suppressed",
    "stunned",
    "unconscious",
    "killed",
    "captured",
    "hidden",
    "waiting",
    "tumbling",
]
WeaponStatus = Literal["ready", "empty", "overheated", "dropped", "destroyed"]
Part = Literal[Location, "mount"]


class Talent(Output):
    """An ability, as the model had it when the game began."""

    id: str
    level: int = 1
    weapon: str | None = None
    choices: list[str] = []


class Arm(Output):
    """One weapon that a model carries. A second of the same kind is keyed `<weapon>-2`."""

    weapon: str
    name: str
    status: WeaponStatus = "ready"
    reloads: int | None = Field(
        default=None, description="The reloads left; null for a weapon that needs no ammunition."
    )


class Influence(Output):
    """A passing change to a stat: it becomes `becomes`, or gains `add`."""

    label: str
    stat: Stat
    add: int = 0
    becomes: int | None = None
    from_turn: int = 0
    until_turn: int | None = Field(default=None, description="The last turn in which it holds; null for the game.")
    page: int | None = None


class Setback(Output):
    """A passing trouble, such as a robot's malfunction. Its changes to stats are the influences of the same label."""

    label: str
    bars: list[Action] = []
    until_turn: int
    page: int | None = None


class Culprit(Output):
    """The team that did some harm, and which of its models, if that is known."""

    team_id: Ref
    model_id: Ref | None = None


class Felling(Output):
    """One reason why a model is now killed or unconscious."""

    condition: Condition
    cause: str = Field(description="The location that it lost, `horde` for a horde's second wound, or `other`.")
    wounds: int = Field(default=0, description="For `horde`, how many crossed boxes it took.")
    credited: Culprit | None = Field(default=None, description="Whose takedown goes if this is taken back by hand.")


class Opening(Output):
    """An action that an ability lets a model buy at once, for a Hero Point. It lapses when any model next acts."""

    label: str
    action: str = Field(description="The kind of step that it allows, or `action` for any.")
    page: int | None = None


class Mark(Output):
    """Something that an ability has left on a model, such as a broken breather or another place in the order."""

    kind: str
    label: str = Field(description="What to show on the sheet; empty if there is nothing to show.")
    ability: str
    other_id: Ref | None = Field(default=None, description="The other model that it concerns.")
    score: int = Field(default=0, description="For a `place`, the DODGE at which the model activates.")
    from_turn: int = 0
    until_turn: int | None = Field(default=None, description="The last turn in which it holds; null for no limit.")
    page: int | None = None


class Figure(Output):
    """A model's sheet as the game began, and what has happened to it since."""

    name: str
    team_id: Ref | None = Field(description="The model's team; null for a creature that belongs to nobody.")
    position: int
    grade: int
    robot: bool = False
    sentient: bool = True
    inanimate: bool = Field(
        default=False, description="Whether it is a vehicle or a structure, which has one location and takes no tests."
    )
    hero_points: int = Field(default=0, description="The Hero Points that fielding it gives its team.")
    recuperating: bool = False
    tracks: dict[Stat, list[int]]
    dr: dict[Location, int]
    hit_locations: dict[Location, tuple[int, int]]
    mount: Mount | None = None
    abilities: list[Talent] = []
    weapons: dict[str, Arm] = {}

    fielded: bool = False
    left: bool = Field(
        default=False, description="Whether it has left the board. It is then not `fielded`, but is in the result."
    )
    activated: bool = False
    actions: list[str] = Field(
        default=[],
        description="What it has done in this turn: kinds of step, `use-on-the-move` for an ability that goes with a "
        "move, or `forfeit` for an action lost.",
    )
    tested: list[str] = Field(default=[], description="Which of its once-a-turn tests it has taken in this turn.")
    opening: Opening | None = None
    may_knock_down: Ref | None = Field(
        default=None, description="The model that it has just beaten by 10 or more, and may yet `knock-down`."
    )
    crossed: dict[Part, int] = Field(default={}, description="How many boxes have been crossed off.")
    conditions: list[Condition] = []
    fellings: list[Felling] = []
    poisoned: Location | None = None
    poisoner: Culprit | None = Field(default=None, description="Who last poisoned it.")
    poison_passes: bool = Field(default=False, description="Whether one passed test ends its poison, as a dart's.")
    extra_treatments: int = Field(default=0, description="How often it was treated by a model with no action left.")
    influences: list[Influence] = []
    setbacks: list[Setback] = []
    marks: list[Mark] = []
    held_by: Ref | None = None
    entangled_by: Ref | None = None
    trapped: Trapped | None = None
    hanging_from: Ref | None = Field(default=None, description="The flyer that it hangs on to.")
    patches: dict[str, int] = Field(
        default={}, description="The patches of terrain that it is in, with the inches of SPEED lost to each."
    )
    on_guard: bool = False
    sees_in_dark: bool = Field(default=False, description="Whether a card has let it see in the dark.")
    own_hero_points: int = Field(default=0, description="Hero Points for this model and this turn only, as from Lucky.")
    mounted: bool = False
    flying: bool = False
    level: int = Field(default=0, description="Its height, in the book's levels.")
    brought_as: str | None = Field(
        default=None, description="For a model that a step brought on, the name that it shares with others of its kind."
    )
    horde: bool = Field(
        default=False, description="Whether it is one of a horde, which a second wound anywhere removes (p. 26)."
    )
    craft: Craft | None = Field(default=None, description="For a vehicle, its crew and speed.")
    missiles: list[HeldMissile] = Field(
        default=[], description="The things that it found in encounters, each to be thrown once."
    )
    role: Role = Role()
    restraints: list[Hold] = []
    confiscated: dict[str, Arm] = Field(default={}, description="The weapons that the scenario has it do without.")
    idle_turn: int | None = Field(default=None, description="A turn in which a card costs it its activation.")
    blinded_turn: int | None = Field(default=None, description="A turn in which its attacks are at -1.")


class Gear(Output):
    """An item of a team's equipment, and whether it has been used in this game."""

    item: str
    name: str
    one_use: bool = False
    used: bool = False


class Downed(Output):
    """A model that was taken down, and the model that did it, if that is known."""

    id: Ref
    by: Ref | None = None


class Party(Output):
    """A team in a live game, with its Hero Points, its equipment and what it has achieved so far."""

    name: str
    kind: TeamKind
    position: int
    hero_points: int = 0
    equipment: dict[Ref, Gear] = {}
    side: str | None = None
    victory: bool = False
    acts: int = 0
    clues: list[Clue] = []
    bonuses: list[Bonus] = []
    takedowns: list[Downed] = []


class Tabletop(Board):
    """The whole board of a live episode: the turn, the teams, the models and the scenario's decks."""

    turn: int = 0
    initiative: list[Ref] = []
    opener: Ref | None = None
    """The model that acted first this turn, by the winner's free choice."""
    teams: dict[Ref, Party] = {}
    models: dict[Ref, Figure] = {}
    decks: dict[str, Pile] = {}
    waves: list[Wave] = []
    late_start: bool = False
    terrains: list[str] = []
    alarm_turn: int | None = None
    redraws: int = 0

    def name_of(self, roller: str) -> str | None:
        return self.models[roller].name if roller in self.models else None
