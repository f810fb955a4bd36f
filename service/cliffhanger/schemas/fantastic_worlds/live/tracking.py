"""The steps that keep the sheets, and need no dice but those for initiative."""

from typing import Annotated, Literal

from pydantic import Field

from cliffhanger.schemas.common import Count, Flag, Input, Name, Prose, RuleId, example
from cliffhanger.schemas.fantastic_worlds.effects import Action
from cliffhanger.schemas.fantastic_worlds.episodes import MAX_TEAMS_IN_EPISODE, Bonus, Clue
from cliffhanger.schemas.fantastic_worlds.live.base import ActionStep, ActivatingStep, Points, RollingStep
from cliffhanger.schemas.fantastic_worlds.live.board import Condition, Part, WeaponStatus
from cliffhanger.schemas.fantastic_worlds.values import Level, Location, Modifier, Score, Stat
from cliffhanger.schemas.live import Ref, Step

MAX_LIVE_MODELS = 200
MAX_WITH_THE_DEAD = 600
MAX_CLUES = 50
MAX_ACTS = 100
MAX_BONUSES = 20


class Begin(Step):
    """Begins the game, with the sheets as they are now. Sent again, it starts the game afresh."""

    model_config = example({"kind": "begin"})

    kind: Literal["begin"]
    model_ids: list[Ref] | None = Field(
        default=None, max_length=MAX_LIVE_MODELS, description="The models to field; by default all that can be fielded."
    )
    captive_ids: list[Ref] = Field(
        default=[], max_length=MAX_LIVE_MODELS, description="The models that begin as the scenario's `outset.captives`."
    )
    guests: dict[RuleId, Ref] = Field(
        default={}, max_length=10, description="The team that fields each of the scenario's `outset.guests`."
    )
    structures: list[RuleId] = Field(default=[], max_length=10, description="The scenario's structures to place now.")
    late_start: Flag = Field(default=False, description="Whether to play the scenario's shorter game.")


class FieldModel(Step):
    """Brings a model on late, or takes back one that never played. Its Hero Points come and go with it."""

    kind: Literal["field"]
    model_id: Ref
    fielded: Flag = True


class LeaveBoard(Step):
    """Takes a model off the table, with anyone aboard it. It stays in the result, and `field` brings it back."""

    kind: Literal["leave"]
    model_id: Ref


class Wound(Step):
    """Crosses boxes off, and rolls nothing. A wound to a lost limb goes to the torso."""

    model_config = example({"kind": "wound", "model_id": "k3f79xqam2wd-2", "location": "arms"})

    kind: Literal["wound"]
    model_id: Ref
    location: Part
    boxes: Level = 1
    by: Ref | None = Field(default=None, description="The model to credit with a takedown.")


class Heal(Step):
    """Restores crossed-off boxes, and rolls nothing. A fall that they caused is taken back, with its takedown."""

    kind: Literal["heal"]
    model_id: Ref
    location: Part
    boxes: Level = 1


class WeaponSetting(Input):
    """New values for the state of one weapon."""

    status: WeaponStatus | None = None
    reloads: Points | None = None


class SetbackIn(Input):
    """A passing trouble to give a model, and the actions that it bars."""

    label: Name
    bars: list[Action] = Field(default=[], max_length=2)
    until_turn: Count


class SetModel(Step):
    """Sets a model's state by hand. Only what is sent changes."""

    kind: Literal["set-model"]
    model_id: Ref
    crossed: dict[Part, Score] = {}
    conditions: dict[Condition, Flag] = {}
    weapons: dict[RuleId, WeaponSetting] = Field(default={}, max_length=20)
    stats: dict[Stat, Modifier] = Field(
        default={}, description="What to add to each stat's value on the sheet, until it is set to 0 again."
    )
    poisoned: Location | Literal["none"] | None = None
    activated: Flag | None = None
    mounted: Flag | None = None
    flying: Flag | None = None
    level: Annotated[int, Field(strict=True, ge=0, le=8)] | None = None
    own_hero_points: Points | None = None
    held_by: Ref | Literal[""] | None = Field(default=None, description="The model that holds it; empty for nobody.")
    entangled_by: Ref | Literal[""] | None = Field(
        default=None, description="The model that has entangled it; empty for nobody."
    )
    freed: Flag = Field(default=False, description="Whether to take it out of its trap, and off any flyer.")
    setbacks: list[SetbackIn] | None = Field(
        default=None, max_length=10, description="The setbacks that replace those that it has."
    )
    drop_marks: list[Prose] = Field(default=[], max_length=20, description="The labels of the `marks` to remove.")


class TakedownIn(Input):
    id: Ref
    by: Ref | None = None


class SetTeam(Step):
    """Sets a team's state by hand. Only what is sent changes, and a list replaces the one that is there."""

    kind: Literal["set-team"]
    team_id: Ref
    hero_points: Count | None = None
    acts: Annotated[int, Field(strict=True, ge=0, le=MAX_ACTS)] | None = None
    victory: Flag | None = None
    side: Name | Literal[""] | None = Field(
        default=None, description="The name of its side, or empty for none. Teams of one side are allies."
    )
    clues: list[Clue] | None = Field(default=None, max_length=MAX_CLUES)
    bonuses: list[Bonus] | None = Field(default=None, max_length=MAX_BONUSES)
    takedowns: list[TakedownIn] | None = Field(default=None, max_length=MAX_LIVE_MODELS)
    equipment_used: dict[Ref, Flag] = Field(default={}, max_length=100)


class FindClue(Step):
    """Gives a team a clue."""

    kind: Literal["clue"]
    team_id: Ref
    points: Count
    label: Name | None = None


class LoseClue(Step):
    """Takes a clue from a team, and hands it to another or leaves it to be found again."""

    kind: Literal["lose-clue"]
    team_id: Ref
    points: Count
    label: Name | None = Field(default=None, description="Needed only to choose between clues of the same points.")
    to_team_id: Ref | None = Field(default=None, description="The team that now holds it; null for nobody.")


class Act(Step):
    """Counts a heroic or villainous act for a team."""

    kind: Literal["act"]
    team_id: Ref


class SpendHeroPoints(Step):
    """Spends Hero Points on something that needs no die here, such as an inch of movement."""

    kind: Literal["spend"]
    team_id: Ref
    points: Level = 1
    model_id: Ref | None = Field(
        default=None, description="The model that spends them. Its own points, as from Lucky, are spent first."
    )


class UseItem(Step):
    """Uses an item of a team's equipment."""

    kind: Literal["use-item"]
    equipment_id: Ref
    model_id: Ref | None = Field(default=None, description="The model that takes a Meliroot or a Gammorian Ale.")
    location: Location | None = Field(default=None, description="The location that a Meliroot heals.")


class ReadyWeapon(ActionStep):
    """Reloads a weapon, drains its heat, or picks it up."""

    kind: Literal["ready-weapon"]
    weapon: RuleId


class NextTurn(RollingStep):
    """Begins the next turn. It rolls initiative, a die for each team in the episode's order, and rolls off ties."""

    kind: Literal["next-turn"]
    order: list[Ref] | None = Field(
        default=None, max_length=MAX_TEAMS_IN_EPISODE, description="The teams by initiative, in place of any roll."
    )


class Activate(ActivatingStep):
    """Activates a model, and rolls the tests that it owes. An action does this too, so a move is its main use."""

    kind: Literal["activate"]


class ActivateHorde(ActivatingStep):
    """Activates together all that have yet to act of the horde that the model is in. Each may still attack."""

    kind: Literal["activate-horde"]


TrackingStep = (
    Begin
    | FieldModel
    | LeaveBoard
    | Wound
    | Heal
    | SetModel
    | SetTeam
    | FindClue
    | LoseClue
    | Act
    | SpendHeroPoints
    | UseItem
    | ReadyWeapon
    | NextTurn
    | Activate
    | ActivateHorde
)
