"""A live episode as it is read."""

from typing import Literal

from pydantic import Field

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.common import Output, WriteIn, example
from cliffhanger.schemas.fantastic_worlds.effects import Cue, Declared, Knack
from cliffhanger.schemas.fantastic_worlds.live.board import Figure, Party
from cliffhanger.schemas.fantastic_worlds.live.scenery import LiveScenario
from cliffhanger.schemas.fantastic_worlds.odds import BandName
from cliffhanger.schemas.fantastic_worlds.teams import WeaponBand
from cliffhanger.schemas.fantastic_worlds.terrain import Terrain
from cliffhanger.schemas.fantastic_worlds.values import Location, Stat
from cliffhanger.schemas.live import Ref, StepSeq, TakenStep


class Reminder(Output):
    """An ability that is, in whole or part, for the players to apply."""

    id: str
    name: str
    text: str
    page: int | None
    cues: list[Cue] = Field(default=[], description="What to tell the players, and when.")


class Choice(Output):
    """An ability that a step may name: in `using` or `target_using`, or as the `ability` of `use-ability`."""

    id: str
    name: str
    when: Literal["shoot", "fight", "shot-at", "use-ability"]
    weapon: str | None = Field(description="The weapon that it upgrades.")
    hero_points: int
    text: str = Field(default="", description="What the ability does.")
    fields: list[str] = Field(default=[], description="For `use-ability`, the optional fields that it reads.")


class LiveModel(Figure):
    """A model on the table, with its stats and weapons as they now stand."""

    id: Ref = Field(description="The model's id, which is its character's id if it has a character.")
    stats: dict[Stat, int] = Field(description="Its stats as they are now.")
    to_do: list[str] = Field(
        default=[],
        description="What it has left to do in this turn, one entry for each: `action` for any action, or a kind of "
        "step, such as `fight` for a further attack.",
    )
    horde_id: Ref | None = Field(default=None, description="The first living model of its horde, if it is in one.")
    needs_orders: bool = Field(default=False, description="Whether it is a robot that must stay near its master.")
    lost: list[Location]
    bands: dict[str, dict[BandName, WeaponBand]] = Field(
        description="The range bands of each weapon, with upgrades and present BRAWN worked in."
    )
    knacks: list[Knack] = Field(description="The rules that its abilities change.")
    circumstances: list[Declared] = Field(
        description="The circumstances that its abilities depend on, which a step must state."
    )
    sustaining: list[str] = Field(description="The keys of its weapons that can sustain their fire.")
    reminders: list[Reminder]
    options: list[Choice]


class LiveTeam(Party):
    """A team in a live game, with its id."""

    id: Ref


class LiveEpisode(Output):
    """A live game as it stands."""

    episode_id: Ref
    status: EpisodeStatus = Field(description="The episode's status. Steps can be taken only while it is `planned`.")
    begun: bool
    seq: int | None = Field(description="The newest entry of the game's own stream; null in a preview.")
    turn: int
    initiative: list[Ref] = Field(description="The teams in order of initiative, the winner first.")
    free_choice: Ref | None = Field(description="The team that may open this turn with any of its models.")
    to_act: list[Ref] = Field(description="The models still to act this turn, in order.")
    up_next: list[Ref] = Field(
        default=[], description="Who acts next: one model, or all of a horde that have yet to act."
    )
    teams: list[LiveTeam]
    models: list[LiveModel]
    scenario: LiveScenario | None = Field(
        default=None, description="The progress of the episode's scenario, if it names one."
    )
    terrains: list[Terrain] = Field(default=[], description="The terrain in play, night included.")
    step: TakenStep | None = Field(description="The step just taken or, in a read, the one that an undo takes back.")
    warnings: list[Advice]


class FinishIn(WriteIn):
    """A request to record a live game as its episode's result."""

    model_config = example({"after": 84})

    after: StepSeq | None = Field(
        default=None, description="Refuse with `game-moved-on` unless this is the game's `seq`."
    )
