"""What a live battle remembers, and how it is read."""

from typing import Literal

from pydantic import Field

from cliffhanger.core.faults import Advice
from cliffhanger.schemas.campaigns import EpisodeStatus
from cliffhanger.schemas.common import Input, Output, WriteIn, example
from cliffhanger.schemas.journal import JsonObject
from cliffhanger.schemas.live import Board, Ref, StepSeq, TakenStep
from cliffhanger.schemas.vsf_skirmish.battles import MOST_PARTIES
from cliffhanger.schemas.vsf_skirmish.book import WITH_CLASS, ClassOrCreature, Location, Pace, Severity, WeaponId

FighterState = Literal["standing", "out-of-action", "dead", "fled", "absent"]


class VsfWound(Input):
    location: Location
    severity: Severity


class Fighter(Output):
    """A figure on the table."""

    model_config = WITH_CLASS

    id: Ref = Field(description="The figure's id, which is its id in the party if it is on a party's roster.")
    name: str
    class_: ClassOrCreature = None
    party_id: Ref | None = None
    position: int = 0
    weapons: list[WeaponId] = []
    penalty: int = Field(default=0, description="Its lasting penalty from earlier battles.")
    big_game: bool = False
    venomous: bool = False
    guards_id: Ref | None = Field(default=None, description="The character that a sidekick looks out for.")
    state: FighterState = "standing"
    wounds: list[VsfWound] = []
    poison_turns: int = 0
    booty: int = Field(default=0, description="The booty that it carries.")
    burdened: bool = Field(
        default=False, description="Whether it is burdened with a prisoner, or with one of the wounded."
    )
    prone: bool = False
    hidden: bool = False
    pace: Pace = Field(default="stationary", description="How it moved this turn.")
    fought: bool = Field(default=False, description="Whether it has fought this turn.")
    fired_at: bool = Field(default=False, description="Whether it has been fired at this turn.")
    resting: bool = Field(default=False, description="Whether it has healed, or been healed, this turn.")
    oration_turns: int = Field(default=0, description="For how many turns, this one included, it goes on orating.")
    rushed_on: int | None = Field(default=None, description="The turn of its last rush.")
    roused: bool = Field(default=False, description="Whether it is a creature that has made its first move.")
    healed: bool = False
    sidekick_rolled: bool = False


class LastAttack(Output):
    """An attack that has just hit a character with a sidekick, kept so that Look Out Sir can play it again."""

    step: JsonObject
    before: dict[str, Fighter] = {}
    """The figures that it changed, as they were."""
    dice: dict[str, list[int]] = {}
    """Its dice, by purpose, in the order in which they fell."""
    open_to: list[str] = []
    """The sidekicks who may still take a hit."""
    taken_by: list[str] = []


class Battlefield(Board):
    """The whole board of a live battle: the turn, the parties and the figures."""

    turn: int = 0
    parties: list[str] = []
    figures: dict[str, Fighter] = {}
    last_attack: LastAttack | None = None

    def name_of(self, roller: str) -> str | None:
        return self.figures[roller].name if roller in self.figures else None


class VsfLiveFigure(Fighter):
    """A figure on the table, with what its wounds add up to."""

    light_wounds: int = Field(description="Its light wounds: 0 or 1, since two count as a severe one.")
    severe_wounds: int
    arm_penalty: int
    leg_penalty: int
    encumbered: bool
    numbers: dict[str, int] = Field(description="Its class's numbers, less its lasting penalty; empty for a creature.")


class VsfLiveParty(Output):
    id: Ref
    name: str
    booty: int = Field(description="What its standing figures carry, which is what it would take home.")


class VsfLiveBattle(Output):
    """A live battle as it stands."""

    battle_id: Ref
    status: EpisodeStatus = Field(description="The battle's status. Steps can be taken only while it is `planned`.")
    begun: bool
    seq: int | None = Field(description="The newest entry of the battle's own stream; null in a preview.")
    turn: int
    parties: list[VsfLiveParty]
    figures: list[VsfLiveFigure]
    look_out_ids: list[Ref] = Field(
        default=[], description="The sidekicks who may take a hit of the last step, by a `look-out-sir` step."
    )
    step: TakenStep | None = Field(description="The step just taken or, in a read, the last one that stands.")
    warnings: list[Advice]


class VsfFinishIn(WriteIn):
    """A request to record a live battle's board as its result."""

    model_config = example({"victor_ids": ["k3f79xqam2wd-1"], "after": 40})

    victor_ids: list[Ref] = Field(default=[], max_length=MOST_PARTIES, description="The parties that won, if any did.")
    after: StepSeq | None = Field(default=None, description="The battle's `seq` as last seen.")
